from fractions import Fraction as F
from itertools import product

import pytest

from rulesdata.fortifications.attack.resolve import resolve
from rulesdata.fortifications.attack.working import PARTS_OF, Attack
from rulesdata.fortifications.odds import Penetration
from rulesdata.fortifications.pack import pack
from rulesdata.fortifications.structures import Datafax, Location

# Made-up figures: the rules print no datafax.
DATAFAX = Datafax(
    locations=(
        Location("Vision Slit", 30, 30, "1"),
        Location("Wall", 14, 12, "2-6"),
        Location("Tower", 16, 16, "7-12"),
    ),
    damage_chart=(("1-5", "Shaken"), ("6+", "Collapses")),
)


def work(kind, weapon="ordinary", part="", dice="", **more):
    penetration = Penetration.parse(dice) if dice else None
    return resolve(Attack(kind, weapon, part or PARTS_OF[kind][0], penetration=penetration, **more))


def step(working, title):
    return next(each for each in working.steps if each.title == title)


def chances(working):
    return [chance for _, chance in working.outcomes]


def test_every_attack_has_an_answer_and_asks_for_each_figure_once():
    for kind, weapon in product(PARTS_OF, pack().weapons):
        for part in PARTS_OF[kind]:
            working = work(kind, weapon, part, long_range=True, small=True, off_centre=True)
            assert working.steps or (working.barred and working.rule in pack().rules)
            asked = [name for each in working.steps for name in each.asks]
            assert len(asked) == len(set(asked))
            assert all(each.rule in pack().rules for each in working.steps)
            assert all(each.missing in pack().missing for each in working.steps if each.missing)


@pytest.mark.parametrize(
    ("kind", "part", "more", "chance"),
    [
        ("building", "walls", {"long_range": True}, 1),
        ("building", "walls", {"small": True}, F(1, 2)),
        ("bunker", "walls", {}, 1),
        ("bunker", "walls", {"long_range": True}, F(2, 3)),
        ("emplacement", "walls", {}, 1),
        ("emplacement", "walls", {"long_range": True}, F(2, 3)),
        ("concealed-bunker", "walls", {}, F(1, 3)),
        *(
            (kind, "troops", {}, F(1, 6))
            for kind in ("building", "bunker", "trench", "emplacement")
        ),
    ],
)
def test_hitting_for_a_firer_who_needs_four(kind, part, more, chance):
    assert step(work(kind, part=part, needs=4, **more), "Hit").chance == chance


def test_a_roll_off_the_die_is_left_to_the_rulebook():
    hit = step(work("trench", needs=5), "Hit")
    assert hit.chance is None
    assert "7+" in hit.text


def test_a_missing_armour_value_and_chart_are_asked_for():
    working = work("bunker", dice="8+2D6")
    assert chances(working) == [None]
    assert "armour" in step(working, "Penetrate").asks
    assert step(working, "Location").missing == "hit-location"
    assert step(working, "Damage").missing == "location-damage"
    assert "Result: Roof falls" in step(work("bunker", result="Roof falls"), "Damage").text


def test_the_odds_run_through_hit_location_and_armour():
    shot = {"dice": "10+D6", "datafax": DATAFAX}
    assert chances(work("bunker", **shot)) == [F(1, 6) + F(5, 6) * F(1, 2)]
    assert chances(work("bunker", rear=True, **shot)) == [F(1, 6) + F(5, 6) * F(5, 6)]
    assert chances(work("bunker", long_range=True, needs=4, **shot)) == [F(2, 3) * F(7, 12)]
    assert chances(work("bunker", armour=16, **shot)) == [F(1, 6)]


def test_aiming_high_adds_six():
    low, high = (work("stronghold", part=p, dice="10+D6", datafax=DATAFAX) for p in ("low", "high"))
    assert "D6 on its location chart: 1 to 6" in step(low, "Location").text
    assert "D6+6 on its location chart: 7 to 12" in step(high, "Location").text
    assert (chances(low), chances(high)) == ([F(7, 12)], [F(1, 6)])


@pytest.mark.parametrize(("total", "odds"), [(9, [0, 0]), (10, [1, 0]), (19, [1, 0]), (20, [1, 1])])
def test_a_door_opens_at_its_armour_and_double_harms_the_building(total, odds):
    assert chances(work("building", part="door", dice=str(total), armour=10)) == odds


def test_trapdoors_and_interior_doors_are_armour_fifteen():
    assert chances(work("bunker", part="trapdoor", dice="10+D20", armour=1)) == [F(4, 5), F(1, 20)]
    inner = work("stronghold", part="interior-door", dice="10+D20", chart_roll=6)
    assert chances(inner) == [F(4, 5)]
    assert "6 is read as 5" in step(inner, "Damage").text
    assert "6 is read as 6" in step(work("bunker", part="door", chart_roll=6), "Damage").text


@pytest.mark.parametrize(
    ("weapon", "part", "reach"),
    [
        ("ordinary", "door", 6),
        ("ordinary", "trapdoor", 6),
        ("blast", "doorway", 6),
        ("ordinary", "slit", 1),
        ("photon-flash", "slit", 1),
        ("harlequins-kiss", "slit", 1),
    ],
)
def test_reach(weapon, part, reach):
    assert not work("bunker", weapon, part, inches=reach).barred
    assert work("bunker", weapon, part, inches=reach + 0.1).barred


