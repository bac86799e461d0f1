"""The report's charts. Side A is solid with squares and side B dashed with rings, in any ink."""

import math
from collections.abc import Iterator, Sequence

from battles.reports.story import Series, Size
from battles.table.geometry import Point
from battles.table.layers import SIDE_STYLES
from battles.table.svg import element, path_data, picture, text

BOX: Size = (263, 150)
BARS_BOX: Size = (263, 62)
GRID = "#c4c0b8"


def line_chart(series: Series) -> str:
    highest = max(1, *(value for values in series.values.values() for value in values))
    step = _step(highest)
    top = math.ceil(highest / step) * step
    left, right, head, foot = 8 + 4.2 * len(f"{top:,}"), BOX[0] - 16, 16, BOX[1] - 28
    pitch = (right - left - 12) / max(1, len(series.columns) - 1)

    def at(column: int, value: float) -> Point:
        return left + 12 + column * pitch, foot - (foot - head) * max(0, value) / top

    levels = {value: at(0, value)[1] for value in range(0, top + 1, step)}
    rules = path_data(((left, y), (right, y)) for y in levels.values())
    marks = [_classed("path", "rule", d=rules, fill="none", stroke=GRID, stroke_width=0.5)]
    marks += [text(f"{value:,}", (left - 4, y), anchor="end") for value, y in levels.items()]
    for column, name in enumerate(series.columns):
        marks.append(text(name, (at(column, 0)[0], BOX[1] - 6), size=9.5))
    for letter, values in series.values.items():
        marks += _line(letter, [at(column, value) for column, value in enumerate(values)])
    for column in range(len(series.columns)):
        # The leader's figure stands over its line and the other's under, so that they never meet.
        figures = sorted({values[column] for values in series.values.values()}, reverse=True)
        for value, nudge in zip(figures, (-9.5, 9.5), strict=False):
            x, y = at(column, value)
            marks.append(text(f"{value:,}", (x, y + nudge), size=9.5))
    last = len(series.columns) - 1
    marks += _letters({letter: at(last, values[-1]) for letter, values in series.values.items()})
    said = (
        f"Side {letter}: "
        + ", ".join(f"{c} {v}" for c, v in zip(series.columns, values, strict=True))
        for letter, values in series.values.items()
    )
    return picture(marks, title=f"{series.title}. {'. '.join(said)}", box=BOX)


def bar_chart(title: str, totals: tuple[int, int]) -> str:
    """For a score that has no turns to it."""
    left, room = 14, BARS_BOX[0] - 14 - 44
    marks = []
    for letter, total, y in zip("AB", totals, (6, 34), strict=True):
        length = max(1, room * total / max(1, *totals))
        colour = SIDE_STYLES[letter].colour
        shape = element("rect", x=left, y=y, width=length, height=20)
        if letter == "B":
            bars = (((x, y), (x, y + 20)) for x in range(left + 4, int(left + length), 4))
            shape += element("path", d=path_data(bars))
        fill = colour if letter == "A" else "none"
        kind = f"side-{letter} {'solid' if letter == 'A' else 'open'}"
        marks.append(_classed("g", kind, shape, fill=fill, stroke=colour))
        marks.append(text(letter, (5, y + 10), size=11))
        marks.append(text(f"{total:,}", (left + length + 4, y + 10), size=11, anchor="start"))
    return picture(marks, title=f"{title}. Side A {totals[0]}, side B {totals[1]}", box=BARS_BOX)


def _step(highest: int) -> int:
    """A round figure that rules the chart into five bands at most."""
    power = 10 ** max(0, len(str(highest)) - 2)
    return int(next(power * n for n in (1, 2, 5, 10, 20) if power * n * 5 >= highest))


def _line(letter: str, points: Sequence[Point]) -> Iterator[str]:
    colour, is_a = SIDE_STYLES[letter].colour, letter == "A"
    dashes = {} if is_a else {"stroke_dasharray": "4 2.5"}
    line = element("path", d=path_data([points]), fill="none", stroke_width=1.6, **dashes)
    # A ring is wider than a square, so both show where the sides are level.
    dots = "".join(
        element("rect", x=x - 2, y=y - 2, width=4, height=4)
        if is_a
        else element("circle", cx=x, cy=y, r=4.4)
        for x, y in points
    )
    kind = f"side-{letter} {'solid' if is_a else 'open'}"
    yield _classed("g", kind, line + dots, fill=colour if is_a else "none", stroke=colour)


def _letters(ends: dict[str, Point]) -> Iterator[str]:
    """Each line's letter at its end, pushed apart where the lines finish close together."""
    ordered = sorted((y, x, letter) for letter, (x, y) in ends.items())
    push = max(0, 10 - (ordered[-1][0] - ordered[0][0])) / 2 if len(ordered) > 1 else 0
    for (y, x, letter), sign in zip(ordered, (-1, 1), strict=False):
        yield text(letter, (x + 11, y + sign * push), size=10)


def _classed(tag: str, kind: str, content: str = "", /, **attributes: str | float) -> str:
    """The class lets a page redraw it in the theme's colours."""
    return element(tag, content, **{"class": kind}, **attributes)
