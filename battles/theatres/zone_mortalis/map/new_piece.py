"""Where a new piece comes onto the board."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.kinds import SIDE

MIDDLE = (SIDE / 2, SIDE / 2)


def placed(piece: Piece, others: Sequence[Piece]) -> Piece:
    """On the inch grid, in the clear space nearest the middle, so that it is seen to arrive."""
    taken = [_extent(other) for other in others]
    spots = product(_places(piece.width), _places(piece.depth))
    nearest = sorted(spots, key=lambda spot: math.dist(spot, MIDDLE))
    for margin in (1, 0):
        across, down = piece.width / 2 + margin, piece.depth / 2 + margin
        for x, y in nearest:
            if not any(
                x - across < right and left < x + across and y - down < bottom and top < y + down
                for left, top, right, bottom in taken
            ):
                return replace(piece, x=x, y=y)
    return replace(piece, x=MIDDLE[0], y=MIDDLE[1])


def _places(side: float) -> list[float]:
    """An edge keeps to whole inches; but a thin piece's middle does, to stand square in a wall."""
    if side <= 1:
        return list(range(1, SIDE))
    return [round(edge + side / 2, 2) for edge in range(int(SIDE - side) + 1)]


def _extent(piece: Piece) -> tuple[float, float, float, float]:
    xs, ys = zip(*piece.outline, strict=True)
    return round(min(xs), 2), round(min(ys), 2), round(max(xs), 2), round(max(ys), 2)
