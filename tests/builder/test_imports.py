"""A file goes onto its game's data, and its assets into a loadout."""

import json
from dataclasses import replace
from decimal import Decimal
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from hivewar_site.writes import Refused
from rosters import services
from rosters.armydata.library import EXAMPLE_FOLDER, example_set, game_data
from rosters.builder.binding import bind
from rosters.files import read_source
from rosters.files.export import as_saved, write_ros
from rosters.loadouts.services import change_loadout, prepared_loadout
from rosters.source import edits
from rosters.source.document import UnitFields
from rosters.source.resolve import entries, resolve
from rosters.source.saved import Cost, SavedForce, SavedSelection
from rulesdata.hive_war.edits import Add, apply_edit
from rulesdata.hive_war.pack import pack
from tests.battles.tabletop import open_battle
from tests.builder.conftest import PRIMARY, add_detachment, add_unit, fresh, start
from tests.builder.other_sets import (
    edited_set,
    exported,
    holder_of,
    move,
    move_url,
    repriced,
    upload,
    version_in,
    without,
)

GUN_LINE = "Auxiliary - Gun Line"


@pytest.fixture
def file(owner):
    """As New Recruit writes it: with no points limit."""
    roster = start(owner, limit=None)
    add_unit(roster, "Captain")
    add_unit(roster, "Line Squad")
    add_detachment(roster, GUN_LINE)
    add_unit(roster, "Gun Team", to=GUN_LINE)
    return exported(roster)


def test_a_file_that_the_data_agrees_with_is_editable_at_once(owner, file):
    roster = upload(owner, file)
    ask = reverse("rosters:data-limit", args=[roster.public_id])

    assert roster.current.source.data_set == example_set().digest
    assert ask in owner.get(roster.get_absolute_url()).text
    assert owner.post(ask, {"points_limit": "lots"}).status_code == 422
    page = owner.post(ask, {"points_limit": "1000"}, follow=True)
    assert fresh(roster).points_limit == 1000
    assert ask not in page.text


@pytest.mark.parametrize("edit", [repriced("trooper", 50), without("trooper")])
def test_a_file_that_the_data_would_change_waits_for_its_owner(owner, file, edit):
    newer = edited_set(edit)

    roster = upload(owner, file)

    assert not roster.current.source.data_set
    assert roster.points == resolve(read_source(file)).points
    assert move_url(roster, newer) in owner.get(roster.get_absolute_url()).text
    seen = move(owner, roster, newer, points_limit="2000")
    assert (roster.current.source.data_set, roster.points_limit) == (newer.digest, 2000)
    assert roster.points == seen.comparison.points_after


def test_a_limit_that_moves_a_price_is_previewed_again(owner, file):
    def dearer_in_big_games(documents):
        big = {"type": "atLeast", "value": "2000", "field": "limit::points", "scope": "roster"}
        rise = {"type": "increment", "field": "points", "value": "7", "conditions": [big]}
        holder_of(documents, "captain")[1].setdefault("modifiers", []).append(rise)

    roster = services.create_roster(owner=owner.player, source=read_source(file))
    address = move_url(roster, edited_set(dearer_in_big_games))
    version = version_in(owner.get(address))

    assert owner.post(address, {"version": version, "points_limit": "0"}).status_code == 422
    page = owner.post(address, {"version": version, "points_limit": "3000"})

    assert (page.status_code, page.context["preview"].comparison.difference) == (409, 7)
    assert not fresh(roster).current.source.data_set


def test_binding_folds_the_plain_editors_work_into_the_tree(file):
    source = read_source(file)
    found = {each.unit.name: each for each in entries(source).values()}
    squad, captain = found["Line Squad"], found["Captain"]
    source = edits.with_unit(source, squad, replace(squad.fields, detachment=GUN_LINE))
    source = edits.with_copy(source, squad, "copy")
    source = edits.with_removed(source, found["Gun Team"].unit.id, removed=True)
    own = replace(captain.fields, points=Decimal(1), detachment="Reserve")
    source = edits.with_unit(source, captain, own)
    source = replace(source, typed=(("typed", UnitFields("Conversion", detachment=PRIMARY)),))

    bound = bind(source, game_data(example_set().digest), "digest").source

    assert resolve(bound).detachments == resolve(source).detachments
    assert (bound.copies, bound.removed, [*bound.overrides]) == ((), (), [captain.unit.id])
    gun_line = next(each for each in bound.file.all_forces() if each.name == GUN_LINE)
    assert [each.unit_id for each in gun_line.selections] == [squad.unit.id]


def test_importing_again_keeps_the_set_and_the_units_ids(owner, file):
    roster = upload(owner, file)
    ids = [unit.id for unit in roster.army.units]
    add_unit(roster, "Carrier")
    edited_set(repriced("trooper", 50))

    roster = upload(owner, file, over=roster)

    assert roster.current.source.data_set == example_set().digest
    assert [unit.id for unit in roster.army.units] == ids
    assert "Carrier" in roster.current.source.report[0].message


def test_importing_again_at_other_prices_keeps_the_files(owner, file):
    roster = upload(owner, file)
    dearer = bind(roster.current.source, game_data(edited_set(repriced("trooper", 50)).digest), "x")

    roster = upload(owner, write_ros(as_saved(dearer.source)), over=roster)

    assert not roster.current.source.data_set
    assert roster.points == resolve(dearer.source).points


