"""Editing units and details, and waiving problems."""

import re

import pytest
from django.urls import reverse

from tests.rosters.conftest import fresh, open_unit, set_details, unit_named, url, values_of

MARKUP = '<script>alert("x")</script>'


def act(client, roster, unit_id, action):
    return client.post(url("unit-action", roster, unit_id), {"action": action}, follow=True)


def test_a_typed_army_has_every_field(owner):
    details = {"name": "Typed", "points_limit": 500, "faction": "Watch", "allegiance": "Traitor"}
    owner.post(reverse("rosters:new"), details)
    roster = owner.player.rosters.get()
    typed = {
        "name": "Breakers",
        "role": "heavy assault",
        "points": "212.5",
        "models": 3,
        "wounds": 2,
    }
    typed |= {"type_line": "Infantry (Heavy, Antigrav)", "bulky": 2, "line": 1}
    owner.post(
        url("add-unit", roster), {**typed, "keywords": "Blast, ,Deep Strike", "notes": "a\r\nb"}
    )

    army = fresh(roster).army
    (unit,) = army.units
    assert (army.points, army.points_limit, army.allegiance) == (212.5, 500, "Traitor")
    assert (unit.role, unit.wounds, unit.bulky, unit.line) == ("Heavy Assault", (2, 2, 2), 2, 1)
    assert (unit.types, unit.sub_types) == (("Infantry",), ("Heavy", "Antigrav"))
    assert (unit.keywords, unit.notes, unit.origin) == (("Blast", "Deep Strike"), "a\nb", "typed")


@pytest.mark.parametrize(
    "wrong",
    [{"points": "NaN"}, {"points": "1e99"}, {"points": -1}, {"models": 10**9}, {"name": "\0 "}],
)
def test_a_wrong_field_keeps_the_others(owner, roster, wrong):
    sent = {"name": "Scouts", "points": 5, "notes": "keep me", **wrong}
    page = owner.post(url("add-unit", roster), sent)
    assert page.status_code == 422 and "keep me" in page.text
    assert fresh(roster).unit_count == 3


def test_a_new_price_is_marked_wherever_it_shows_and_the_totals_agree(owner, roster):
    open_unit(owner, roster, "Captain")(points=90, name="Ørn")

    unit = unit_named(roster, "Ørn")
    assert (unit.listed_points, unit.listed_name, unit.wounds) == (100, "Captain", (3,))
    for address in (url("edit", roster), url("stats", roster), reverse("rosters:list"), "/"):
        page = owner.get(address).text
        assert "Repriced" in page and "325 points" in page


def test_the_files_values_can_be_taken_back(owner, roster):
    before = unit_named(roster, "Line Squad")
    open_unit(owner, roster, "Line Squad")(points=90, name="Old Guard", models=12)
    assert unit_named(roster, "Old Guard").wounds == (2, *[1] * 11)

    address = url("unit", roster, before.id)
    owner.post(address, values_of(owner.get(f"{address}?as-listed").context["form"]))

    assert unit_named(roster, "Line Squad") == before
    assert not fresh(roster).repriced


def test_saving_an_untouched_unit_writes_nothing(owner, roster):
    for unit in roster.army.units:
        assert open_unit(owner, roster, unit.name)().status_code == 302
    assert roster.revisions.count() == 1


def test_a_unit_can_move_to_another_detachment(owner, roster):
    open_unit(owner, roster, "Carrier")(detachment="Motor Pool")
    last = fresh(roster).army.detachments[-1]
    assert (last.name, [unit.name for unit in last.units]) == ("Motor Pool", ["Carrier"])


def test_a_removed_unit_can_be_put_back(owner, roster):
    unit = unit_named(roster, "Carrier")
    assert "Put back" in act(owner, roster, unit.id, "remove").text
    assert fresh(roster).points == 225
    act(owner, roster, unit.id, "put-back")
    assert unit_named(roster, "Carrier") == unit


