"""Where the tracker must not claim more than the rules and the roster say."""

from rulesdata.hostile_battlefields.movement import speed_left
from rulesdata.hostile_battlefields.profiles import Profile


def test_a_titan_is_not_swallowed_while_its_boosted_speed_is_unknown():
    assert speed_left(Profile(10, False, 4), geology=2) == (0, None, False)
