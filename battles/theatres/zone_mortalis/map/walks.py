"""How far each zone has to walk to the markers, with the doors open."""

from dataclasses import dataclass
from functools import lru_cache

from battles.theatres.zone_mortalis.board import floor
from battles.theatres.zone_mortalis.board.fairness import ZONES, zone_squares
from battles.theatres.zone_mortalis.brief import Brief

Pair = tuple[float | None, float | None]
"""Inches from the top zone and from the bottom one; None where there is no way."""


@dataclass(frozen=True)
class Walks:
    rows: tuple[Pair, ...]
    """By marker, in order."""

    @property
    def totals(self) -> list[float | None]:
        return [None if None in zone else sum(zone) for zone in zip(*self.rows, strict=True)]


@lru_cache(maxsize=32)
def walks_on(brief: Brief) -> Walks | None:
    if not (brief.pieces and brief.markers):
        return None
    ground = floor.floor_of(brief.pieces)
    top, bottom = (
        floor.distances(zone_squares(brief.sections, zone), ground, brief.markers) for zone in ZONES
    )
    return Walks(tuple((top.get(point), bottom.get(point)) for point in brief.markers))
