"""Shapes on a table, in inches from its top-left corner."""

import math
from collections.abc import Iterator
from typing import Literal

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Size = tuple[float, float]
Edge = Literal["top", "right", "bottom", "left"]

ARC_STEPS = 24
"""Chords in a quarter circle. At a 9" radius they stray under 0.005" from the arc."""
HAIR = 1e-6
"""Lengths that differ by less are the same: turning a piece leaves such crumbs."""


def long_edges(table: Size) -> tuple[Edge, Edge]:
    """On a square table, the top and bottom are nominated."""
    return ("top", "bottom") if table[0] >= table[1] else ("left", "right")


def short_edges(table: Size) -> tuple[Edge, Edge]:
    return ("left", "right") if table[0] >= table[1] else ("top", "bottom")


def span_from(table: Size, edge: Edge) -> float:
    """The distance from an edge to the one that faces it."""
    return table[0] if edge in ("left", "right") else table[1]


def point_from(table: Size, edge: Edge, inwards: float, along: float) -> Point:
    """The point `inwards` inches from an edge, and the fraction `along` of the way down it."""
    width, height = table
    return {
        "top": (width * along, inwards),
        "bottom": (width * along, height - inwards),
        "left": (inwards, height * along),
        "right": (width - inwards, height * along),
    }[edge]


def strip(table: Size, edge: Edge, depth: float) -> Polygon:
    corners = ((0, 0), (0, 1), (depth, 1), (depth, 0))
    return tuple(point_from(table, edge, inwards, along) for inwards, along in corners)


def inset(table: Size, margin: float) -> Polygon:
    right, bottom = table[0] - margin, table[1] - margin
    return ((margin, margin), (right, margin), (right, bottom), (margin, bottom))


def half_turn(table: Size, shape: Polygon) -> Polygon:
    """The same shape as the player opposite has it."""
    return tuple((table[0] - x, table[1] - y) for x, y in shape)


def quarter(table: Size, clear_radius: float) -> Polygon:
    """The top-left quarter, less a circle at the table's centre."""
    middle_x, middle_y = table[0] / 2, table[1] / 2
    return ((0, middle_y), (0, 0), (middle_x, 0), *_arc(table, clear_radius, margin=0))


def inset_less_quarter(table: Size, margin: float, clear_radius: float) -> Polygon:
    """What is left of `inset` when `quarter` is taken out of it."""
    _, top_right, bottom_right, bottom_left = inset(table, margin)
    middle_x, middle_y = table[0] / 2, table[1] / 2
    rest = (bottom_left, bottom_right, top_right)
    return ((margin, middle_y), *rest, (middle_x, margin), *_arc(table, clear_radius, margin))


def _arc(table: Size, radius: float, margin: float) -> Iterator[Point]:
    """From above the centre round to its left, flattened where it would enter the margin."""
    for step in range(ARC_STEPS + 1):
        angle = math.pi / 2 * step / ARC_STEPS
        x = table[0] / 2 - radius * math.sin(angle)
        y = table[1] / 2 - radius * math.cos(angle)
        yield round(max(x, margin), 6), round(max(y, margin), 6)


def sides(shape: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(shape, (*shape[1:], shape[0]), strict=True)


def area(shape: Polygon) -> float:
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides(shape))) / 2


def crossings(shape: Polygon, y: float) -> list[float]:
    """Where a horizontal line enters and leaves the shape, from left to right."""
    return sorted(
        x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in sides(shape)
        if (y1 > y) != (y2 > y)
    )


def contains(shape: Polygon, point: Point) -> bool:
    """A point on the outline may fall either way."""
    return sum(x > point[0] for x in crossings(shape, point[1])) % 2 == 1


def clip(start: Point, end: Point, shape: Polygon) -> tuple[Point, Point] | None:
    """The part of a line inside a convex, clockwise shape. One that only grazes it has none."""
    enters, leaves = 0.0, 1.0
    for (x1, y1), (x2, y2) in sides(shape):
        # How far inside this side each end lies.
        first, last = (
            ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / math.hypot(x2 - x1, y2 - y1)
            for x, y in (start, end)
        )
        if max(first, last) <= HAIR:
            return None
        if first < 0:
            enters = max(enters, first / (first - last))
        elif last < 0:
            leaves = min(leaves, first / (first - last))
    if (leaves - enters) * math.dist(start, end) <= HAIR:
        return None
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (
        (start[0] + enters * dx, start[1] + enters * dy),
        (start[0] + leaves * dx, start[1] + leaves * dy),
    )


def grown(shape: Polygon, reach: float) -> Polygon:
    """Everything within `reach` of a convex, clockwise shape."""
    outwards = [math.atan2(x1 - x2, y2 - y1) for (x1, y1), (x2, y2) in sides(shape)]
    points: list[Point] = []
    for index, (x, y) in enumerate(shape):
        before = outwards[index - 1]
        sweep = (outwards[index] - before) % math.tau
        angles = (before + sweep * step / ARC_STEPS for step in range(ARC_STEPS + 1))
        points += ((x + reach * math.cos(a), y + reach * math.sin(a)) for a in angles)
    return tuple(points)
