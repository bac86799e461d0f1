"""Exports: the files, the text, and the pages that offer them."""

import io
import json
import re
import zipfile
from dataclasses import replace
from decimal import Decimal
from html import unescape
from random import Random
from xml.etree import ElementTree

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rosters.builder.binding.imports import import_roster
from rosters.files import read_army, read_source
from rosters.files.export import as_saved, write_json, write_markdown, write_ros, write_text
from rosters.source import edits
from rosters.source.document import Details, Source, UnitFields
from rosters.source.importing import updated_source
from rosters.source.resolve import entries, resolve
from rulesdata.army import Army, Detachment, Unit
from tests.rosters import samples
from tests.rosters.conftest import fresh, open_unit, url
from tests.rosters.round_trip import assert_survives, assert_text_survives, edited, without_ids

KINDS = ("rosz", "ros", "json", "txt", "md")
NS = "{http://www.battlescribe.net/schema/rosterSchema}"


def imported(*units, **options):
    return read_source(samples.small_rosz(*units, **options))


def changed(source, unit_name, **fields):
    entry = next(each for each in entries(source).values() if each.unit.name == unit_name)
    return edits.with_unit(source, entry, replace(entry.fields, **fields))


@pytest.fixture
def worked_on():
    """The sample, with a unit renamed and repriced, one copied, one removed and one typed."""
    source = changed(imported(), "Line Squad", name="First", points=Decimal(100), notes="Blue")
    captain, _, carrier = entries(source).values()
    source = edits.with_copy(source, captain, "c0c0c0c0c0c0")
    source = edits.with_removed(source, carrier.unit.id, removed=True)
    typed = UnitFields("Scouts", "Recon", Decimal("62.5"), 5, wounds=2, keywords=("Infiltrate",))
    details = replace(source.details, points_limit=500)
    return replace(source, typed=(("a1a1a1a1a1a1", typed),), details=details)


def test_another_app_finds_the_edits_in_the_formats_own_places(worked_on):
    root = ElementTree.fromstring(write_ros(as_saved(worked_on)))

    units = [
        (
            each.get("customName") or each.get("name"),
            sum(Decimal(cost.get("value")) for cost in each.iter(f"{NS}cost")),
            each.findtext(f"{NS}customNotes"),
        )
        for each in root.findall(f".//{NS}force/{NS}selections/*")
    ]
    assert units[1:] == [
        ("Captain", 100, None),
        ("First", 100, "Blue"),
        ("Captain", 100, None),
        ("Scouts", Decimal("62.5"), None),
    ]
    assert root.find(f"{NS}costs/{NS}cost").get("value") == "362.5"
    assert root.find(f"{NS}costLimits/{NS}costLimit").get("value") == "500"
    ids = [each.get("id") for tag in ("selection", "force") for each in root.iter(NS + tag)]
    assert all(ids) and len(set(ids)) == len(ids)


def test_json_has_numbers_and_booleans_where_new_recruit_has_them(worked_on):
    roster = json.loads(write_json(as_saved(worked_on)))["roster"]

    captain = roster["forces"][0]["forces"][0]["selections"][0]
    assert roster["battleScribeVersion"] == 2.03
    assert roster["costs"][0]["value"] == 362.5
    assert roster["forces"][0]["catalogueRevision"] == 3
    assert captain["categories"][1]["primary"] is True
    assert captain["selections"][0]["profiles"][0]["characteristics"][2]["$text"] == "3"
    assert "rules" not in captain


def test_an_unedited_roster_carries_nothing_of_ours():
    assert b"hiveWar" not in write_ros(as_saved(imported()))


def test_every_mark_names_its_format(worked_on):
    source = replace(worked_on, details=replace(worked_on.details, faction="My own"))
    root = ElementTree.fromstring(write_ros(as_saved(source)))
    marks = [json.loads(each.get("hiveWar")) for each in root.iter() if each.get("hiveWar")]
    # The roster's, the repriced unit's and the typed unit's.
    assert [mark["format"] for mark in marks] == [1, 1, 1]


@pytest.mark.parametrize("seed", range(40))
def test_any_run_of_edits_survives_export_and_import(seed):
    starts = (imported(limit=400), Source(Details("Typed")), read_source(b"Mine\n5x Mob - 50\n"))
    source = edited(starts[seed % 3], Random(seed), steps=12)

    assert_survives(source)
    assert_text_survives(resolve(source))


def test_a_roster_with_no_units_can_be_imported_again():
    army = read_army(write_ros(as_saved(Source(Details("Empty", points_limit=750)))))

    assert (army.name, army.points_limit, army.units) == ("Empty", 750, ())


def test_importing_an_export_over_its_own_roster_doubles_nothing(worked_on):
    again = updated_source(worked_on, read_source(write_ros(as_saved(worked_on))))

    assert resolve(again).units == resolve(worked_on).units


def test_importing_an_export_over_another_roster_brings_its_edits(worked_on):
    again = updated_source(imported(), read_source(write_ros(as_saved(worked_on))))

    assert without_ids(resolve(again)) == without_ids(resolve(worked_on))


@pytest.mark.parametrize(
    "mark", ["{", '{"typed":true,"fields":{"models":9999999}}', "[]", '{"format":2,"typed":true}']
)
def test_a_damaged_mark_is_reported_and_the_unit_kept(mark):
    source = imported(samples.unit("Mob", "Troops", 50, hiveWar=mark))

    assert [(unit.name, unit.points) for unit in resolve(source).units] == [("Mob", 50)]
    assert [problem.code for problem in source.report] == ["not-understood"]


