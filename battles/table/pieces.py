"""Terrain pieces: rectangles at any angle, and the distances between them."""

import math
from dataclasses import dataclass
from functools import cached_property

from battles.table.geometry import Point, Polygon, contains, sides


@dataclass(frozen=True)
class Piece:
    id: str
    kind: str
    """One of the theatre's kinds."""
    x: float
    y: float
    """Its centre."""
    width: float
    depth: float
    angle: float = 0
    """Degrees clockwise."""
    levels: int = 0
    """Floors above the ground."""
    number: int = 0
    """What players call it at the table; 0 for kinds that are not numbered."""
    name: str = ""
    version: int = 0
    rating: int = 0
    """The X of a rule that its kind has, such as a door's; 0 while none is entered."""

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @cached_property
    def outline(self) -> Polygon:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        across, down = self.width / 2, self.depth / 2
        corners = ((-across, -down), (across, -down), (across, down), (-across, down))
        return tuple((self.x + x * cos - y * sin, self.y + x * sin + y * cos) for x, y in corners)


def distance(point: Point, shape: Polygon) -> float:
    """To the nearest part of the shape: 0 inside it."""
    if contains(shape, point):
        return 0
    return min(_to_line(point, start, end) for start, end in sides(shape))


def gap(one: Polygon, other: Polygon) -> float:
    """Edge to edge: 0 if they touch or overlap."""
    if any(_cross(*a, *b) for a in sides(one) for b in sides(other)):
        return 0
    return min(*(distance(p, other) for p in one), *(distance(p, one) for p in other))


def _to_line(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    def turn(p: Point, q: Point, r: Point) -> float:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
