"""Hive War's kinds of terrain piece."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from battles.table.pieces import Piece
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import RuinSize

if TYPE_CHECKING:
    from battles.theatres.hive_war.play.game import Ruin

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


def standing(pieces: Iterable[Piece], ruins: Mapping[int, "Ruin"]) -> list[Piece]:
    """As play has left them: a wrecked building is a ruin, and a fallen ruin is numbered rubble."""
    states = {ruin.piece: ruin for ruin in ruins.values()}
    return [
        replace(piece, kind=RUIN if state.collapsed_in is None else RUBBLE, number=state.number)
        if (state := states.get(piece.id))
        else piece
        for piece in pieces
    ]


def title_of(piece: Piece) -> str:
    what = KINDS[piece.kind]
    if piece.number:
        what = f"Ruin {piece.number}" + (", collapsed" if piece.kind == RUBBLE else "")
    return f"{piece.name} ({what})" if piece.name else what
