"""A data-backed roster's problems: their words, places and waivers, and who else sees them."""

import html
import re
from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from hivewar_site.writes import Refused
from rosters import contents, services
from rosters.armydata.library import DataUnavailable
from rosters.builder.opening import add_force
from rosters.builder.problems import problems_of
from rosters.builder.services import editing
from rosters.engine import edits
from rosters.source.document import UnitFields
from rosters.source.edits import version_of
from rosters.source.resolve import entries
from rulesdata.army_checks import all_problems
from tests.battles.tabletop import open_battle, text_of
from tests.builder.conftest import add_detachment, add_unit, draft, fresh, line, named, start, url


def at(name, roster, *args):
    return reverse(f"rosters:{name}", args=[roster.public_id, *args])


def page(client, roster, name="edit"):
    return html.unescape(client.get(at(name, roster)).text)


def problems(roster):
    army = fresh(roster).army
    stored = all_problems(army, army.points_limit)
    assert stored == problems_of(draft(roster))
    return stored


def said(roster):
    return [problem.message for problem in problems(roster)]


def set_amount(roster, unit_id, name, amount):
    with editing(roster) as edit:
        edits.set_amount(named(edit.line(unit_id), name), amount)
        edit.change = f"Changed {name}"


def take(roster, holder, name):
    with editing(roster) as edit:
        parent = named(edit.build, holder)
        option = next(each for each in parent.menu.choices if each.entry.name == name)
        edit.new.append(edits.add(parent, option))
        edit.change = f"Took {name}"


def reprice(roster, unit_id, points):
    fields = entries(fresh(roster).current.source)[unit_id].fields
    priced = replace(fields, points=Decimal(points))
    services.change_unit(roster=roster, unit_id=unit_id, fields=priced, version=version_of(fields))


def set_details(client, roster, **changes):
    details = fresh(roster).current.source.details
    fields = {"name": details.name, "points_limit": "", "version": version_of(details)}
    return client.post(at("details", roster), fields | changes)


def waive(client, roster, problem, **fields):
    return client.post(at("waive", roster), {"version": version_of(problem), **fields})


def add_chart(roster, name):
    with editing(roster) as edit:
        faction = edit.build.forces[0].catalogue
        option = next(each for each in faction.forces.options if each.entry.name == name)
        add_force(edit.build, option, faction)
        edit.change = f"Added {name}"


def test_full_slots_and_spent_allowances_say_the_way_out(owner, roster):
    assert said(roster) == []
    for _ in range(2):
        add_unit(roster, "Marshal")
    add_detachment(roster, "Tank Column")
    assert said(roster) == [
        "Crusade Force Organization Chart uses 1 Auxiliary Detachment, and may use none. "
        "Remove 1, or raise the limit with Command or Grants an Auxiliary.",
        "Crusade Primary Detachment has 2 High Command choices, and 1 slot for them. "
        "Remove 1, or use another detachment.",
    ]
    primary = line(roster, "Crusade Primary Detachment")
    assert f'href="{roster.get_absolute_url()}#force-{primary.id}"' in page(owner, roster)


def test_a_models_limit_links_to_that_model(owner, roster):
    squad = add_unit(roster, "Line Squad")
    set_amount(roster, squad, "Service rifle", 0)
    (message,) = said(roster)
    assert re.fullmatch(r"Sergeant in Line Squad needs 1 .+, and has none\. \w+ 1\.", message)
    sergeant = line(roster, "Sergeant").id
    assert f"{url('line', roster, squad)}?open={sergeant}#line-{sergeant}" in page(owner, roster)


def test_a_missing_force_and_a_missing_slot_are_named(roster):
    add_unit(roster, "Gun Team")
    assert said(roster) == [
        "Crusade Primary Detachment has no Support slot for Gun Team. "
        "Put it in a detachment that has one."
    ]
    with editing(roster) as edit:
        edits.remove(named(edit.build, "Crusade Primary Detachment"))
        edit.change = "Removed it"
    assert said(roster) == [
        "Crusade Force Organization Chart needs 1 × Crusade Primary Detachment, and has none. "
        "Add 1."
    ]


def test_a_waiver_covers_those_figures_at_that_place_only(owner, roster):
    squads = [add_unit(roster, "Line Squad") for _ in range(2)]
    for squad in squads:
        set_amount(roster, squad, "Trooper", 1)
    first, second = (each for each in problems(roster) if "Trooper" in each.message)
    assert first.message == second.message

    def notes():
        return [fresh(roster).army.waiver_note(each) for each in (first, second)]

    waive(owner, roster, first, note="<b>Casualties</b>")
    assert notes() == ["<b>Casualties</b>", ""]
    assert "&lt;b&gt;Casualties" in owner.get(at("edit", roster)).text
    waive(owner, roster, second, note="Likewise")
    assert notes() == ["<b>Casualties</b>", "Likewise"]
    waive(owner, roster, first, withdraw="yes")
    assert notes() == ["", "Likewise"]
    set_amount(roster, second.subject, "Trooper", 2)
    assert "Likewise" not in page(owner, roster)
    assert waive(owner, roster, second, note="Late").status_code == 409


