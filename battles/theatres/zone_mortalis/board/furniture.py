"""Barricades, light areas and ladders, in the rooms that the walls have made."""

import math
from collections.abc import Iterator, Sequence

from battles.table.chance import Chance
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board.fairness import INTERSECTIONS
from battles.theatres.zone_mortalis.board.guidance import limits
from battles.theatres.zone_mortalis.board.kinds import (
    BARRICADE,
    DOOR,
    LADDER,
    LIGHT_AREA,
    SECTION,
    SIDE,
)
from battles.theatres.zone_mortalis.board.laying import placed
from battles.theatres.zone_mortalis.board.stock import Stock

TRIES = 90


def furnish(built: Sequence[Piece], floor: int, stock: Stock, chance: Chance) -> Iterator[Piece]:
    """Each kind goes to the two halves in turn, clear of doors, markers and the corner zones."""
    walls = squares.WHOLE & ~floor
    kept = squares.box(0, 0, SECTION, SECTION)
    kept |= squares.box(SIDE - SECTION, SIDE - SECTION, SIDE, SIDE)
    for point in INTERSECTIONS:
        kept |= squares.about(point, 1.5)
    for door in built:
        if door.kind == DOOR:
            left, top, right, bottom = squares.bounds(door.outline)
            x, y = (0, 2.5) if right - left > bottom - top else (2.5, 0)
            kept |= squares.box(left - x, top - y, right + x, bottom + y)
    for kind, count in (
        (LIGHT_AREA, chance.whole(1, limits().light_areas)),
        (LADDER, chance.one_of((2, 2, 4))),
        (BARRICADE, 2 * chance.whole(4, 7)),
    ):
        half = chance.whole(0, 1)
        for index, piece in enumerate(stock.furniture(kind, count)):
            if found := _spot(piece, (half + index) % 2, walls, kept, chance):
                left, top, right, bottom = squares.bounds(found.outline)
                kept |= squares.box(left - 2, top - 2, right + 2, bottom + 2)
                yield found


def _spot(piece: Owned, half: int, walls: int, kept: int, chance: Chance) -> Piece | None:
    """Its top-left corner is on whole inches."""
    # Cover belongs where the fighting will be.
    margin = SECTION - 3 if piece.kind == BARRICADE else 1
    for _ in range(TRIES):
        axis = int(chance.happens(0.3 if piece.kind == BARRICADE else 0.5))
        across, down = piece.sides if axis else piece.sides[::-1]
        left, top = chance.whole(0, SIDE - math.ceil(across)), chance.whole(margin, SIDE // 2 - 1)
        top = SIDE - top - math.ceil(down) if half else top
        right, bottom = left + across, top + down
        if top < 0 or bottom > SIDE or squares.box(left, top, right, bottom) & (walls | kept):
            continue
        # Strips along its two longer faces, and round its ends.
        if axis:
            faces = (left - 2, top, left, bottom), (right, top, right + 2, bottom)
            backs = (left - 0.5, top, left, bottom), (right, top, right + 0.5, bottom)
            ends = (left, top - 0.5, right, bottom + 0.5)
        else:
            faces = (left, top - 2, right, top), (left, bottom, right, bottom + 2)
            backs = (left, top - 0.5, right, top), (left, bottom, right, bottom + 0.5)
            ends = (left - 0.5, top, right + 0.5, bottom)
        if piece.kind == LADDER:
            suits = any((back := squares.box(*b)) and back & walls == back for b in backs)
        elif piece.kind == BARRICADE:
            suits = not any(squares.box(*face) & walls for face in faces)
            suits = suits and bool(squares.box(*ends) & walls or chance.happens(0.4))
        else:
            suits = True
        if suits:
            return placed(piece, left + across / 2, top + down / 2, axis)
    return None
