"""Real Heresy rosters and data under Zone Mortalis's checks."""

import os
from pathlib import Path

import pytest

from rosters.builder.draft import finish, open_build
from rosters.engine import edits
from rosters.engine.data import GameData
from rosters.files import read_army, read_source
from rosters.files.army_data import read_folder
from rosters.source.resolve import resolve
from rulesdata.zone_mortalis.army import Breaching, breaching, charge_points, check_army, survey
from rulesdata.zone_mortalis.sections import sections_of

CORPUS = os.environ.get("HIVEWAR_CORPUS")
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")


def roster(name):
    return Path(CORPUS, f"rosters/hh3/{name}.rosz").read_bytes()


@pytest.mark.parametrize(
    ("name", "codes", "eligible"),
    [
        ("small-game", ["deep-strike"], 4),
        ("all-comers", ["points-limit", "deep-strike"], 14),
        ("daemons", ["points-limit"], 0),
    ],
)
def test_a_real_roster_is_checked(name, codes, eligible):
    army = read_army(roster(name))
    assert [each.code for each in check_army(army)] == codes
    charges = {unit.id: breaching(unit).eligible for unit in army.units}
    assert charge_points(army, charges) == 10 * eligible


@pytest.mark.parametrize(
    ("name", "unit_name", "barred", "controls", "strength"),
    [
        ("all-comers", "Tactical Squad", 0, True, 20),
        ("all-comers", "Cataphractii Terminator Squad", 0, True, 12),
        ("all-comers", "Rapier Battery", 0, True, 6),
        ("all-comers", "Deredeo Dreadnought", 4, True, 7),
        ("all-comers", "Rhino", 0, False, 0),
        ("daemons", "Ruinstorm Daemon Behemoth", 8, True, 10),
        ("daemons", "Ruinstorm Daemon Riders", 0, False, 12),
    ],
)
def test_a_real_unit_is_surveyed(name, unit_name, barred, controls, strength):
    unit = next(each for each in read_army(roster(name)).units if each.name == unit_name)
    found = survey(unit, sections_of("secundus"))
    assert len(found.barred_sections) == barred
    assert (found.can_control, found.strength) == (controls, strength)


def test_charges_that_the_army_data_sold_are_counted_once():
    data = GameData(read_folder(Path(CORPUS, "army-data/hh3-2025-11")))
    source = read_source(roster("small-game"))
    build = open_build(source, data)
    model, option = next(
        (node, option)
        for force in build.forces
        for node in force.walk()
        if node.entry.name == "Centurion"
        for option in node.menu.choices
        if option.entry.name == "Breacher Charges"
    )
    edits.add(model, option)
    army = resolve(finish(source, build).source)
    unit = next(each for each in army.units if each.name == "Centurion")
    assert breaching(unit) == Breaching(eligible=1, on_roster=1, carried=1)
    assert army.points + charge_points(army, {unit.id: 1}) == army.points == 747 + 10
