"""Where the tracker must not claim more than the rules and the roster say."""

import pytest

from battles.theatres.hostile_battlefields.engines import engines_of
from rulesdata.army import Army, Detachment, Selection, Unit
from rulesdata.hostile_battlefields.movement import speed_left
from rulesdata.hostile_battlefields.profiles import Profile
from tests.hostile_battlefields.tabletop import begin
from tests.hostile_battlefields.test_tracker import due


def test_a_titan_is_not_swallowed_while_its_boosted_speed_is_unknown():
    assert speed_left(Profile(10, False, 4), geology=2) == (0, None, False)


def test_stratagems_and_the_allegiance_are_no_units_even_where_nothing_has_a_scale():
    roles = {"Ploy": "Stratagem Hand", "Loyalist": "Allegiance", "Scout": "Titan"}
    units = tuple(Unit(name, name, role, selection=Selection(name)) for name, role in roles.items())
    army = Army("", detachments=(Detachment("", units=units),))
    assert [each.name for each in engines_of("A", army, {})] == ["Scout"]


@pytest.mark.parametrize(
    ("battlefield", "fire"), [("cities-in-flames", "firestorm"), ("drooth-ii", "burning-sands")]
)
def test_a_quenching_titan_is_not_asked_for_the_harder_roll_to_vent(owner, battlefield, fire):
    a, tall, *_ = begin(owner, battlefield)
    a.play("unit-flag", turn=1, unit=tall, what="quenching", on="true")
    assert due(a, fire) == ["Quick"]
