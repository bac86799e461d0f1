from functools import partial

import pytest
from django.db import connection
from django.urls import reverse

from rosters.armydata import services, store
from rosters.armydata.models import DataSet
from rosters.builder.binding.imports import import_roster
from rosters.files.army_data import root_of
from rosters.models import Roster
from rosters.services.revisions import contents_for
from tests.accounts.helpers import make_admin
from tests.builder import conftest as builder
from tests.builder.other_sets import edited_set
from tests.concurrency.racing import another_tab, race, statuses
from tests.rosters.conftest import fresh, open_unit, unit_named, url, values_of


@pytest.fixture
def roster(owner):
    data = b"Line Squad - 120\nGun Tank - 200\n"
    return import_roster(owner=owner.player, filename="list.txt", data=data)


def new_set():
    return edited_set(lambda documents: root_of(documents[0]).update(revision="99"))


@pytest.fixture
def data_set():
    return new_set()


@pytest.fixture
def start(owner, data_set):
    address = reverse("rosters:new")
    form = values_of(owner.get(address, {"game": data_set.digest}).context["form"])
    return partial(owner.post, address, form | {"game": data_set.digest})


@pytest.fixture
def remove(data_set):
    return partial(make_admin().post, reverse("armydata:remove", args=[data_set.digest]))


def test_edits_of_two_units_are_both_kept(owner, roster):
    squad = open_unit(owner, roster, "Line Squad")
    tank = open_unit(another_tab(owner), roster, "Gun Tank")
    assert statuses(partial(squad, points=130), partial(tank, points=210)) == (302, 302)
    assert fresh(roster).points == fresh(roster).army.points == 340
    assert roster.steps.count() == 2


def test_the_second_edit_of_one_unit_is_shown_the_first(owner, roster):
    here, there = (open_unit(tab, roster, "Gun Tank") for tab in (owner, another_tab(owner)))
    assert statuses(partial(here, points=210), partial(there, points=220)) == (302, 409)
    assert unit_named(roster, "Gun Tank").points == 210


def arranging(client, built, line_id, action, **fields):
    form = {"line": line_id, "action": action, "write_key": f"{action}-{line_id}", **fields}
    return partial(another_tab(client).post, builder.url("arrange", built), form)


def test_builder_edits_worked_out_from_one_revision_are_each_judged_by_the_last(owner):
    built = builder.start(owner)
    squad, captain = (builder.add_unit(built, name) for name in ("Line Squad", "Captain"))
    rename = arranging(owner, built, squad, "rename", custom_name="Flint")
    assert statuses(rename, arranging(owner, built, captain, "copy")) == (302, 302)
    assert sorted(each.name for each in fresh(built).army.units) == ["Captain", "Captain", "Flint"]

    remove, copy = (arranging(owner, built, squad, action) for action in ("remove", "copy"))
    assert statuses(remove, copy) == (302, 409)
    # A repeat is answered as the first was, though its unit has gone.
    assert remove().status_code == 302
    twins = (arranging(owner, built, captain, "copy", write_key="twice") for _ in range(2))
    first, second = race(*twins)
    assert first["Location"] == second["Location"]
    assert [each.name for each in fresh(built).army.units] == ["Captain"] * 3


def test_a_builder_edit_is_evaluated_before_its_transaction(owner, monkeypatch):
    built = builder.start(owner)
    squad, in_transaction = builder.add_unit(built, "Line Squad"), []

    def noting(*args):
        in_transaction.append(connection.in_atomic_block)
        return contents_for(*args)

    monkeypatch.setattr("rosters.builder.services.contents_for", noting)
    assert arranging(owner, built, squad, "copy")().status_code == 302
    assert in_transaction == [False]


def test_two_taps_on_undo_take_one_step(owner, roster):
    for points in (210, 220):
        open_unit(owner, roster, "Gun Tank")(points=points)
    form = {"direction": "undo", "stamp": fresh(roster).current.stamp}
    race(*(partial(tab.post, url("step", roster), form) for tab in (owner, another_tab(owner))))
    assert unit_named(roster, "Gun Tank").points == 210


def test_a_new_roster_and_the_removal_of_its_army_data_do_not_both_happen(data_set, start, remove):
    # PostgreSQL checks the roster's key only at the commit, so there the removal wins.
    assert sorted(statuses(start, remove)) == [302, 422]
    assert Roster.objects.exists() == DataSet.objects.filter(pk=data_set.pk).exists()
    assert all(store.read(each.current.data_set.digest) for each in Roster.objects.all())


def test_no_roster_is_started_on_army_data_that_is_being_removed(start, remove):
    assert statuses(remove, start) == (302, 422)
    assert not Roster.objects.exists()


def test_army_data_that_is_installed_again_keeps_its_content(data_set):
    DataSet.objects.filter(pk=data_set.pk).delete()
    # A removal deletes the content after its own commit.
    race(new_set, partial(services._discard, data_set.digest))
    assert store.read(data_set.digest)
