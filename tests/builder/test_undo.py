"""Undo and redo, and the saved state that they and every page rest on."""

import re
from contextlib import suppress
from decimal import Decimal

import pytest
from django.db import transaction
from django.urls import reverse

from hivewar_site.writes import Refused
from rosters import contents, services
from rosters.armydata.library import example_set
from rosters.builder.services import editing
from rosters.engine import edits
from rosters.models import Revision
from rosters.services import revisions
from rosters.source.document import Details, Source, UnitFields
from rosters.source.resolve import resolve
from rosters.source.stored import SOURCES, Codec
from tests.builder.conftest import add_unit, draft, fresh, named, url


def page(client, roster):
    return client.get(roster.get_absolute_url()).text


def open_steps(client, roster):
    """The buttons as a browser has them now, to press later."""
    stamp = re.search(r'name="stamp" value="([^"]+)"', page(client, roster))[1]
    address = reverse("rosters:step", args=[roster.public_id])
    return lambda direction, **more: client.post(
        address, {"direction": direction, "stamp": stamp, **more}
    )


def press(client, roster, direction, **more):
    return open_steps(client, roster)(direction, **more)


def names(roster):
    return sorted(unit.name for unit in fresh(roster).army.units)


def type_unit(roster, name):
    services.add_units(roster=roster, units=[UnitFields(name, points=Decimal(10))])


def test_edits_are_undone_and_redone_in_order_and_named(owner, roster):
    states = [fresh(roster).army]
    add_unit(roster, "Line Squad")
    states.append(fresh(roster).army)
    type_unit(roster, "Scouts")
    states.append(fresh(roster).army)
    assert 'title="Undo: Added Scouts"' in page(owner, roster)

    for state in states[1::-1]:
        contents.forget(fresh(roster).current.stamp)
        press(owner, roster, "undo")
        assert (fresh(roster).army, fresh(roster).points) == (state, state.points)
    assert 'title="Redo: Added Line Squad"' in page(owner, roster)
    assert press(owner, roster, "undo").status_code == 422
    for state in states[1:]:
        press(owner, roster, "redo")
        assert fresh(roster).army == state
    assert press(owner, roster, "redo").status_code == 422


def test_a_new_edit_ends_the_redo(owner, roster):
    add_unit(roster, "Line Squad")
    press(owner, roster, "undo")
    add_unit(roster, "Captain")
    assert press(owner, roster, "redo").status_code == 422
    assert names(roster) == ["Captain"]


def test_an_undo_never_takes_another_browsers_edit(owner, roster):
    add_unit(roster, "Line Squad")
    on_the_phone = open_steps(owner, roster)
    add_unit(roster, "Captain")
    late = on_the_phone("undo")
    assert late.status_code == 409 and "nothing was undone" in late.text
    assert names(roster) == ["Captain", "Line Squad"]


def test_a_double_tap_undoes_once(owner, roster):
    add_unit(roster, "Line Squad")
    add_unit(roster, "Captain")
    tap = open_steps(owner, roster)
    assert [tap("undo", write_key="k").status_code for _ in range(2)] == [302, 302]
    assert names(roster) == ["Line Squad"]
    assert press(owner, roster, "sideways").status_code == 422


def test_the_open_unit_stays_open_while_it_exists(owner, roster):
    squad = add_unit(roster, "Line Squad")
    add_unit(roster, "Captain")
    assert press(owner, roster, "undo", chosen=squad).url == url("line", roster, squad)
    assert press(owner, roster, "undo", chosen=squad).url == roster.get_absolute_url()


def test_a_typed_roster_and_a_restore_are_undone_too(owner):
    roster = services.create_roster(owner=owner.player, source=Source(Details("Typed")))
    first = roster.current
    type_unit(roster, "Scouts")
    services.restore_revision(roster=roster, revision=first)
    press(owner, roster, "undo")
    assert names(roster) == ["Scouts"]
    assert fresh(roster).current.changes == ["Undid: Restored version 1"]


@pytest.mark.parametrize(("limit", "value", "kept"), [("MOST_STEPS", 6, 6), ("STEP_BYTES", 1, 5)])
def test_only_the_newest_steps_are_kept(roster, monkeypatch, limit, value, kept):
    monkeypatch.setattr(revisions, limit, value)
    for number in range(8):
        type_unit(roster, str(number))
    changes = [step.change for step in roster.steps.all()]
    assert changes == [f"Added {number}" for number in range(8 - kept, 8)]


def test_a_save_that_is_rolled_back_is_never_shown(roster):
    add_unit(roster, "Line Squad")
    with suppress(Refused), transaction.atomic():
        add_unit(roster, "Captain")
        raise Refused("Something later failed.")
    assert names(roster) == ["Line Squad"]
    assert [each.entry.name for each in draft(roster).build.forces[0].forces[0].selections] == [
        "Line Squad"
    ]
    assert roster.steps.count() == 1


def test_another_processs_save_is_seen(roster):
    add_unit(roster, "Line Squad")
    seen = fresh(roster).current
    held = seen.contents
    add_unit(roster, "Captain")
    # This process is left as if it had taken no part in that save.
    contents.forget(roster.current.stamp)
    contents.keep(seen.stamp, held)
    assert names(roster) == ["Captain", "Line Squad"]
    assert named(draft(roster).build, "Captain")


def test_the_stored_army_is_what_its_source_gives_afresh(roster):
    add_unit(roster, "Line Squad")
    add_unit(roster, "Captain")
    with editing(roster) as edit:
        edits.set_amount(named(edit.build, "Trooper"), 12)
        edit.change = "Changed Line Squad"
    held = roster.army
    contents.forget(roster.current.stamp)
    stored = fresh(roster).current
    assert stored.army == held == resolve(stored.source)
    assert {each.data_set for each in Revision.objects.all()} == {example_set()}


def test_a_document_of_another_format_is_not_guessed_at():
    with pytest.raises(ValueError, match="99"):
        SOURCES.unpack(Codec(Source, 99).pack(Source(Details("Later"))))
