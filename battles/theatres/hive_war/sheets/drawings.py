"""Grids, boxes and markers. Each is one SVG, which renders far faster than as many table cells."""

import textwrap
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from battles.table.geometry import Point, Size
from battles.table.layers import SIDE_STYLES
from battles.table.svg import INK, element, path_data, picture, text
from battles.theatres.hive_war.sheets.layout.blocks import HALF_WIDTH, PAGE_WIDTH, Figure
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import RuinSize

RULE, SHUT = "#888", "#ecebe7"

MARKERS_A_ROW = 8
Lines = list[Sequence[Point]]


def _figure(marks: Sequence[str], box: Size, title: str) -> Figure:
    return Figure(picture(marks, title=title, box=box), box)


def _stroke(lines: Lines, colour: str = RULE, width: float = 0.5, **more: str) -> str:
    data = path_data(lines)
    return element("path", d=data, fill="none", stroke=colour, stroke_width=width, **more)


def _box(x: float, y: float, width: float, height: float) -> Sequence[Point]:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)


def _ruled(xs: Sequence[float], ys: Sequence[float]) -> Lines:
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
) -> Figure:
    """A row for each way to score, with a set of columns for each group. The last is the total."""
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
        light += _ruled(xs, ys)
        heavy += [_box(start, top, span, ys[-1] - top), ((start, ys[-2]), (xs[-1], ys[-2]))]
        words.append(text(group.upper(), (start + span / 2, 5.5), size=10))
        for x, column in zip(xs, columns, strict=False):
            words.append(text(column, (x + cell / 2, 17)))
        for y, row in zip(ys, rows, strict=False):
            x = start
            for is_open, run in groupby(row.is_open(group, column) for column in columns):
                length = cell * len(list(run))
                shut += [] if is_open else [_box(x, y, length, row_height)]
                x += length
    for y, row in zip(ys, rows, strict=False):
        middle = y + row_height / 2
        words += [text(row.label, (0, middle), size=9.5, anchor="start")] if row.label else []
        words += [text(row.worth, (left - 4, middle), anchor="end")] if row.worth else []
    shading = [element("path", d=path_data(shut), fill=SHUT)] if shut else []
    marks = [*shading, _stroke(light), _stroke(heavy, INK, 0.9), *words]
    return _figure(marks, (width, ys[-1] + 1), "Score grid")


def ruin_boxes(
    numbers: Sequence[int],
    turns: Sequence[str],
    *,
    row_height: float,
    sizes: Mapping[int, RuinSize],
) -> Figure:
    """For each ruin: its Hull Points, whether it is Dangerous or Fortified, and who holds it.

    One whose size is not in `sizes` gets boxes enough for the largest.
    """
    every = pack().ruin_sizes.values()
    side, left, top = 8.5, 14, 12
    starts = [
        left + point * side + 3 * sum(point >= size.hull_points for size in every)
        for point in range(max(size.hull_points for size in every))
    ]
    words = [
        text(size.name.split()[0], (starts[size.hull_points - 1] + side, 6), anchor="end")
        for size in every
    ]
    states = {"D": starts[-1] + side + 8, "F": starts[-1] + 2 * side + 12}
    words += [text(state, (x + side / 2, 6)) for state, x in states.items()]
    held_from = states["F"] + side + 8
    cell = (HALF_WIDTH - 1 - held_from) / len(turns)
    words += [text(t, (held_from + cell * (n + 0.5), 6)) for n, t in enumerate(turns)]
    ys = [top + row_height * line for line in range(len(numbers) + 1)]
    for y, number in zip(ys, numbers, strict=False):
        words.append(text(str(number), (left - 4, y + row_height / 2), size=10, anchor="end"))
    held = _ruled([held_from + cell * column for column in range(len(turns) + 1)], ys)
    boxes = list(_box_rows([*([] if sizes else starts), *states.values()], side, ys))
    if sizes:
        counts = (sizes[n].hull_points if n in sizes else len(starts) for n in numbers)
        tops = (y + (row_height - side) / 2 for y in ys)
        rows = zip(tops, counts, strict=False)
        boxes.append(_stroke([_box(x, y, side, side) for y, n in rows for x in starts[:n]], INK))
    marks = [_stroke(held), *boxes, *words]
    return _figure(marks, (HALF_WIDTH, ys[-1] + 1), "Hull Point boxes")


def _box_rows(lefts: Sequence[float], side: float, ys: Sequence[float]) -> Iterator[str]:
    """The same boxes in every row. One dashed line makes a whole column of their sides."""
    gap = ys[1] - ys[0] - side
    rights = [x + side for x in lefts]
    upright: Lines = [((x, ys[0] + gap / 2), (x, ys[-1])) for x in sorted({*lefts, *rights})]
    yield _stroke(upright, INK, stroke_dasharray=f"{side} {gap}")
    runs = zip(sorted({*lefts} - {*rights}), sorted({*rights} - {*lefts}), strict=True)
    levels = [y + gap / 2 + down for y in ys[:-1] for down in (0, side)]
    yield _stroke([((start, y), (end, y)) for start, end in runs for y in levels], INK)


@cache
def use_boxes(turns: tuple[str, ...]) -> Figure:
    lefts = [46 + 23 * number for number in range(len(turns))]
    marks = [
        text("Used in turn", (0, 7), anchor="start"),
        *(text(turn, (x + 3, 7)) for x, turn in zip(lefts, turns, strict=True)),
        _stroke([_box(x + 8, 2.5, 9, 9) for x in lefts], INK),
    ]
    return _figure(marks, (lefts[-1] + 18, 13), "A box for each turn")


@dataclass(frozen=True)
class Marker:
    words: str = ""
    figure: str = ""
    """A number or letter, printed large."""
    letter: str = ""
    """The side whose colour and shape it takes."""


def marker_row(markers: Sequence[Marker]) -> Figure:
    pitch = PAGE_WIDTH / MARKERS_A_ROW
    marks = [
        mark
        for number, marker in enumerate(markers)
        for mark in _marker(marker, (pitch * (number + 0.5), pitch / 2), pitch / 2 - 2)
    ]
    return _figure(marks, (PAGE_WIDTH, round(pitch)), "Markers to cut out")


def _marker(marker: Marker, centre: Point, radius: float) -> Iterator[str]:
    x, y = centre
    style = SIDE_STYLES.get(marker.letter)
    colour = style.colour if style else INK
    # Side A's are square, as its badge is, so that they differ in black and white too.
    corner = 4 if style and not style.corner_radius else radius
    square = {"x": x - radius, "y": y - radius, "width": 2 * radius, "height": 2 * radius}
    yield element("rect", **square, rx=corner, fill="none", stroke=colour, stroke_width=1.2)
    lines = textwrap.wrap(marker.words, 13, break_long_words=False)
    large = 28 if marker.figure else 13 if marker.letter else 0
    top = y - (large + 10 * len(lines)) / 2
    if large:
        yield text(marker.figure or marker.letter, (x, top + large / 2), size=large, fill=colour)
    for number, line in enumerate(lines):
        yield text(line, (x, top + large + 10 * number + 5), size=9.5)
