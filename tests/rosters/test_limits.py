"""The checks that need no army data."""

from decimal import Decimal

import pytest

from rulesdata.army import Army, Detachment, Unit
from rulesdata.army_checks import army_rules, check_limits, count_roles


def units(*prices):
    return tuple(Unit(str(i), role, role, Decimal(cost)) for i, (role, cost) in enumerate(prices))


def army(*prices, game_id=""):
    return Army("Army", game_id, detachments=(Detachment("Units", units=units(*prices)),))


def codes(checked, limit):
    return [problem.code for problem in check_limits(checked, limit)]


def test_the_limit_itself_is_allowed():
    assert codes(army(("Troops", 1000)), 1000) == []
    assert codes(army(("Troops", 9000)), None) == []


def test_a_breach_gives_the_figure_and_the_limit():
    (problem,) = check_limits(army(("Troops", "1000.5")), 1000)
    assert problem.code == "points-limit"
    assert "1,000.5 points, 0.5 over the limit of 1,000" in problem.message


@pytest.mark.parametrize("game_id", ["", army_rules().game_id])
def test_warlord_and_lord_of_war_share_a_quarter(game_id):
    assert codes(army(("Warlord", 400), ("Lord of War", 350), game_id=game_id), 3000) == []
    over = army(("Warlord", 400), ("lords of war", 351), game_id=game_id)
    assert codes(over, 3000) == ["lord-of-war-share"]


def test_another_game_has_neither_that_share_nor_slots():
    other = army(("Lord of War", 2000), ("Troops", 10), game_id="another")
    assert codes(other, 3000) == []
    assert [count.slots for count in count_roles(other)] == [0, 0]


def test_only_the_primary_detachments_units_fill_its_slots():
    primary = Detachment(army_rules().primary.name, units=units(("Troops", 100)))
    other = Detachment("Auxiliary", units=units(("Troops", 50), ("Armour", 200)))
    counts = count_roles(Army("Army", detachments=(primary, other)))
    assert [(c.role, c.filled, c.slots, c.elsewhere, c.points) for c in counts] == [
        ("High Command", 0, 1, 0, 0),
        ("Command", 0, 3, 0, 0),
        ("Troops", 1, 4, 1, 150),
        ("Transport", 0, 4, 0, 0),
        ("Armour", 0, 0, 1, 200),
    ]
