"""Rectangles that are square to one grid, between which distances are cheap."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from battles.table.geometry import Point, Size


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, centre: Point, width: float, depth: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def depth(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.depth

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def flipped(self) -> "Box":
        """Mirrored in the diagonal, so that code for one axis serves the other."""
        return Box(self.top, self.left, self.bottom, self.right)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def gap(self, other: "Box") -> float:
        # The generator's innermost loop, and twice as fast without max().
        left, top, right, bottom = self
        west, north, east, south = other
        across = left - east if left > east else west - right if west > right else 0
        down = top - south if top > south else north - bottom if north > bottom else 0
        # Unlike hypot, sqrt is rounded alike everywhere.
        return math.sqrt(across * across + down * down)


ORIGIN = Box(0, 0, 0, 0)


@dataclass(frozen=True)
class Grid:
    """Axes through the table's centre, turned clockwise by `angle` degrees."""

    table: Size
    angle: float = 0

    @cached_property
    def _turn(self) -> Point:
        # Rounded, since maths libraries differ in the last digits.
        radians = math.radians(self.angle)
        return round(math.cos(radians), 9), round(math.sin(radians), 9)

    def to_table(self, point: Point) -> Point:
        (u, v), (cos, sin) = point, self._turn
        return self.table[0] / 2 + u * cos - v * sin, self.table[1] / 2 + u * sin + v * cos

    def from_table(self, point: Point) -> Point:
        cos, sin = self._turn
        x, y = point[0] - self.table[0] / 2, point[1] - self.table[1] / 2
        return x * cos + y * sin, y * cos - x * sin

    @cached_property
    def bounds(self) -> Box:
        """The smallest box that covers the table."""
        return Box.around(map(self.from_table, Box(0, 0, *self.table).corners))

    def elbow_room(self, box: Box, others: Iterable[Box]) -> float:
        """The open ground round a box. The edge counts too, or corners would always win."""
        x, y = self.to_table(box.centre)
        to_edge = min(x, y, self.table[0] - x, self.table[1] - y)
        return min([1.3 * to_edge, *map(box.gap, others)])

    def overhang(self, box: Box) -> float:
        """How far the box reaches past the table's edge; negative if it stops short."""
        (left, top, right, bottom), (cos, sin) = box, self._turn
        u, v = (left + right) / 2, (top + bottom) / 2
        across, down = right - u, bottom - v
        return max(
            abs(u * cos - v * sin) + across * abs(cos) + down * abs(sin) - self.table[0] / 2,
            abs(u * sin + v * cos) + across * abs(sin) + down * abs(cos) - self.table[1] / 2,
        )
