"""From the bytes of a file to its text, going by content and never by name."""

import codecs
import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from rosters.files.limits import (
    ARMY_DATA,
    EXPORT_AGAIN,
    MEGABYTE,
    ROSTER,
    Expected,
    FileRefused,
    check_size,
)

ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE = "an office document"
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": _OFFICE,
    b"{\\rtf": _OFFICE,
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!": "a RAR archive",
}
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the characters that a database, an XML export or a terminal would choke on."""
    return _UNPRINTABLE.sub("", text)


def text_of(data: bytes) -> str:
    check_size(len(data))
    # Twice, as mail and chat apps wrap a .rosz in a zip of their own.
    for _ in range(2):
        if data.startswith(ZIP_MARKS):
            with open_zip(io.BytesIO(data), ROSTER) as archive:
                data = read_member(archive, _roster_in(archive.infolist()), ROSTER)
    return plain_text(data, ROSTER)


def plain_text(data: bytes, expected: Expected) -> str:
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise _wrong_kind(kind, expected)
    text = _decode(data, expected).lstrip("\ufeff").rstrip("\x00\x1a")
    if not text.strip():
        raise FileRefused(f"The file is empty. {expected.advice}")
    if "\x00" in text or len(_UNPRINTABLE.findall(text[:1000])) > 20:
        raise _wrong_kind("some other kind of file", expected)
    return text


def _wrong_kind(kind: str, expected: Expected) -> FileRefused:
    return FileRefused(f"This is {kind}, not a {expected.noun}. {expected.choose}")


@contextmanager
def _zip_errors(expected: Expected) -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile, zlib.error, struct.error,
        EOFError, NotImplementedError, OverflowError, ValueError,
    ) as error:  # fmt: skip
        raise FileRefused(f"The zip is cut off or damaged. {expected.advice}") from error


def open_zip(file: Path | IO[bytes], expected: Expected) -> zipfile.ZipFile:
    with _zip_errors(expected):
        return zipfile.ZipFile(file)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, expected: Expected) -> bytes:
    if member.flag_bits & 1:
        raise FileRefused(f"The zip is locked with a password. {expected.advice}")
    # The other methods unpack a whole block at once, whatever size is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileRefused(f"The zip is packed in an unusual way. {expected.advice}")
    if member.file_size > expected.max_unpacked_bytes:
        limit = expected.max_unpacked_bytes // MEGABYTE
        raise FileRefused(f"The zip unpacks to more than the limit of {limit} MB.")
    with _zip_errors(expected), archive.open(member) as packed:
        return packed.read(expected.max_unpacked_bytes)


def _roster_in(members: list[zipfile.ZipInfo]) -> zipfile.ZipInfo:
    paths = {
        member: PurePosixPath(member.filename.lower())
        for member in members
        if not member.filename.endswith("/") and not re.search(r"(^|/)\.(_|DS_)", member.filename)
    }
    if {"[content_types].xml", "mimetype"} & {path.name for path in paths.values()}:
        raise _wrong_kind(_OFFICE, ROSTER)

    def ending(*suffixes: str) -> list[zipfile.ZipInfo]:
        return [member for member, path in paths.items() if path.suffix in suffixes]

    rosters = ending(".ros", ".rosz")
    if not rosters and ending(".cat", ".gst", ".catz", ".gstz"):
        raise FileRefused(ARMY_DATA)
    found = rosters or ending(".json") or list(paths)
    if not found:
        raise FileRefused(f"The zip is empty. {EXPORT_AGAIN}")
    if len(found) > 1:
        raise FileRefused(f"The zip holds {len(found):,} files. Unpack it and choose one roster.")
    return found[0]


def _decode(data: bytes, expected: Expected) -> str:
    wide = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    # Without a mark, UTF-16 shows in the zero byte beside a plain letter.
    if wide is None and re.match(rb"[\t-~]\x00[^\x00]", data):
        wide = "utf-16-le"
    elif wide is None and re.match(rb"\x00[\t-~]", data):
        wide = "utf-16-be"
    try:
        return data.decode(wide or "utf-8")
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data") and (
            wide or not data[: error.start].isascii()
        ):
            raise FileRefused(expected.cut_off) from error
        if wide:
            raise _wrong_kind("some other kind of file", expected) from error
    declared = re.match(
        rb"\s*<\?xml[^>]{0,60}encoding=.((?:iso|windows|cp|koi|shift|euc|gb|big)[\w-]{1,12})",
        data,
        re.IGNORECASE,
    )
    try:
        return data.decode(declared[1].decode() if declared else "cp1252", errors="replace")
    except LookupError as error:
        raise FileRefused(f"The file's text encoding is unknown. {expected.advice}") from error
