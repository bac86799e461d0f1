"""The kinds of terrain on a Zone Mortalis board."""

from collections.abc import Iterable

from battles.table.pieces import Piece
from rulesdata.zone_mortalis import sections

SIDE = sections.BOARD
TABLE = (SIDE, SIDE)
SECTION = sections.SIDE

WALL, DOOR, BARRICADE, LIGHT_AREA, LADDER = "wall", "door", "barricade", "light-area", "ladder"
KINDS = {
    WALL: "Wall",
    DOOR: "Door",
    BARRICADE: "Barricade",
    LIGHT_AREA: "Light Area",
    LADDER: "Ladder",
}
NUMBERED = (DOOR,)
SIZES = {WALL: (6, 2), DOOR: (2, 1), BARRICADE: (3, 1), LIGHT_AREA: (4, 4), LADDER: (2, 1)}
"""Width and depth of a new piece. A door's longer side spans its gap."""


def doors_in(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted((piece for piece in pieces if piece.kind == DOOR), key=lambda door: door.number)


def length_of(piece: Piece) -> float:
    return max(piece.width, piece.depth)


def thickness_of(piece: Piece) -> float:
    return min(piece.width, piece.depth)


def title_of(piece: Piece) -> str:
    what = KINDS.get(piece.kind, piece.kind) + (f" {piece.number}" if piece.number else "")
    return f"{piece.name} ({what})" if piece.name else what
