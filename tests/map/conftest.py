import pytest

from battles.services.acting import Actor, acting
from battles.services.pieces import replace_pieces
from battles.table.pieces import Piece
from tests.battles.conftest import a, b  # noqa: F401

STREET_CORNER = (
    Piece("one", "ruin", 36, 24, 8, 8, levels=2, number=1),
    Piece("two", "ruin", 47, 24, 6, 6, levels=1, number=2),
    Piece("three", "ruin", 47, 34, 6, 6, levels=1, number=3),
    Piece("wall", "barricade", 12, 10, 4, 1),
)


@pytest.fixture
def laid(a):  # noqa: F811
    """Side A, at a table with three ruins and a barricade."""
    seat = a.battle.seats.get(side__letter="A")
    with acting(Actor(a.battle.pk, a.client.player, seat.pk)) as act:
        replace_pieces(act, STREET_CORNER)
    return a