def test_what_xml_cannot_spell_does_not_spoil_the_file():
    odd = {"two words": "x", "xmlns:a": "y", "customNotes": "one\r\ntwo", "group": "a\nb"}
    source = read_source(samples.as_json(samples.roster(samples.unit("Mob", "Troops", 5, **odd))))

    assert_survives(source)
    assert read_source(write_ros(as_saved(source))).file.units()[0].extra == {"group": "a\nb"}


def test_the_text_marks_what_the_player_typed_or_repriced(worked_on):
    assert write_text(resolve(worked_on)).splitlines() == [
        "Army: Gate Watch",
        "Faction: Watch",
        "Allegiance: Loyalist",
        "Total: 362.5 points",
        "Limit: 500 points",
        "",
        "── Chart ──",
        "  • Allegiance: Loyalist",
        "",
        "── Crusade Primary Detachment ──",
        "Captain · High Command · 100 pts",
        "10× First · Troops · 100 pts (Line Squad; repriced from 125)",
        "  • Sergeant: Maul",
        "  • 9× Trooper: Rivet gun",
        "  • Blue",
        "Captain · High Command · 100 pts",
        "",
        "── Added units ──",
        "5× Scouts · Recon · 62.5 pts (typed)",
        "  • Keywords: Infiltrate",
    ]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("**a** _b_ `c` ~~d~~ ||e||", r"\*\*a\*\* \_b\_ \`c\` \~\~d\~\~ \|\|e\|\|"),
        ("![a](b) <i> &lt;", r"!\[a\](b) \<i\> \&lt;"),
        ("@everyone https://a.test www.a.test", r"\@everyone https\://a.test www\.a.test"),
        ("1. one", r"1\. one"),
        ("- # \\", r"\- \# \\"),
    ],
)
def test_a_players_text_stays_text_in_markdown(typed, written):
    unit = Unit("id", typed, notes=f"first\n\n    {typed}")
    army = Army(typed, faction=typed, detachments=(Detachment(typed, units=(unit,)),))

    lines = write_markdown(army).splitlines()

    assert {f"# {written}", f"## {written}", "  - first", f"  - {written}"} <= set(lines)
    assert sum(written in line for line in lines) == 5


def test_the_page_offers_each_file_as_the_roster_now_stands(owner, roster):
    open_unit(owner, roster, "Captain")(name="</textarea> Ælfric", points="90")

    page = owner.get(url("export", roster)).content.decode()
    files = {
        kind: owner.get(address) for address, kind in re.findall(r'"(\S+/(\w+)/)" download', page)
    }

    army = fresh(roster).army
    assert tuple(files) == KINDS
    for kind, response in files.items():
        assert response["Content-Disposition"] == f'attachment; filename="Gate Watch.{kind}"'
    for kind in ("rosz", "ros", "json"):
        assert without_ids(read_army(files[kind].content)) == without_ids(army)
    assert zipfile.ZipFile(io.BytesIO(files["rosz"].content)).namelist() == ["Gate Watch.ros"]
    boxes = re.findall(r"<textarea[^>]*>(.*?)</textarea>", page, re.DOTALL)
    assert [unescape(box) for box in boxes] == [files[kind].text for kind in ("txt", "md")]
    assert owner.post(reverse("rosters:paste"), {"text": files["txt"].text}).context["total"] == 325
    assert owner.get(url("download", roster, "exe")).status_code == 404


def test_a_files_name_holds_no_path(owner):
    data = samples.small_rosz(name='../"Æ"/x')
    roster = import_roster(owner=owner.player, filename="a.rosz", data=data)

    response = owner.get(url("download", roster, "rosz"))

    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%86%20x.rosz"
    assert zipfile.ZipFile(io.BytesIO(response.content)).namelist() == ["Æ x.ros"]


def test_others_can_export_only_while_the_roster_is_shared(owner, stranger, anonymous, roster):
    assert stranger.get(url("export", roster)).status_code == 404
    assert stranger.get(url("download", roster, "ros")).status_code == 404
    owner.post(url("share", roster), {"shared": "yes"})
    token = fresh(roster).share_token
    address = reverse("rosters:shared-export", args=[token])

    assert address in anonymous.get(reverse("rosters:shared", args=[token])).text
    assert roster.public_id not in anonymous.get(address).text
    assert read_army(anonymous.get(f"{address}rosz/").content).points == samples.POINTS

    owner.post(url("share", roster), {"shared": "no"})
    assert anonymous.get(address).status_code == anonymous.get(f"{address}rosz/").status_code == 404


@pytest.mark.browser
@pytest.mark.django_db(transaction=True)
def test_copy_and_download_on_a_phone(owner, roster, new_page):
    page = new_page(signed_in_as=owner, width=360, height=640)
    page.goto(url("export", roster))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with page.expect_download() as download:
        page.get_by_role("link", name="Get .rosz").click()
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto(reverse("rosters:paste"))
    page.get_by_label("Your list").press("ControlOrMeta+V")

    expect(page.get_by_label("Your list")).to_have_value(write_text(roster.army))
    assert read_army(download.value.path().read_bytes()).points == samples.POINTS