def with_assets(file, *names, role="Defender", alone=False):
    cost = Cost("Asset Point(s)", "asset-points", Decimal(1))
    lines = [SavedSelection(name=name, costs=(cost,)) for name in names]
    side = SavedSelection(name="Side", selections=(SavedSelection(name=role),))
    force = SavedForce(name="Field Works", catalogue_name="Works", selections=(side, *lines))
    saved = read_source(file).file
    forces = (force, *(() if alone else saved.forces))
    return write_ros(replace(saved, forces=forces, costs=() if alone else (*saved.costs, cost)))


def slugs(roster, role, density="rubble"):
    return sorted(pick.slug for pick in prepared_loadout(roster, density, role).assets)


def test_assets_become_a_loadout_and_leave_all_that_others_see(owner, anonymous, file):
    names = ("Frag Minefield", "Frag Minefield", "Disruption Emitter Charges", "Moon Cannon")

    roster = upload(owner, with_assets(file, *names))

    for density in pack().densities:
        assert slugs(roster, "defender", density) == ["disruption-emitter", *["frag-minefield"] * 2]
    assert roster.faction == "Lantern Guard (example)"
    report = owner.get(reverse("rosters:file", args=[roster.public_id])).text
    assert "Moon Cannon" in report
    assert "2× Frag Minefield" in report
    services.set_shared(roster=roster, shared=True)
    shared = anonymous.get(reverse("rosters:shared", args=[roster.share_token])).text
    for seen in (shared, exported(roster).decode(), repr(roster.army)):
        assert "Line Squad" in seen
        assert not [each for each in (*names, "Field Works", "Asset Point") if each in seen]


def test_a_file_brought_to_a_battle_is_frozen_without_its_assets(owner, file):
    seat = open_battle(owner)

    seat.post("bring", "A", file=SimpleUploadedFile("army.ros", with_assets(file, "Tank Traps")))

    assert len(seat.side.army.units) == 3
    assert "Tank Traps" not in repr(seat.side.army)
    assert slugs(owner.player.rosters.latest("pk"), "defender") == ["tank-traps"]


def test_importing_assets_again_replaces_the_files_and_keeps_the_players(owner, file):
    roster = upload(owner, with_assets(file, "Tank Traps", "Neutron Bomb", role="Neither"))
    change_loadout(
        roster=roster,
        density="rubble",
        role=None,
        change=lambda loadout, *rest: apply_edit(loadout, Add("mine", "ammo-cache"), *rest),
    )

    for _ in range(2):
        again = with_assets(file, "Tank Traps", "Ammo Cache", role="Neither", alone=True)
        roster = upload(owner, again, over=roster)
    assert len(roster.army.units) == 3
    upload(owner, exported(roster), over=roster)

    assert slugs(roster, None) == ["ammo-cache", "tank-traps"]


def test_the_builder_points_to_loadouts_in_place_of_the_datas_assets(owner):
    def assets(documents):
        documents[0]["gameSystem"]["costTypes"].append({"id": "ap", "name": "Asset Point(s)"})
        cost = {"typeId": "ap", "value": "1"}
        trap = {"id": "trap", "name": "Tank Traps", "type": "upgrade", "costs": [cost]}
        documents[0]["gameSystem"].setdefault("selectionEntries", []).append(trap)
        budget = {"id": "budget", "type": "max", "value": "2", "field": "ap", "scope": "roster"}
        force = {"id": "assets", "name": "Assets", "constraints": [budget]}
        documents.append({"catalogue": {"id": "works", "name": "Works", "forceEntries": [force]}})

    digest = edited_set(assets).digest

    with pytest.raises(Refused, match="Loadouts tab"):
        start(owner, "Works", data_set=digest)
    with pytest.raises(Refused, match="Loadouts tab"):
        add_unit(start(owner, data_set=digest), "Tank Traps")


def show(*arguments):
    out = StringIO()
    call_command("roster", "show", *map(str, arguments), stdout=out)
    return out.getvalue()


def test_the_command_prices_and_checks_afresh(file, tmp_path, django_assert_num_queries):
    source = read_source(file)
    dearer = bind(source, game_data(edited_set(repriced("trooper", 50)).digest), "x").source
    (path := tmp_path / "army.ros").write_bytes(write_ros(as_saved(dearer)))

    with django_assert_num_queries(0):
        shown = json.loads(show(path, "--data", EXAMPLE_FOLDER, "--limit", 100, "--json"))

    assert shown["points"] == resolve(source).points < resolve(dearer).points
    assert {"points-limit", "file-total"} <= {each["code"] for each in shown["problems"]}
    assert f"{shown['points']} points" in show(path, "--data", EXAMPLE_FOLDER)


def test_the_command_says_what_is_wrong_with_its_data(file, tmp_path):
    (path := tmp_path / "army.ros").write_bytes(file)
    (other := tmp_path / "other.ros").write_bytes(
        write_ros(replace(read_source(file).file, game_id="skirmish", game_name="Skirmish"))
    )
    (text := tmp_path / "list.txt").write_text("Line Squad - 100")

    for arguments, cause in [
        ((other, "--data", EXAMPLE_FOLDER), "is for Skirmish"),
        ((text, "--data", EXAMPLE_FOLDER), "names no game"),
        ((path, "--data", tmp_path / "nowhere"), "no folder"),
        ((path, "--data", tmp_path), "no army data here"),
        ((path, "--limit", 0), "--limit takes"),
    ]:
        with pytest.raises(CommandError, match=cause):
            show(*arguments)
