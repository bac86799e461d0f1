"""Grids to write in. Each is one SVG, which renders far faster than as many table cells."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import groupby

from battles.sheets.layout.blocks import HALF_WIDTH, PAGE_WIDTH, Figure
from battles.table.geometry import Point, Size
from battles.table.svg import INK, element, path_data, picture, text

RULE, SHUT = "#888", "#ecebe7"

Lines = list[Sequence[Point]]


def figure(marks: Sequence[str], box: Size, title: str) -> Figure:
    return Figure(picture(marks, title=title, box=box), box)


def stroke(lines: Lines, colour: str = RULE, width: float = 0.5, **more: str) -> str:
    data = path_data(lines)
    return element("path", d=data, fill="none", stroke=colour, stroke_width=width, **more)


def outline(x: float, y: float, width: float, height: float) -> Sequence[Point]:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)


def ruled(xs: Sequence[float], ys: Sequence[float]) -> Lines:
    return [*(((x, ys[0]), (x, ys[-1])) for x in xs), *(((xs[0], y), (xs[-1], y)) for y in ys)]


@dataclass(frozen=True)
class TallyRow:
    label: str
    worth: str = ""
    columns: Container[str] | None = None
    """Where it can be scored; None for anywhere."""
    group: str = ""
    """The only side that can score it, if only one can."""

    def is_open(self, group: str, column: str) -> bool:
        return self.group in ("", group) and (self.columns is None or column in self.columns)


def tally(
    rows: Sequence[TallyRow],
    groups: Sequence[str],
    columns: Sequence[str],
    *,
    row_height: float,
    width: float = PAGE_WIDTH,
    ends_in_total: bool = True,
) -> Figure:
    """A row for each way to score, with a set of columns for each group."""
    left, top, gap, right = 176 if width == PAGE_WIDTH else 136, 23, 6, width - 1
    span = (right - left - gap * (len(groups) - 1)) / len(groups)
    cell = span / len(columns)
    ys = [top + row_height * line for line in range(len(rows) + 1)]
    shut: Lines = []
    light: Lines = [((0, y), (left, y)) for y in ys]
    heavy: Lines = []
    words = []
    for number, group in enumerate(groups):
        start = left + number * (span + gap)
        xs = [start + cell * column for column in range(len(columns) + 1)]
        light += ruled(xs, ys)
        heavy.append(outline(start, top, span, ys[-1] - top))
        heavy += [((start, ys[-2]), (xs[-1], ys[-2]))] if ends_in_total else []
        words.append(text(group.upper(), (start + span / 2, 5.5), size=10))
        for x, column in zip(xs, columns, strict=False):
            words.append(text(column, (x + cell / 2, 17)))
        for y, row in zip(ys, rows, strict=False):
            x = start
            for is_open, run in groupby(row.is_open(group, column) for column in columns):
                length = cell * len(list(run))
                shut += [] if is_open else [outline(x, y, length, row_height)]
                x += length
    for y, row in zip(ys, rows, strict=False):
        middle = y + row_height / 2
        words += [text(row.label, (0, middle), size=9.5, anchor="start")] if row.label else []
        words += [text(row.worth, (left - 4, middle), anchor="end")] if row.worth else []
    shading = [element("path", d=path_data(shut), fill=SHUT)] if shut else []
    marks = [*shading, stroke(light), stroke(heavy, INK, 0.9), *words]
    return figure(marks, (width, ys[-1] + 1), "Score grid")


def legible(svg: str) -> str:
    """A map's figures shrink with its scale, but nothing prints under 8 pt."""
    return re.sub(r'font-size="[0-7](\.\d+)?"', 'font-size="8"', svg)


def write_in(
    title: str, rows: Sequence[str], columns: Sequence[str], *, row_height: float, corner: str = ""
) -> Figure:
    """Empty cells under short labels, half a page wide. `corner` says what the columns are."""
    left, top = 46, 12
    cell = (HALF_WIDTH - 1 - left) / len(columns)
    xs = [left + cell * column for column in range(len(columns) + 1)]
    ys = [top + row_height * line for line in range(len(rows) + 1)]
    words = [
        *([text(corner, (0, 6), anchor="start")] if corner else []),
        *(text(column, (x + cell / 2, 6)) for x, column in zip(xs, columns, strict=False)),
        *(
            text(row, (0, y + row_height / 2), size=9.5, anchor="start")
            for y, row in zip(ys, rows, strict=False)
        ),
    ]
    frame = stroke([outline(left, top, xs[-1] - left, ys[-1] - top)], INK, 0.9)
    return figure([stroke(ruled(xs, ys)), frame, *words], (HALF_WIDTH, ys[-1] + 1), title)


def printed_map(svg: str, width: float) -> Figure:
    """A map or its key, drawn `width` units wide and as tall as it says."""
    height = svg.partition('viewBox="')[2].partition('"')[0].split()[-1]
    return Figure(legible(svg), (width, float(height)))