def test_a_copy_has_the_same_stats_and_price_but_its_own_id(owner, roster):
    open_unit(owner, roster, "Captain")(points=90)
    act(owner, roster, unit_named(roster, "Captain").id, "copy")
    first, copy = (unit for unit in fresh(roster).army.units if unit.name == "Captain")
    assert (copy.selection, copy.points, copy.listed_points) == (first.selection, 90, 100)
    assert copy.id != first.id


def test_two_browsers_edit_different_things_and_lose_nothing(owner, roster):
    phone, laptop = open_unit(owner, roster, "Captain"), open_unit(owner, roster, "Carrier")
    set_details(owner, roster, name="Both")
    phone(points=1)
    laptop(points=2)
    assert (fresh(roster).name, fresh(roster).points) == ("Both", 128)


def test_a_stale_unit_keeps_what_was_typed_and_can_be_sent_again(owner, roster):
    phone, laptop = open_unit(owner, roster, "Captain"), open_unit(owner, roster, "Captain")
    phone(points=77)

    conflict = laptop(notes="Carries the key")

    assert conflict.status_code == 409
    assert "points “77”" in conflict.text and "Carries the key" in conflict.text
    assert unit_named(roster, "Captain").notes == ""
    laptop(**values_of(conflict.context["form"]))
    assert unit_named(roster, "Captain").notes == "Carries the key"


def test_stale_details_keep_what_was_typed(owner, roster):
    version = owner.get(url("details", roster)).context["form"]["version"].value()
    set_details(owner, roster, points_limit=500)
    conflict = set_details(owner, roster, name="Mine", version=version)
    assert conflict.status_code == 409 and 'value="Mine"' in conflict.text
    assert fresh(roster).name == "Gate Watch"


def test_an_edit_to_a_unit_that_has_gone_is_offered_as_a_new_unit(owner, roster):
    owner.post(url("add-unit", roster), {"name": "Scouts", "points": 5})
    save = open_unit(owner, roster, "Scouts")
    owner.post(url("revision", roster, 1))

    conflict = save(notes="keep me")

    assert conflict.status_code == 409 and "keep me" in conflict.text
    assert f'action="{url("add-unit", roster)}"' in conflict.text


def test_a_double_tap_adds_one_unit(owner, roster):
    for _ in range(2):
        owner.post(url("add-unit", roster), {"name": "Scouts", "points": 5, "write_key": "k"})
    assert fresh(roster).unit_count == 4


def test_htmx_gets_the_editor_alone_with_its_total(owner, roster):
    part = owner.get(url("edit", roster), headers={"HX-Request": "true"}).text
    assert "<html" not in part and '<span class="figure">335</span>' in part


def test_a_problem_is_waived_with_a_note_until_its_figures_change(owner, roster):
    def problem():
        page = owner.get(url("edit", roster)).text
        note = re.search(r"Your note:</strong> <bdi>(.*?)</bdi>", page)
        version = re.search(r'name="version" value="(\w+)"', page)[1]
        return {"version": version, "note": note[1] if note else ""}

    def waive(version, **more):
        return owner.post(url("waive", roster), {"version": version, **more})

    set_details(owner, roster, points_limit=330)
    version = problem()["version"]
    assert waive(version, note=" ").status_code == 422
    waive(version, note="Agreed")
    assert problem()["note"] == "Agreed"
    waive(version, withdraw="yes")
    assert problem()["note"] == ""

    waive(version, note="Agreed")
    open_unit(owner, roster, "Captain")(points=500)
    assert problem()["note"] == ""
    late = waive(version, note="Too late")
    assert late.status_code == 409 and "Too late" in late.text


def test_users_text_stays_text(owner, roster):
    set_details(owner, roster, name=MARKUP, faction=MARKUP, allegiance=MARKUP)
    fields = ("name", "role", "type_line", "keywords", "notes", "detachment")
    open_unit(owner, roster, "Captain")(**dict.fromkeys(fields, MARKUP))
    pages = [url(name, roster) for name in ("edit", "stats", "details", "history", "file")]
    for address in [*pages, url("unit", roster, unit_named(roster, MARKUP).id), "/rosters/", "/"]:
        text = owner.get(address).text
        assert "<script>alert" not in text and "&lt;script&gt;alert" in text
