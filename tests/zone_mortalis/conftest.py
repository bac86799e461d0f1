import pytest

from tests.battles.tabletop import join
from tests.zone_mortalis.tabletop import open_battle


@pytest.fixture
def a(owner):
    """The host of Terminal Control on its own map, with the top zone, on a bare board."""
    return open_battle(owner)


@pytest.fixture
def b(a, opponent):
    return join(a, opponent)
