"""What a model may cross or stand on."""

import pytest

from rulesdata.terrain_40k.keywords import KEYWORDS
from rulesdata.terrain_40k.movement import cross, end_on, pass_floors, set_up_on

ON_FOOT = ("INFANTRY", "BEASTS", "SWARM")
MONSTER, INFANTRY = frozenset({"MONSTER"}), frozenset({"INFANTRY"})


@pytest.mark.parametrize("keyword", KEYWORDS)
def test_each_keyword(keyword):
    model = frozenset({keyword})
    for category in ("exposed", "light"):
        assert cross(model, category, 5, 4).cost == 4
        assert pass_floors(model, category).allowed
    assert cross(model, "dense", 2, 4).cost == 4
    assert cross(model, "dense", 2.01, 4).cost == (4 if keyword in (*ON_FOOT, "MOBILE") else 8.02)
    assert pass_floors(model, "dense").allowed == (keyword in ON_FOOT)
    assert set_up_on(model, 0, stable=False).allowed
    assert set_up_on(model, 3).allowed == (keyword in (*ON_FOOT, "FLY", "MONSTER"))


def test_standing_on_top_costs_the_climb_and_needs_a_stable_base():
    assert end_on(INFANTRY, "dense", 3, 2).cost == 5
    assert not end_on(INFANTRY, "dense", 3, 2, stable=False).allowed
    assert not end_on(frozenset({"VEHICLE"}), "light", 1, 2).allowed


def test_a_monster_cannot_stop_on_what_it_had_to_climb():
    assert end_on(MONSTER, "dense", 2, 1).allowed
    assert not end_on(MONSTER, "dense", 2.01, 1).allowed
    assert end_on(MONSTER, "light", 4, 1).allowed
    assert end_on(MONSTER | {"MOBILE"}, "dense", 4, 1).allowed
