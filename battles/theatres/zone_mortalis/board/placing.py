"""Where an Objective Marker may stand."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from battles.table.geometry import HAIR, Point, Polygon
from battles.table.pieces import Piece, distance
from battles.theatres.zone_mortalis.board.floor import bounds
from battles.theatres.zone_mortalis.board.kinds import DOOR, SIDE, WALL

MARKER_RADIUS = 16 / 25.4
"""Half of a 32 mm base."""
STEP = 0.25
"""A moved marker's place is a whole number of these, for a tape measure."""
Solid = tuple[tuple[float, float, float, float], Polygon]
"""Its bounds, and its outline."""


def is_legal_spot(point: Point, pieces: Iterable[Piece]) -> bool:
    """The whole base is on the table, and in no wall, nor in a door that could close on it."""
    return _is_clear(point, _solids(pieces))


def legal_spot(point: Point, pieces: Iterable[Piece]) -> Point:
    """The point, or else the nearest legal spot that is no closer to the nearest edge."""
    return _nearest(point, _solids(pieces))


def legal_spots(points: Iterable[Point], pieces: Iterable[Piece]) -> list[Point]:
    solids = _solids(pieces)
    return [_nearest(point, solids) for point in points]


def _solids(pieces: Iterable[Piece]) -> tuple[Solid, ...]:
    return tuple((bounds(p.outline), p.outline) for p in pieces if p.kind in (WALL, DOOR))


def _nearest(point: Point, solids: tuple[Solid, ...]) -> Point:
    if _is_clear(point, solids):
        return point
    margin = _from_edge(point) - HAIR
    for spot in _around(point):
        if _from_edge(spot) >= margin and _is_clear(spot, solids):
            return spot
    # Nowhere is further from the edges than the centre, so there the proviso gives way.
    return next((spot for spot in _around(point) if _is_clear(spot, solids)), point)


def _around(point: Point) -> Iterator[Point]:
    x, y = (round(along / STEP) * STEP for along in point)
    # Between spots equally near, a marker and its twin across the table move alike.
    sign = 1 if (y, x) <= (SIDE / 2, SIDE / 2) else -1
    return ((x + sign * across, y + sign * down) for across, down in _offsets())


@lru_cache(maxsize=1)
def _offsets() -> list[Point]:
    reach = range(-round(9 / STEP), round(9 / STEP) + 1)
    steps = sorted((x * x + y * y, abs(y), -x, -y) for x in reach for y in reach)
    return [(-x * STEP, -y * STEP) for _, _, x, y in steps]


def _from_edge(point: Point) -> float:
    return min(*point, SIDE - point[0], SIDE - point[1])


def _is_clear(point: Point, solids: Sequence[Solid]) -> bool:
    if _from_edge(point) < MARKER_RADIUS:
        return False
    (x, y), reach = point, MARKER_RADIUS
    return all(
        distance(point, shape) >= reach
        for (left, top, right, bottom), shape in solids
        if left - reach < x < right + reach and top - reach < y < bottom + reach
    )
