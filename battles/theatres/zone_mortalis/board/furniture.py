"""Barricades, light areas and ladders, in the rooms that the walls have made."""

import math
from collections.abc import Iterator, Sequence

from battles.table.chance import Chance
from battles.table.geometry import Point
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
        out = (0, 1) if axis == 0 else (1, 0)
        if _suits(piece.kind, (left, top, right, bottom), out, walls, chance):
            return placed(piece, left + across / 2, top + down / 2, axis)
    return None


def _suits(
    kind: str, box: tuple[float, float, float, float], out: Point, walls: int, chance: Chance
) -> bool:
    """`out` is a step straight out from one of the piece's long faces."""

    def shifted(way: Point, inches: float) -> int:
        x, y = way[0] * inches, way[1] * inches
        return squares.box(box[0] + x, box[1] + y, box[2] + x, box[3] + y)

    own = shifted(out, 0)
    if kind == LADDER:
        backs = (shifted(out, inches) & ~own for inches in (-0.5, 0.5))
        return any(back and back & walls == back for back in backs)
    if kind == BARRICADE:
        # Models need room on both sides of it. Most stand with one end against a wall.
        faces = [shifted(out, inches) for inches in (-2, -1, 1, 2)]
        if not all(faces) or any(face & walls for face in faces):
            return False
        along = out[1], out[0]
        return bool((shifted(along, -0.5) | shifted(along, 0.5)) & walls) or chance.happens(0.4)
    return True
