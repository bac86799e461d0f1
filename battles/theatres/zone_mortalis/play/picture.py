"""The board as play has left it, in the terms that its drawing takes."""

from typing import NamedTuple

from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.marks import DoorLook, Pin
from battles.theatres.zone_mortalis.play.game import Game
from rulesdata.zone_mortalis.sections import Section


class Picture(NamedTuple):
    """The leading arguments of `board_svg` and `key_svg`."""

    sections: tuple[Section, ...]
    pieces: tuple[Piece, ...]
    markers: tuple[Pin, ...]
    doors: dict[int, DoorLook]


def picture_of(game: Game, turn: int, side: str = "") -> Picture:
    """After a Battle Turn, or `side`'s Player Turn in it. A marker shows who controlled it last."""
    pins = tuple(
        Pin(m.number, *m.point, m.value, m.owner or "", m.holders[-1] if m.holders else "")
        for m in game.markers(turn, side)
        if m.point
    )
    doors = {n: DoorLook(d.state, d.is_damaged) for n, d in game.doors_after(turn, side).items()}
    return Picture(game.sections(turn), game.brief.pieces, pins, doors)
