"""Importing, importing again, and pasting."""

import pytest
from django.urls import reverse

from hivewar_site.writes import Refused
from rosters.builder.binding.imports import import_roster
from tests.rosters.conftest import fresh, open_unit, set_details, unit_named, url, values_of
from tests.rosters.samples import captain, carrier, small_rosz, squad, unit, upload

IMPORT, PASTE = reverse("rosters:import"), reverse("rosters:paste")


def import_again(client, roster, data):
    return client.post(url("file", roster), {"file": upload(data, "second.rosz")}, follow=True)


def preview(client, address, text):
    """What the preview's form would send, untouched."""
    shown = client.post(address, {"text": text}).context
    rows = shown["rows"]
    return {**values_of(rows.management_form, *rows, shown["details"]), "text": text, "save": "1"}


def test_an_import_says_that_the_totals_agree(owner):
    page = owner.post(IMPORT, {"file": upload()}, follow=True)
    assert "3 units, 335 points. That matches the file" in page.text


def test_an_import_shows_its_report(owner):
    page = owner.post(IMPORT, {"file": upload(small_rosz(total=400))}, follow=True)
    assert "its own total as 400" in page.text
    assert "That matches" not in page.text


def test_a_double_tap_imports_once(owner):
    for _ in range(2):
        owner.post(IMPORT, {"file": upload(), "write_key": "once"})
    assert owner.player.rosters.count() == 1


def test_the_service_refuses_with_the_cause(owner):
    with pytest.raises(Refused, match="a PDF"):
        import_roster(owner=owner.player, filename="list.rosz", data=b"%PDF-1.7")


def test_the_original_comes_back_byte_for_byte_after_an_edit(owner):
    owner.post(IMPORT, {"file": upload(name="守衛.ROSZ")})
    roster = owner.player.rosters.get()
    open_unit(owner, roster, "Captain")(points=1)

    response = owner.get(url("original", roster))

    assert response.getvalue() == small_rosz()
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%E5%AE%88%E8%A1%9B.ROSZ"


def test_importing_again_keeps_ids_and_the_players_own_work(owner, roster):
    before = {name: unit_named(roster, name).id for name in ("Captain", "Line Squad")}
    open_unit(owner, roster, "Captain")(points=90)
    open_unit(owner, roster, "Line Squad")(name="Old Guard")
    owner.post(url("add-unit", roster), {"name": "Scouts", "points": 50})
    owner.post(url("unit-action", roster, unit_named(roster, "Carrier").id), {"action": "copy"})
    set_details(owner, roster, points_limit=1000)

    newer = small_rosz(unit("Tank", "Armour", 200), squad(4), captain(105), name="Second Watch")
    page = import_again(owner, roster, newer)

    army = fresh(roster).army
    assert [(u.name, u.points, u.listed_points, u.models) for u in army.units] == [
        ("Tank", 200, None, 1),
        ("Old Guard", 75, None, 5),
        ("Captain", 90, 105, 1),
        ("Carrier", 110, None, 1),
        ("Scouts", 50, None, 1),
    ]
    assert [army.units[2].id, army.units[1].id] == list(before.values())
    assert (army.name, army.points_limit) == ("Second Watch", 1000)
    assert "New in this file: Tank" in page.text and "gone from the roster: Carrier" in page.text
    assert owner.get(url("original", roster)).getvalue() == newer


def test_units_of_one_name_are_told_apart_by_what_they_hold(owner):
    roster = import_roster(owner=owner.player, filename="", data=small_rosz(squad(4), squad(9)))
    small, large = (each.id for each in roster.army.units)
    import_again(owner, roster, small_rosz(squad(9), squad(5), carrier()))
    assert [each.id for each in fresh(roster).army.units[:2]] == [large, small]


def test_a_removed_unit_stays_removed_and_the_report_says_so(owner, roster):
    owner.post(url("unit-action", roster, unit_named(roster, "Carrier").id), {"action": "remove"})
    assert "still removed here: Carrier" in import_again(owner, roster, small_rosz()).text
    assert fresh(roster).points == 225


@pytest.mark.parametrize(
    ("data", "cause"), [(small_rosz(game_id="x"), "another game"), (small_rosz()[:99], "cut off")]
)
def test_a_refused_update_changes_nothing(owner, roster, data, cause):
    response = import_again(owner, roster, data)
    assert response.status_code == 422 and cause in response.text
    assert roster.revisions.count() == 1


def test_a_preview_lists_odd_lines_and_saves_nothing(owner):
    page = owner.post(PASTE, {"text": "Squad - 120\nand a <b>tank</b>\nTotal: 300"})
    assert "Line 2: <bdi>and a &lt;b&gt;tank" in page.text and "own total as 300" in page.text
    assert not owner.player.rosters.exists()


def test_a_preview_is_saved_as_corrected(owner):
    sent = preview(owner, PASTE, "Raid\nSquad - 120\nSnacks - 10\n5x Scouts (70 pts)\na tank\nhm")
    sent |= {"form-0-role": "troops", "form-1-DELETE": "on", "form-1-points": ""}
    owner.post(PASTE, {**sent, "form-3-name": "Tank", "form-3-points": "200"})

    army = owner.player.rosters.get().army
    assert army.name == "Raid"
    assert [(u.name, u.role, u.points, u.models) for u in army.units] == [
        ("Squad", "Troops", 120, 1),
        ("Scouts", "", 70, 5),
        ("Tank", "", 200, 1),
    ]


def test_a_wrong_preview_keeps_what_was_typed(owner):
    sent = preview(owner, PASTE, "Squad - 120")
    page = owner.post(PASTE, {**sent, "form-0-name": "Old Guard", "form-0-points": "NaN"})
    assert page.status_code == 422 and 'value="Old Guard"' in page.text
    assert not owner.player.rosters.exists()


def test_pasting_adds_to_an_imported_roster(owner, roster):
    address = url("paste-into", roster)
    owner.post(address, preview(owner, address, "Scouts - 65"))
    assert fresh(roster).points == 400


@pytest.mark.parametrize(("text", "cause"), [("hello", "No unit"), ("A - 1\n" * 201, "up to 200")])
def test_a_paste_that_cannot_be_used_is_kept_with_the_cause(owner, text, cause):
    page = owner.post(PASTE, {"text": text})
    assert page.status_code == 422 and cause in page.text and text in page.text
