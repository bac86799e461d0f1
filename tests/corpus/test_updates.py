"""The real Heresy rosters on the real data: bound, priced afresh, updated and exported."""

import json
import os
import re
import zipfile
from functools import cache
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from rosters.armydata import library, store
from rosters.armydata.models import DataSet
from rosters.builder.binding import bind, checking
from rosters.builder.binding.assets import is_for_assets
from rosters.builder.draft import finish, open_build
from rosters.builder.opening import charts
from rosters.engine import edits
from rosters.files.army_data import read_path
from rosters.files.export import as_saved, write_ros
from rosters.loadouts.services import prepared_loadout
from tests.builder.other_sets import lines_of, move, upload
from tests.rosters.round_trip import WRITERS, assert_survives, without_ids

CORPUS = os.environ.get("HIVEWAR_CORPUS")
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")
OLD, NEW = (Path(CORPUS or "", "army-data", name) for name in ("hh3-2025-11", "hh3-2026-mixed"))
POINTS = {"small-game": 747, "all-comers": 2998, "daemons": 2998}

reading_of = cache(read_path)


@pytest.fixture(scope="module", autouse=True)
def _forget_the_sets():
    yield
    reading_of.cache_clear()
    for folder in (OLD, NEW):
        library.unload(folder.name)


@pytest.fixture
def install(db, monkeypatch):
    """Installing has tests of its own. These read each folder once, and skip the storage."""
    monkeypatch.setattr(store, "read", lambda name: reading_of(OLD.with_name(name)).documents)

    def row(folder):
        data = library.game_data(folder.name)
        return DataSet.objects.create(
            digest=folder.name, game_id=data.id, game_name=data.name, files=1, factions=1
        )

    return row


def file_of(name):
    return Path(CORPUS, "rosters", "hh3", f"{name}.rosz")


@pytest.mark.parametrize("name", POINTS)
def test_a_roster_moves_to_newer_data_and_back_with_no_line_lost(owner, install, name):
    old = install(OLD)
    roster = upload(owner, file_of(name).read_bytes())
    start, army = roster.current.source, roster.army
    assert (start.data_set, army.points) == (old.digest, POINTS[name])

    move(owner, roster, install(NEW))
    assert roster.current.source.data_set == NEW.name
    assert lines_of(roster.current.source).keys() == lines_of(start).keys()
    assert owner.get(roster.get_absolute_url()).status_code == 200

    assert not move(owner, roster, old).lost
    assert (roster.current.source, roster.army) == (start, army)


@pytest.mark.parametrize("name", POINTS)
def test_a_bound_roster_is_the_same_after_export_and_import(owner, install, name):
    old = install(OLD)
    roster = upload(owner, file_of(name).read_bytes())

    assert_survives(roster.current.source)
    for write in WRITERS:
        again = upload(owner, write(as_saved(roster.current.source)))
        assert again.current.source.data_set == old.digest
        assert without_ids(again.army) == without_ids(roster.army)


@pytest.mark.parametrize("name", POINTS)
def test_the_command_prices_a_file_that_has_no_costs(name, tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "read_path", reading_of)
    with zipfile.ZipFile(file_of(name)) as archive:
        text = archive.read(archive.namelist()[0]).decode()
    bare = tmp_path / "bare.ros"
    bare.write_text(re.sub(r"<costs>.*?</costs>", "", text, flags=re.S), encoding="utf-8")

    def show(*more):
        call_command("roster", "show", str(bare), "--json", *more, stdout=(out := StringIO()))
        return json.loads(out.getvalue())

    assert show()["points"] == 0
    shown = show("--data", str(OLD), "--limit", "3000")
    assert (shown["points"], shown["problems"]) == (POINTS[name], [])


def test_every_asset_of_the_real_data_reaches_a_loadout(owner, install):
    data = library.game_data(install(NEW).digest)
    [catalogue] = filter(is_for_assets, data.factions)
    plain = upload(owner, file_of("daemons").read_bytes())
    source = bind(plain.current.source, data, NEW.name).source
    build = open_build(source, data)
    force = edits.add(build, catalogue.forces.options[-1], 1, catalogue)
    inner = edits.add(force, force.option.menu.options[0])
    for option in force.menu.choices:
        if data.name_of(option.entry.primary) == "Asset":
            edits.add(inner, option)
        elif option.entry.name == "Attacker/Defender":
            edits.add(edits.add(force, option), option.menu.choices[0])

    roster = upload(owner, write_ros(as_saved(finish(source, build, repair=False).source)))

    assert force.option.path not in {each.path for each in charts(data.factions[0])}
    assert len({pick.slug for pick in prepared_loadout(roster, "rubble", "attacker").assets}) == 12
    assert without_ids(roster.army) == without_ids(plain.army)
