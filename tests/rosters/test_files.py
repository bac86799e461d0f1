"""What is read from a roster file."""

from decimal import Decimal

import pytest

from rosters.files import read_army, read_source
from rosters.source.stored import SOURCES
from rulesdata.army import dump_army, load_army
from tests.rosters import samples
from tests.rosters.samples import as_json, as_xml, cost, model, profile, roster, selection, unit

both_formats = pytest.mark.parametrize("write", [as_xml, as_json])


def report_of(data):
    return {problem.code: problem.message for problem in read_source(data).report}


@both_formats
def test_units_come_with_their_facts(write):
    army = read_army(write(roster(limit=500)))

    assert (army.name, army.faction, army.allegiance) == ("Gate Watch", "Watch", "Loyalist")
    assert (army.points, army.points_limit) == (335, 500)
    assert [(u.name, u.role, u.points, u.models, u.bulky, u.line) for u in army.units] == [
        ("Captain", "High Command", 100, 1, None, None),
        ("Line Squad", "Troops", 125, 10, None, 2),
        ("Carrier", "Transport", 110, 1, 9, None),
    ]
    assert [u.wounds for u in army.units] == [(3,), (2, *[1] * 9), (5,)]
    assert (army.units[1].types, army.units[1].sub_types) == (("Infantry",), ("Sergeant",))


@both_formats
def test_wargear_profiles_and_rules_are_kept(write):
    squad = read_army(write(roster())).units[1]

    gun = next(each for each in squad.selections() if each.name == "Rivet gun")
    assert (gun.number, gun.profiles[0].get("Special Rules")) == (9, 'Blast (3")')
    assert squad.selection.rules[0].text == "What Line (2) does."


@both_formats
def test_the_source_keeps_the_ids_that_an_engine_needs(write):
    named = {**samples.squad(), "customName": "Old Guard", "customNotes": "Red", "page": "12"}
    source = read_source(write(roster(named)))

    file = SOURCES.unpack(SOURCES.pack(source)).file
    force, squad = file.all_forces()[1], file.units()[0]
    gun = squad.selections[1].selections[0]
    assert file == source.file
    assert (force.entry_id, force.catalogue_id, force.catalogue_revision) == (
        "primary-id",
        "cat-id",
        "3",
    )
    assert (gun.entry_id, gun.entry_group_id) == ("link::Rivet gun", "link::guns")
    assert gun.profiles[0].characteristics[0].type_id == "R-id"
    assert (squad.costs[0].type_id, squad.extra) == ("pts-id", {"page": "12"})
    assert (squad.name, squad.custom_name, squad.custom_notes) == ("Line Squad", "Old Guard", "Red")


def test_a_custom_name_is_shown_with_the_games_name():
    shown = read_army(as_xml(roster({**samples.captain(), "customName": "Ørn"}))).units[0]
    assert (shown.name, shown.listed_name) == ("Ørn", "Captain")


def test_an_army_survives_being_stored():
    army = read_army(samples.small_rosz())
    assert load_army(dump_army(army)) == army


def test_points_are_known_by_type_and_added_exactly():
    costs = [cost(7, " PL", "pl"), cost(0.1, "an old name"), cost("0.20000000000000001")]
    document = roster(
        {**samples.captain(), "costs": costs}, costs=[cost(7, " PL", "pl"), cost(0.3)]
    )
    assert read_army(as_json(document)).points == Decimal("0.3")
    assert report_of(as_json(document)) == {}


def test_options_and_detachments_count_towards_the_total_but_are_not_units():
    document = roster(samples.captain(), selection("Rite", points=25), total=130)
    document["forces"][0]["costs"] = [cost(5)]
    army = read_army(as_xml(document))
    assert (army.points, len(army.units)) == (130, 1)


@pytest.mark.parametrize(
    ("children", "wounds"),
    [
        ([selection("Crew", model("Gunner", number=4), kind="unit-group", number=2)], (1,) * 4),
        ([selection("Wrapper", model("Hero", wounds="3"), kind="model")], (3,)),
        ([{**model("Rider", number=2, wounds="4"), "type": "upgrade"}], (4, 4)),
        ([model("Driver"), unit("Truck", "", 0, model("Truck", wounds="3"))], (1, 3)),
    ],
    ids=["in a group", "in a wrapper", "as an upgrade", "with a nested transport"],
)
def test_models_are_found_wherever_a_game_puts_them(children, wounds):
    (found,) = read_army(as_xml(roster(unit("Unit", "Troops:", 10, *children)))).units
    assert (found.models, found.wounds, found.role) == (len(wounds), wounds, "Troops")


def test_models_take_the_nearest_of_their_units_stat_lines():
    lines = [profile("Rider", "Unit", W="2"), profile("Rider Chief", "Unit", W="3")]
    models = [selection("Rider Chief", kind="model"), selection("Riders", kind="model", number=2)]
    army = read_army(as_xml(roster(unit("Riders", "Fast", 10, *models, profiles=lines))))
    assert army.units[0].wounds == (3, 2, 2)


def test_types_fall_back_on_categories():
    categories = [{"name": "Walker Model Type"}, {"name": "Command Model Sub-type"}]
    walker = unit("Walker", "Elites", 1, model("Walker", type_line="", categories=categories))
    assert read_army(as_xml(roster(walker))).units[0].type_line == "Walker (Command)"


def test_hidden_rules_are_kept_but_not_shown():
    data = as_xml(roster({**samples.captain(), "rules": [{"name": "Line (3)", "hidden": True}]}))
    assert read_army(data).units[0].line is None
    assert read_source(data).file.units()[0].rules[0].name == "Line (3)"


def test_a_limit_of_minus_one_is_no_limit():
    assert read_army(as_xml(roster(limit=-1))).points_limit is None


def test_a_roster_without_a_name_takes_the_files():
    assert read_army(as_xml(roster(name=" ")), "C:\\Lists\\Night Raid.ROS").name == "Night Raid"


@both_formats
def test_the_report_names_what_was_not_understood(write):
    odd = unit("Ghost", "Troops", 10, selection("Shade", kind="model"), sigils=[{"name": "x"}])
    report = report_of(write(roster(odd, total=99)))

    assert "add up to 10 points" in report["file-total"] and "as 99" in report["file-total"]
    assert "sigils" in report["not-understood"]
    assert "Ghost" in report["no-stats"]


def test_a_game_without_points_counts_its_own_currency_and_says_so():
    data = as_xml(roster({**samples.captain(), "costs": [cost(80, "Credits", "c")]}))
    assert read_army(data).points == 80
    assert "Credits" in report_of(data)["no-points"]
