from dataclasses import replace
from decimal import Decimal

import pytest

from battles.table.pieces import Piece
from rulesdata.army import Army, Detachment, Profile, Rule, Selection, Unit
from rulesdata.problems import Severity
from rulesdata.zone_mortalis.army import breaching, charge_points, check_army, survey
from rulesdata.zone_mortalis.sections import sections_of

CHARGES = Selection("Breacher Charges", costs={"Point(s)": Decimal(10)})


def typed(points=100, **fields):
    return Unit("u", "Squad", points=Decimal(points), **fields)


def model(name, number, type_line, *rules, children=()):
    profile = Profile(name, "Profile", (("W", "1"), ("Type", type_line)))
    return Selection(name, "model", number, {}, (), (profile,), (*map(Rule, rules),), children)


def battery(trait="Iron Hands", wargear=(), **fields):
    """Line (1) on the unit, and Bulky (3) on two of its six models."""
    models = (
        model("Chief", 1, "Infantry (Sergeant)", children=wargear),
        model("Gunner", 3, "Infantry"),
        model("Carrier", 2, "Infantry", "Bulky (3)"),
    )
    traits = (Profile(trait, "Traits"),)
    tree = Selection("Battery", "unit", profiles=traits, rules=(Rule("Line (1)"),), children=models)
    listed = {"models": 6, "bulky": 3, "line": 1, "sub_types": ("Sergeant",)}
    return typed(types=("Infantry",), selection=tree, **listed | fields)


def army(*units, **fields):
    return Army("Army", detachments=(Detachment("Units", units=units),), **fields)


def codes(*args):
    return [each.code for each in check_army(*args)]


def test_the_limit_is_1500_unless_overridden():
    assert codes(army(typed(1500))) == codes(army(typed(2000)), 2000) == codes(None) == []
    assert codes(army(typed(1501))) == codes(army(typed(1001)), 1000) == ["points-limit"]


def test_flyers_deep_strike_and_other_games_are_warned_of():
    flyer = typed(types=("Vehicle",), sub_types=("Flyer",))
    found = check_army(army(flyer, typed(keywords=("deep strike",)), game_id="another"))
    assert [each.code for each in found] == ["flyer", "deep-strike", "other-game"]
    assert {each.severity for each in found} == {Severity.WARNING}


@pytest.mark.parametrize(
    ("unit", "eligible"),
    [
        (battery(), 1),
        (battery("[Legiones Astartes]"), 1),
        (battery("Solar Auxilia"), 0),
        (battery("Loyalist", keywords=("Legiones Astartes",)), 1),
        (battery(sub_types=()), 0),
        (battery(sub_types=("Sergeant", "Heavy")), 1),
        (typed(models=10, sub_types=("sergeant",), keywords=("legiones astartes",)), 1),
        (typed(models=2, sub_types=("Command",), keywords=("Salamanders",)), 2),
        (typed(sub_types=("Command",)), 0),
        (typed(role="Command", keywords=("Legiones Astartes",)), 0),
    ],
)
def test_charges_need_the_trait_and_a_sub_type(unit, eligible):
    assert breaching(unit).eligible == eligible
    assert codes(army(unit), None, {"u": eligible}) == []
    [problem] = check_army(army(unit), None, {"u": eligible + 1})
    assert (problem.code, problem.severity) == ("breacher-charges", Severity.BREACH)


def test_charges_count_towards_the_limit():
    assert codes(army(battery(points=1490)), None, {"u": 1, "gone": 1}) == []
    [problem] = check_army(army(battery(points=1491)), None, {"u": 1})
    assert "1,501 points" in problem.message
    assert "Breacher Charges add 10 points" in problem.message


@pytest.mark.parametrize(
    "bought",
    [
        {"wargear": (CHARGES,)},
        {"wargear": (replace(CHARGES, name="Knock Knock (Breacher Charges)"),)},
        {"keywords": ("Breacher charges",)},
    ],
)
@pytest.mark.parametrize("charges", [{}, {"u": 1}, {"u": -1}])
def test_charges_on_the_roster_are_counted_once(bought, charges):
    unit = battery(points=1500, **bought)
    assert breaching(unit, charges).carried == 1
    assert army(unit).points + charge_points(army(unit), charges) == 1500
    assert codes(army(unit), None, charges) == []


@pytest.mark.parametrize(
    ("bulky", "sections", "barred"),
    [
        (None, (), ()),
        (5, (), ()),
        (6, (6, 7, 10, 11), (1,)),
        (7, (6, 7, 10, 11), (1,)),
        (8, (5, 6, 7, 8, 9, 10, 11, 12), (1, 2)),
    ],
)
def test_bulky_of_x_or_more_is_barred(bulky, sections, barred):
    doors = [
        Piece(str(number), "door", 0, 0, 2, 1, number=number, rating=x)
        for number, x in enumerate((6, 8, 0), 1)
    ]
    found = survey(typed(bulky=bulky, sub_types=("Antigrav",)), sections_of("secundus"), doors)
    assert (found.barred_sections, found.barred_doors) == (sections, barred)
    assert (found.unrated_doors, found.door_penalty) == (((3,), 2) if bulky else ((), 0))


@pytest.mark.parametrize(
    ("types", "why_not"),
    [
        (("Infantry",), ""),
        (("Walker",), ""),
        (("vehicle",), "it has the Vehicle Type"),
        (("Cavalry",), "it has the Cavalry Type"),
        (("Infantry", "Automata"), "it has the Automata Type"),
    ],
)
def test_one_model_of_a_barred_type_stops_control(types, why_not):
    found = survey(typed(types=types))
    assert (found.why_not, found.can_control, found.type_known) == (why_not, not why_not, True)


def test_a_mixed_unit_is_summed_model_by_model():
    found = survey(battery())
    assert (found.strength, found.bulky, found.bulkiest) == (12, 3, ("Carrier",))


@pytest.mark.parametrize(
    ("unit", "strength"),
    [
        (typed(models=5, line=2, bulky=2), 20),
        (typed(models=5, keywords=("Line (1)",)), 5),
        (battery(line=2), 18),
        (battery(bulky=None), 6),
        (battery(bulky=2), 18),
        (battery(models=8), 14),
        (battery(models=3), 9),
    ],
)
def test_what_the_player_typed_wins(unit, strength):
    assert survey(unit).strength == strength