def test_the_limit_is_judged_once_on_the_whole_army(owner):
    roster = start(owner, limit=50)
    squad = add_unit(roster, "Line Squad")
    assert [each.code for each in problems(roster)] == ["points-limit"]
    reprice(roster, squad, 40)
    assert problems(roster) == []
    services.add_units(roster=roster, units=[UnitFields("Scouts", points=Decimal(11))])
    (message,) = said(roster)
    assert "51 points, 1 over the limit of 50" in message
    assert fresh(roster).points == 51
    for name in ("edit", "stats"):
        shown = page(owner, roster, name)
        assert re.search(r"Scouts</bdi>.{0,200}>Typed<", shown, re.DOTALL)
        assert "Repriced" in shown


def test_a_quarter_of_the_limit_passes_and_a_point_more_does_not(owner):
    roster = start(owner, limit=3000)
    add_chart(roster, "Lord of War Detachment")
    fortress = add_unit(roster, "Land Fortress", to="Lord of War Detachment")
    reprice(roster, fortress, 750)
    assert said(roster) == []
    reprice(roster, fortress, 751)
    (message,) = said(roster)
    assert "cost 751 points, but together they may take 25% of the limit, which is 750" in message
    set_details(owner, roster, points_limit=3004)
    assert said(roster) == []


def test_faction_and_allegiance_follow_the_tree(owner, roster):
    assert 'name="allegiance"' not in page(owner, roster, "details")
    set_details(owner, roster, name="Renamed", faction="Other", allegiance="Traitor")
    army = fresh(roster).army
    assert (army.name, army.allegiance) == ("Renamed", "Loyalist") and "Lantern" in army.faction
    with editing(roster) as edit:
        edits.remove(named(edit.build, "Loyalist"))
        edit.change = "Turned"
    take(roster, "Allegiance", "Traitor")
    assert fresh(roster).army.allegiance == "Traitor"


def test_copies_and_restores_bring_their_own_problems(roster):
    first = roster.current
    add_unit(roster, "Gun Team")
    copy = services.duplicate_roster(roster=roster)
    services.restore_revision(roster=roster, revision=first)
    assert said(roster) == [] and len(said(copy)) == 1


def test_a_unit_of_the_tree_is_not_copied_or_removed_beside_it(roster):
    squad = add_unit(roster, "Line Squad")
    with pytest.raises(Refused):
        services.copy_unit(roster=roster, unit_id=squad)
    with pytest.raises(Refused):
        services.set_removed(roster=roster, unit_id=squad, removed=True)
    assert len(fresh(roster).army.units) == 1


def test_a_repair_is_told_until_the_next_edit(owner, roster):
    add_unit(roster, "Line Squad")
    take(roster, "Line Squad", "Close-quarters kit")
    assert "the army data removed Sidearm from Trooper" in page(owner, roster)
    add_unit(roster, "Captain")
    assert "the army data removed" not in page(owner, roster)


@pytest.fixture
def lose_data(monkeypatch):
    def load(digest):
        raise DataUnavailable("This set of army data is missing.")

    def lose():
        monkeypatch.setattr("rosters.armydata.library._loaded", {})
        monkeypatch.setattr("rosters.armydata.library._load", load)
        monkeypatch.setattr(contents, "_kept", {})

    return lose


def test_a_battle_shows_breaches_and_waivers_with_no_army_data(owner, roster, lose_data):
    add_unit(roster, "Gun Team")
    waive(owner, roster, problems(roster)[0], note="Agreed at the club")
    lose_data()
    shown = text_of(open_battle(owner, roster=roster.public_id).get("armies"))
    assert "has no Support slot for Gun Team" in shown
    assert "Waived on the roster: “Agreed at the club”" in shown


def test_without_its_data_a_roster_is_read_but_not_changed(owner, roster, lose_data):
    add_unit(roster, "Gun Team")
    lose_data()
    shown = page(owner, roster)
    assert "army data is missing" in shown and "no Support slot for Gun Team" in shown
    assert "Gun Team" in page(owner, roster, "stats")
    assert owner.get(at("sheet", roster)).status_code < 400
    assert owner.get(at("export", roster)).status_code == 200
    refused = set_details(owner, roster, points_limit=10)
    assert refused.status_code == 422 and "army data is missing" in refused.text
    assert fresh(roster).points_limit == 1500
    assert services.duplicate_roster(roster=roster).army.points == roster.points
