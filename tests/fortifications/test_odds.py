from fractions import Fraction as F
from itertools import product

import pytest

from rulesdata.dice import chance
from rulesdata.fortifications import odds
from rulesdata.fortifications.odds import Penetration
from rulesdata.fortifications.pack import figure, pack


def test_the_pack_has_every_kind_weapon_and_mount():
    families = [each.family for each in pack().kinds.values()]
    assert [families.count(f) for f in ("building", "fortification", "field-defence")] == [1, 5, 4]
    special = [each.rule for each in pack().weapons.values() if each.rule]
    assert (len(set(special)), special.count("flamers"), special.count("gas")) == (8, 3, 4)
    open_to = {f: [m.slug for m in pack().mounts.values() if m.open_to(f)] for f in pack().factions}
    assert open_to == {
        "imperial-guard": ["heavy-bolters", "hunter-killers"],
        "imperium": ["heavy-bolters", "hunter-killers"],
        "eldar": ["heavy-bolters", "shuriken-cannons", "scatter-laser"],
        "orks": ["heavy-bolters", "kustom-kombi"],
        "other": ["heavy-bolters"],
    }
    ranges = [row[2] for row in pack().tables["mount-table"].rows]
    assert ranges == ['24"', "No limit", '24"', '24"', '24"']


def test_the_limits_are_as_printed():
    assert figure("firing-ports", "slits_per_port") == figure("concealed-bunker", "per_marker") == 3
    assert figure("firing-ports", "squares") == 2
    assert figure("command-relay", "most") == figure("wraith-tower", "most") == 1
    assert figure("teleport-jammer", "points") == 50
    assert chance(figure("wraith-tower", "nullify")) == F(1, 2)


def test_building_armour_is_labelled_as_the_communitys():
    table = pack().tables["armour-table"]
    assert table.source == "community"
    assert [row[1] for row in table.rows] == ["5", "10", "15", "20", "25", "30"]


@pytest.mark.parametrize("initiative", range(1, 11))
def test_finding_bunkers_and_escaping_wire(initiative):
    easy, hard = F(min(initiative, 5), 6), F(min(initiative - 1, 4), 6)
    assert odds.at_most(odds.finds_on(initiative)) == easy
    assert odds.at_most(odds.escapes_on(initiative)) == easy
    assert odds.at_most(odds.finds_on(initiative, ran=True)) == hard
    assert odds.at_most(odds.escapes_on(initiative, wholly=True)) == hard


def test_tearing_wire():
    assert [chance(odds.tears_on(ram=ram)) for ram in (False, True)] == [F(1, 6), F(1, 2)]


def test_five_autofire_weapons_bear_within_twelve_inches():
    assert odds.autofire_hits(8, 12) == [F(n, 32) for n in (1, 5, 10, 10, 5, 1)]
    assert odds.autofire_hits(1, 3) == [F(1, 2), F(1, 2)]
    assert odds.autofire_hits(5, 12.1) == [1]


def test_movement_costs():
    left = {crossing: odds.move_left(4, crossing) for crossing in odds.CROSSINGS}
    assert left == {"trench": 2, "emplacement": 1, "dugout": 2, "wire": 1}


def test_penetration_agrees_with_counting_every_throw():
    totals = [8 + sum(dice) for dice in product(range(1, 7), range(1, 7), range(1, 11))]
    dice = Penetration.parse("2d6 + 8 + D10")
    assert str(dice) == "8+2D6+D10"
    for armour in range(9, 33):
        assert dice.reaches(armour) == F(sum(total >= armour for total in totals), 360)


@pytest.mark.parametrize("text", ["", "8+", "D", "D1", "D21", "13D6", "8-D6", "²", "1 2", "9999"])
def test_a_bad_sum_is_refused(text):
    with pytest.raises(ValueError, match="dice"):
        Penetration.parse(text)


def test_a_charts_scores():
    hit = {s: [n for n in range(1, 8) if odds.covers(s, n)] for s in ("3", "2–4", "6+", "any")}
    assert hit == {"3": [3], "2–4": [2, 3, 4], "6+": [6, 7], "any": []}
