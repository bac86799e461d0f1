"""The board as play has changed it. Drawings are kept, since every viewer asks for the same."""

from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.key import key_svg
from battles.theatres.zone_mortalis.board.marks import DoorLook, Pin
from battles.theatres.zone_mortalis.play.picture import picture_of
from battles.theatres.zone_mortalis.tracker.desk import Desk, active
from rulesdata.zone_mortalis.sections import Section

DRAWINGS_KEPT = 64


def board(desk: Desk) -> tuple[SafeString, SafeString]:
    """The picture and its key."""
    side = active(desk) if desk.game.started else ""
    sections, pieces, pins, doors = picture_of(desk.game, desk.turn, side)
    return drawn(sections, pieces, pins, tuple(doors.items()), desk.brief.top_side)


@lru_cache(maxsize=DRAWINGS_KEPT)
def drawn(
    sections: tuple[Section, ...],
    pieces: tuple[Piece, ...],
    pins: tuple[Pin, ...],
    doors: tuple[tuple[int, DoorLook], ...],
    top_side: str,
) -> tuple[SafeString, SafeString]:
    picture = sections, pieces, pins, dict(doors)
    return mark_safe(board_svg(*picture, top_side=top_side)), mark_safe(key_svg(*picture))
