"""How far each deployment zone is from the markers, on foot with the doors open."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from battles.table.geometry import Point
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board.kinds import SECTION, SIDE
from battles.theatres.zone_mortalis.board.placing import legal_spots
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import Section, marker_points, sections_of

FAIR = 0.15
"""The longer of the two zones' total walks may exceed the shorter by this share."""
ZONES = ("top", "bottom")
LINES = range(0, SIDE + 1, SECTION)
INTERSECTIONS: tuple[Point, ...] = tuple(product(LINES, LINES))
"""Wherever Signal Influx can put a marker."""


def zone_squares(sections: Iterable[Section], zone: str) -> int:
    return sum(
        squares.box(each.x, each.y, each.x + SECTION, each.y + SECTION)
        for each in sections
        if each.zone == zone
    )


def imbalance(one: float, other: float) -> float:
    # Rounded, since versions of Python differ in the last digits of a sum.
    return round(abs(one - other) / max(min(one, other), 1), 6)


@cache
def _zone_pairs() -> list[tuple[int, ...]]:
    maps = map(sections_of, pack().configurations)
    return sorted({tuple(zone_squares(sections, zone) for zone in ZONES) for sections in maps})


def worst_imbalance(pieces: Sequence[Piece], floor: int, good_enough: float) -> float:
    """Over every mission on every map, stopping at the first that is over `good_enough`."""
    missions = [marker_points(mission) or INTERSECTIONS for mission in pack().missions]
    points = list({point: None for markers in missions for point in markers})
    spots = dict(zip(points, legal_spots(points, pieces), strict=True))
    worst = 0.0
    for pair in _zone_pairs():
        walks = [squares.distances(zone, floor, spots.values()) for zone in pair]
        if any(spot not in walk for walk in walks for spot in spots.values()):
            return float("inf")
        for markers in missions:
            top, bottom = (sum(walk[spots[point]] for point in markers) for walk in walks)
            worst = max(worst, imbalance(top, bottom))
        if worst > good_enough:
            break
    return worst
