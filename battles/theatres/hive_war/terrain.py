"""Hive War's kinds of terrain piece."""

from collections.abc import Iterable

from battles.table.pieces import Piece
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import RuinSize

RUIN, BUILDING, RUBBLE, STREET = "ruin", "building", "rubble", "street"
OBSTACLES = ("barricade", "razor-wire", "tank-traps")
KINDS = {
    RUIN: "City Ruin",
    BUILDING: "Intact Building",
    RUBBLE: "Rubble",
    STREET: "Street",
    "barricade": "Barricade",
    "razor-wire": "Razor Wire",
    "tank-traps": "Tank Traps",
}
VITAL_GROUND = 1
"""Ruins are numbered from 1 in the order that they are placed."""


def ruins_in(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted((piece for piece in pieces if piece.kind == RUIN), key=lambda p: p.number)


def size_of(piece: Piece) -> RuinSize:
    """By its longer side; anything bigger than the largest size counts as that (a ruling)."""
    sizes = list(pack().ruin_sizes.values())
    return next((s for s in sizes if max(piece.width, piece.depth) <= s.max_side), sizes[-1])
