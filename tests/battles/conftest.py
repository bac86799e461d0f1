import pytest

from rosters.builder.binding.imports import import_roster
from tests.battles.tabletop import join, open_battle


@pytest.fixture
def a(owner):
    """The host of a battle at Rubble, in a mission without roles."""
    return open_battle(owner)


@pytest.fixture
def b(a, opponent):
    return join(a, opponent)


@pytest.fixture
def revealed(a, b):
    a.pick("medicae-station")
    b.pick("demolition")
    a.commit()
    b.commit()


@pytest.fixture
def roster_of():
    """Gives a client's player a roster of 320 points."""
    data = b"Line Squad - 120\nGun Tank - 200\n"
    return lambda client: import_roster(owner=client.player, filename="list.txt", data=data)
