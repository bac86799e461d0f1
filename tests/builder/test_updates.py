"""A roster moves between sets of army data, only as previewed, and loses nothing on the way."""

import copy

import pytest
from django.urls import reverse

from rosters import services
from rosters.armydata.library import example_set
from rosters.builder.services import editing
from rosters.engine import edits
from rosters.source.document import UnitFields
from tests.battles.tabletop import open_battle
from tests.builder.conftest import add_detachment, add_unit, fresh, line, named
from tests.builder.other_sets import (
    changed,
    costing,
    edited_set,
    holder_of,
    lines_of,
    move,
    move_url,
    repriced,
    version_in,
    without,
)

GUN_LINE = "Auxiliary - Gun Line"


@pytest.fixture
def army(roster):
    add_unit(roster, "Captain")
    add_unit(roster, "Line Squad")
    add_detachment(roster, GUN_LINE)
    add_unit(roster, "Gun Team", to=GUN_LINE)
    return fresh(roster)


def test_a_roster_stays_on_its_set_and_says_which(owner, army):
    points, newer = army.points, edited_set(repriced("trooper", 50))

    page = owner.get(army.get_absolute_url())
    owner.get(move_url(army, newer))

    assert example_set().label in page.text
    assert move_url(army, newer) in page.text
    assert (fresh(army).points, fresh(army).current.source.data_set) == (
        points,
        example_set().digest,
    )


def test_new_prices_are_previewed_by_unit_and_then_saved(owner, army):
    trooper, points = line(army, "Trooper"), army.points
    rise = trooper.number * (200 - trooper.costs["points"])

    seen = move(owner, army, edited_set(repriced("trooper", 200)))

    assert [(each.after.name, each.difference) for each in seen.comparison.units] == [
        ("Line Squad", rise)
    ]
    assert [each.code for each in seen.new_problems] == ["points-limit"]
    assert army.points == points + rise
    assert [each.code for each in move(owner, army, example_set()).mended_problems] == [
        "points-limit"
    ]


def test_a_renamed_entry_is_the_same_unit(owner, army):
    unit = next(each for each in army.army.units if each.name == "Line Squad")

    seen = move(owner, army, edited_set(changed("line-squad", name="Rifle Squad")))

    assert not seen.lost
    assert next(each for each in army.army.units if each.id == unit.id).name == "Rifle Squad"


@pytest.mark.parametrize(
    ("gone", "name"),
    [
        ("trooper", "Trooper"),
        ("line-squad", "Line Squad"),
        ("aux-support", GUN_LINE),
        ("lantern-guard", "Crusade Force Organization Chart"),
    ],
)
def test_what_a_set_lacks_is_kept_and_comes_back_to_life(owner, army, gone, name):
    start, units = army.current.source, army.army.units

    seen = move(owner, army, edited_set(without(gone)))

    assert [each.name for each in seen.lost] == [name]
    assert lines_of(army.current.source) == lines_of(start)
    assert {each.id: (each.points, each.wounds) for each in army.army.units} == {
        each.id: (each.points, each.wounds) for each in units
    }
    assert "data-lost" in [each.code for each in army.current.source.problems]
    assert name in army.current.source.report[0].message
    assert owner.get(army.get_absolute_url()).status_code == 200

    assert [each.name for each in move(owner, army, example_set()).revived] == [name]
    assert army.current.source == start


def test_a_line_matched_by_its_fallback_finds_its_own_link_again(owner, army):
    def second_link(documents):
        links, link = holder_of(documents, "captain-smoke-pots")
        links.append({**copy.deepcopy(link), "id": "dear-smoke-pots", "costs": costing(40)})

    both, one = edited_set(second_link), edited_set(second_link, without("captain-smoke-pots"))
    with editing(army) as edit:
        holder = next(
            each for each in edit.build.walk() if each.menu.named_by("captain-smoke-pots")
        )
        edits.add(holder, holder.menu.named_by("captain-smoke-pots")[0])
        edit.change = "Took smoke pots"
    move(owner, army, both)
    start = army.current.source

    seen = move(owner, army, one)
    add_unit(army, "Carrier")
    with editing(army) as edit:
        edits.remove(named(edit.build, "Carrier"))
        edit.change = "Removed the carrier"
    move(owner, army, both)

    assert not seen.lost
    assert seen.comparison.difference > 0
    assert army.current.source == start


def test_a_typed_unit_follows_its_renamed_detachment(owner, army):
    services.add_units(roster=army, units=[UnitFields("Conversion", detachment=GUN_LINE)])

    move(owner, army, edited_set(changed("aux-support", name="Battery")))

    battery = next(each for each in army.army.all_detachments() if each.name == "Battery")
    assert [unit.name for unit in battery.units] == ["Gun Team", "Conversion"]


def test_an_update_has_its_own_entry_and_can_be_taken_back_at_once(owner, army):
    before = army.current
    move(owner, army, edited_set(repriced("trooper", 50)))
    way_back = reverse("rosters:revision", args=[army.public_id, before.number])

    assert (army.current.number, army.current.kind) == (before.number + 1, "updated")
    assert f'action="{way_back}"' in owner.get(army.get_absolute_url()).text
    owner.post(way_back)
    assert fresh(army).current.source == before.source


def test_going_back_after_further_edits_keeps_them(owner, army):
    points = army.points
    move(owner, army, edited_set(repriced("trooper", 50)))
    updated = army.current.number
    carrier = add_unit(army, "Carrier")

    sets = owner.get(reverse("rosters:data", args=[army.public_id]))
    assert move_url(army, example_set()) in sets.text
    move(owner, army, example_set())

    assert army.current.number == updated + 2
    assert army.points == points + next(u.points for u in army.army.units if u.id == carrier)


def test_a_battle_keeps_its_army(owner, army):
    seat, taken = open_battle(owner, roster=army.public_id), army.army

    move(owner, army, edited_set(repriced("trooper", 50)))

    assert seat.side.army == taken != army.army


def test_a_preview_of_an_earlier_state_is_stale(owner, army):
    newer = edited_set(repriced("trooper", 50))
    version = version_in(owner.get(move_url(army, newer)))
    add_unit(army, "Line Squad")

    page = owner.post(move_url(army, newer), {"version": version})

    assert page.status_code == 409
    assert fresh(army).current.source.data_set == example_set().digest
    assert owner.post(move_url(army, newer), {"version": version_in(page)}).status_code == 302


def test_only_the_owner_moves_a_roster_and_only_within_its_game(owner, stranger, army):
    newer = edited_set(repriced("trooper", 50))
    other = edited_set(lambda documents: documents[0]["gameSystem"].update(id="another-game"))
    version = version_in(owner.get(move_url(army, newer)))

    assert stranger.post(move_url(army, newer), {"version": version}).status_code == 404
    assert stranger.get(reverse("rosters:data", args=[army.public_id])).status_code == 404
    assert stranger.post(reverse("rosters:data-limit", args=[army.public_id])).status_code == 404
    assert owner.get(move_url(army, other)).status_code == 404
    services.set_archived(roster=army, archived=True)
    assert owner.post(move_url(army, newer), {"version": version}).status_code == 422
    assert fresh(army).current.source.data_set == example_set().digest