@pytest.mark.parametrize(
    ("kind", "weapon", "part"),
    [
        ("bunker", "ordinary", "port"),
        ("bunker", "photon-flash", "walls"),
        ("battle-tower", "blast", "slit"),
        ("battle-tower", "harlequins-kiss", "slit"),
        ("trench", "blast", "walls"),
        ("razorwire", "ordinary", "walls"),
        *(("wraith-tower", w, "walls") for w in ("mole-mortar", "graviton-gun", "vibrocannon")),
    ],
)
def test_attacks_that_do_nothing(kind, weapon, part):
    assert work(kind, weapon, part).barred


def test_hand_to_hand_reaches_a_port_and_breaches_a_building():
    blow = {"dice": "10+D6", "armour": 16}
    assert chances(work("bunker", "hand-to-hand", "port", **blow)) == [F(1, 6)]
    breach = work("building", "hand-to-hand", small=True, **blow)
    assert breach.outcomes == (("Wall breached", F(1, 6)),)


@pytest.mark.parametrize(
    "weapon", ["hand-flamer", "flamer", "heavy-flamer", "choke", "hallucinogen", "scare", "toxin"]
)
@pytest.mark.parametrize("kind", ["bunker", "concealed-bunker"])
def test_flame_and_gas_reach_occupants_on_three(kind, weapon):
    assert chances(work(kind, weapon, models=2)) == [F(2, 3), F(8, 9), F(4, 9)]


def test_a_distort_cannon_catches_on_four_after_any_jammer():
    jammed = work("stronghold", "distort-cannon", jammer=True)
    assert chances(jammed) == [F(1, 2)]
    assert '2D6"' in step(jammed, "Teleport jammer").text


def test_a_graviton_gun_ignores_armour_and_adds_one():
    working = work("bunker", "graviton-gun", datafax=DATAFAX, chart_roll=5)
    assert chances(working) == [1]
    assert step(working, "Damage").text.endswith("read as 6. Result on your datafax: Collapses")
    door = work("stronghold", "graviton-gun", "interior-door", chart_roll=6)
    assert [each.title for each in door.steps] == ["Range", "Hit", "Penetrate", "Damage"]
    assert "6 is read as 5" in door.steps[-1].text


def test_a_vibrocannon_meets_armour_twenty_two_and_adds_three():
    shot = {"dice": "16+D6", "armour": 20, "long_range": True, "datafax": DATAFAX}
    assert chances(work("bunker", "vibrocannon", **shot)) == [F(1, 6)]
    for kind in ("trench", "concealed-bunker"):
        assert chances(work(kind, "vibrocannon", "walls", **shot)) == [F(1, 2)]
    for roll, result in ((2, "Shaken"), (3, "Collapses")):
        assert result in step(work("bunker", "vibrocannon", chart_roll=roll, **shot), "Damage").text


def test_weapons_whose_charts_are_missing():
    assert work("bunker", "mole-mortar").steps[-1].missing == "mole-fortification"
    assert work("trench", "mole-mortar", "walls").steps[-1].missing == "mole-trench"
    assert work("bunker", "harlequins-kiss").steps[-1].missing == "crew-penetration"
    flash = work("bunker", "photon-flash", "slit", datafax=DATAFAX, chart_roll=5).steps[-1]
    assert (flash.missing, flash.modifier) == ("flash-effect", "+1 on the chart")


def test_blasts_at_field_defences():
    for kind in ("trench", "emplacement"):
        assert step(work(kind, "blast", off_centre=True), "Blast").chance == F(1, 2)
        assert [each.title for each in work(kind, "toxin").steps] == ["Gas"]
    assert step(work("trench", "blast"), "Blast").modifier.startswith("+1 Strength")
    assert not step(work("emplacement", "blast"), "Blast").modifier
    for off_centre, chance in ((False, F(1, 2)), (True, F(1, 4))):
        wire = work("razorwire", "blast", dice="D6", armour=4, off_centre=off_centre)
        assert chances(wire) == [chance]


def test_a_chart_with_gaps_takes_the_structures_armour_for_the_rest():
    datafax = Datafax(armour=16, locations=(Location("Door", 12, 12, "1-2"),))
    assert chances(work("bunker", dice="10+D6", datafax=datafax)) == [
        F(1, 3) * F(5, 6) + F(2, 3) * F(1, 6)
    ]


def test_a_concealed_bunker_is_reached_from_its_front_and_has_no_door():
    assert '1" of the bunker’s front' in work("concealed-bunker", part="slit", inches=1.1).barred
    assert not work("concealed-bunker", part="slit", inches=1).barred
    assert "door" not in step(work("concealed-bunker"), "Location").text


@pytest.mark.parametrize(
    ("ruling", "rule"),
    [
        ("interior-door-count", "interior-doors"),
        ("what-joins", "wall-section"),
        ("slit-armour", "vision-slits"),
    ],
)
def test_a_reading_that_the_code_takes_stands_beside_its_rule(ruling, rule):
    assert rule in pack().rulings[ruling].concerns
