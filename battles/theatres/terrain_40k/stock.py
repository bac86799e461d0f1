"""Where a new piece comes onto the table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.theatres.terrain_40k.areas import AREA, areas_of, is_within
from battles.theatres.terrain_40k.spacing import is_apart


def placed(table: Size, piece: Piece, others: Sequence[Piece]) -> Piece:
    """A feature goes into the newest empty area that fits it; else, nearest the middle."""
    areas = areas_of(others)
    for area in reversed(areas) if piece.kind != AREA else ():
        inside = replace(piece, x=area.piece.x, y=area.piece.y, angle=area.piece.angle)
        if not area.features and is_within(inside, area.piece):
            return inside
    middle = (table[0] / 2, table[1] / 2)
    places = product(_places(table[0], piece.width), _places(table[1], piece.depth))
    nearest = sorted(places, key=lambda place: math.dist(place, middle))
    for x, y in nearest:
        spot = replace(piece, x=x, y=y)
        if all(is_apart(spot, area.piece, 0.5) for area in areas):
            return spot
    return replace(piece, x=middle[0], y=middle[1])


def _places(length: float, side: float) -> list[float]:
    """Its edge keeps to even inches."""
    return [round(edge + side / 2, 2) for edge in range(0, int(length - side) + 1, 2)]
