"""A CSV file or a workbook as rows of text."""

import codecs
import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from battles.campaigns.files.reading.columns import heading_of

LARGEST_FILE = 2 * 2**20
LARGEST_UNPACKED = 20 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 60
LONGEST_CELL = 500
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GUARD = re.compile(r"(^|;)'(?=\s*[=+\-@])")
_END = "\uffff"
"""Added as a last row, which an unclosed quotation mark swallows."""
_SAVE_AS = "Save it as CSV or as an Excel workbook (.xlsx)."


class Unreadable(Exception):
    """The whole file cannot be read. Its text is shown to the organiser."""


class Grid(NamedTuple):
    name: str
    """The sheet's; empty for a CSV file."""
    rows: list[list[str]]
    """Blank ones too, so that rows keep the numbers that a spreadsheet shows."""


def grids_of(data: bytes) -> list[Grid]:
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"That file is too large: the limit is {LARGEST_FILE // 2**20} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"That is an old Excel file, or one with a password. {_SAVE_AS}")
    grids = _workbook(data) if data.startswith(b"PK\x03\x04") else [Grid("", _csv(_text(data)))]
    if sum(len(grid.rows) for grid in grids) > MOST_ROWS:
        raise Unreadable(f"That file has more than {MOST_ROWS:,} rows.")
    return grids


def _text(data: bytes) -> str:
    known = [name for mark, name in _BOMS if data.startswith(mark)]
    if not known and data[:200].count(0) > len(data[:200]) // 4:
        known = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in known[:1] or ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith("%PDF"):
            return text.replace("\ufeff", "").rstrip("\x1a")
    raise Unreadable(f"That file is not a table of text. {_SAVE_AS}")


def _csv(text: str) -> list[list[str]]:
    def split(delimiter: str) -> Iterator[list[str]]:
        lines = io.StringIO(f"{text}\n{_END}", newline=None)
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)

    def headings(delimiter: str) -> int:
        top = islice(split(delimiter), 50)
        return max(sum(bool(heading_of(cell)) for cell in row[:MOST_COLUMNS]) for row in top)

    rows: list[list[str]] = []
    # Counting separators would be misled by a title, or by names written "Surname, Name".
    with suppress(csv.Error):
        for row in split(max(",;\t|", key=headings)):
            if row == [_END] or len(rows) > MOST_ROWS:
                return rows
            if row and row[-1].endswith(_END):
                break
            rows.append([_tidy(cell) for cell in row[:MOST_COLUMNS]])
    raise Unreadable(f"Row {len(rows) + 1}: a quotation mark is never closed.")


def _workbook(data: bytes) -> list[Grid]:
    # It takes a tenth of a second to import, and few requests need it.
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise Unreadable("That workbook is too large. Save the sheet that you need as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            grids, room = [], MOST_ROWS + 1
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    continue
                # The size that a sheet states for itself is often wrong.
                sheet.reset_dimensions()
                cells = islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), room)
                rows = [[_written(cell) for cell in row] for row in cells]
                grids.append(Grid(sheet.title, rows))
                room -= len(rows)
            return grids
    except Unreadable:
        raise
    except Exception:  # A damaged workbook raises whatever openpyxl happens to trip over.
        raise Unreadable(f"That file is damaged, or is not a workbook. {_SAVE_AS}") from None


def _written(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, datetime.date):
        return f"{cell:%Y-%m-%d}"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return _tidy(str(cell))


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[:LONGEST_CELL])
    text = re.sub("[\u200b\u200e\u200f\u2060\u00ad]", "", text)
    if re.fullmatch(r"\d(\.\d+)?[Ee]\+0\d", text) and float(text).is_integer():
        return str(int(float(text)))
    return _GUARD.sub(r"\1", " ".join(text.split()))
