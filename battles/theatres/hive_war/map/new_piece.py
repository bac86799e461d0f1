"""A piece as it first comes onto the map: somewhere with room for it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from battles.table.geometry import HAIR, Size
from battles.table.pieces import Piece
from battles.theatres.hive_war.city.boxes import Box
from battles.theatres.hive_war.city.placement import figure
from battles.theatres.hive_war.terrain import RUIN, STREET, ruins_in


def placed(piece: Piece, table: Size, pieces: Sequence[Piece]) -> Piece:
    """A ruin goes beside the last one, and anything else near the middle.

    A generated city seldom has room to spare, so next best is a street, and then any gap.
    """
    kind, width, depth = piece.kind, piece.width, piece.depth
    middle = table[0] / 2, table[1] / 2
    ruins = ruins_in(pieces)
    wanted = ruins[-1].centre if kind == RUIN and ruins else middle
    gaps = [figure("ruin_gap" if kind == p.kind == RUIN else "terrain_gap") for p in pieces]
    taken = [(Box.around(p.outline), least) for p, least in zip(pieces, gaps, strict=True)]
    solid = [each for each, p in zip(taken, pieces, strict=True) if p.kind != STREET]
    across = range(math.ceil(width / 2), int(table[0] - width / 2) + 1)
    down = range(math.ceil(depth / 2), int(table[1] - depth / 2) + 1)
    spots = sorted(product(across, down), key=lambda spot: math.dist(spot, wanted))
    for avoided in (taken, solid, [(box, HAIR) for box, _ in solid]):
        for x, y in spots:
            box = Box.at((x, y), width, depth)
            if all(box.gap(other) >= least for other, least in avoided):
                return replace(piece, x=x, y=y)
    return replace(piece, x=middle[0], y=middle[1])
