"""Parts of the table, asked about one point at a time or one line across at a time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.table.geometry import HAIR, Point, Polygon, Size, crossings, sides
from battles.table.pieces import distance

Span = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

ROW = 0.25
"""The height of the strips that an area is drawn in. Their ends are exact."""


@dataclass(frozen=True)
class Condition:
    """To be within `reach` of any of some shapes, or else beyond it from them all."""

    words: str
    """Completes "It must be"."""
    shapes: tuple[Polygon, ...]
    """One with a single corner is a point."""
    reach: float = 0
    beyond: bool = False

    def gap(self, point: Point) -> float:
        return min((distance(point, shape) for shape in self.shapes), default=math.inf)

    def holds(self, point: Point) -> bool:
        return (self.gap(point) > self.reach + HAIR) == self.beyond

    @cached_property
    def _parts(self) -> list[tuple[float, float, Polygon]]:
        """The shapes, a band along each side and a circle at each corner, with top and bottom."""
        solids = [*self.shapes, *(b for shape in self.shapes for b in _bands(shape, self.reach))]
        corners = [corner for shape in self.shapes for corner in shape] if self.reach else []
        return [
            *((min(y for _, y in each), max(y for _, y in each), each) for each in solids),
            *((y - self.reach, y + self.reach, ((x, y),)) for x, y in corners),
        ]

    def spans(self, y: float, width: float) -> list[Span]:
        crossed = (part for top, bottom, part in self._parts if top <= y < bottom)
        near = _merged(span for part in crossed for span in _across(part, self.reach, y))
        if not self.beyond:
            return near
        ends = [-math.inf, *(end for span in near for end in span), math.inf]
        return _common([(0, width)], list(zip(ends[::2], ends[1::2], strict=True)))


Area = Sequence[Sequence[Condition]]
"""Wherever all the conditions of any one group hold."""


def boxes(area: Area, table: Size) -> Iterator[Box]:
    """The area as rectangles, each as tall as it can be."""
    growing: dict[Span, float] = {}
    for row in range(round(table[1] / ROW)):
        top = row * ROW
        spans = _merged(s for group in area for s in _spans(group, top + ROW / 2, table[0]))
        below = {span: growing.pop(span, top) for span in map(_rounded, spans)}
        yield from ((left, start, right, top) for (left, right), start in growing.items())
        growing = below
    yield from ((left, start, right, table[1]) for (left, right), start in growing.items())


def is_empty(area: Area, table: Size) -> bool:
    rows = ((row + 0.5) * ROW for row in range(round(table[1] / ROW)))
    return not any(_spans(group, y, table[0]) for y in rows for group in area)


def _rounded(span: Span) -> Span:
    return round(span[0], 5), round(span[1], 5)


def _spans(group: Sequence[Condition], y: float, width: float) -> list[Span]:
    spans = [(0.0, width)]
    for condition in group:
        spans = spans and _common(spans, condition.spans(y, width))
    return spans


def _bands(shape: Polygon, reach: float) -> Iterator[Polygon]:
    for (x1, y1), (x2, y2) in sides(shape):
        if reach and (length := math.hypot(x2 - x1, y2 - y1)):
            dx, dy = (y2 - y1) * reach / length, (x1 - x2) * reach / length
            yield (x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)


def _across(part: Polygon, radius: float, y: float) -> Iterable[Span]:
    if len(part) == 1:
        half = math.sqrt(max(radius**2 - (y - part[0][1]) ** 2, 0))
        return [(part[0][0] - half, part[0][0] + half)]
    ends = crossings(part, y)
    return zip(ends[::2], ends[1::2], strict=True)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + HAIR:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


def _common(some: list[Span], others: list[Span]) -> list[Span]:
    shared = ((max(a[0], b[0]), min(a[1], b[1])) for a in some for b in others)
    return [(start, end) for start, end in shared if end - start > HAIR]
