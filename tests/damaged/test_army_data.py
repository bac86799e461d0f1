"""Damaged army data is refused clearly, or the engine can build and export an army on it."""

import json
from functools import cache

import pytest

from rosters.armydata.games import GAMES, game_named
from rosters.armydata.library import EXAMPLE_FOLDER
from rosters.armydata.store import pack
from rosters.builder.binding.tree import bind
from rosters.builder.draft import finish, open_build
from rosters.builder.opening import add_force, charts
from rosters.engine import edits
from rosters.engine.audit import audit
from rosters.engine.data import GameData
from rosters.files import FileRefused
from rosters.files.army_data import read_document, read_folder, read_path
from rosters.source.document import Details, Source
from rosters.source.saved import SavedRoster
from tests.armydata.samples import ARCHIVE, CATALOGUE, SYSTEM, catalogue_json, zipped
from tests.damaged import kit
from tests.damaged.test_rosters import assert_usable

SAMPLES = {"xml": CATALOGUE, "json": catalogue_json(), "catz": zipped({"a.cat": CATALOGUE})}


@cache
def example():
    return read_folder(EXAMPLE_FOLDER)


def build_on(documents, random):
    """An army with a few units in each detachment, as far as the data still offers any."""
    assert pack(documents).digest
    assert all(finding.count for finding in audit(documents))
    data = GameData(documents)
    source = Source(Details("Watch", points_limit=1000), SavedRoster(name="Watch"), "digest")
    build, new = open_build(source, data), []
    for faction in data.factions[:1]:
        for chart in charts(faction)[:1]:
            for force in list(add_force(build, chart, faction).walk()):
                units = [each for each in force.menu.choices if each.entry.kind == "selection"]
                if force.kind == "force" and units:
                    new += [edits.add(force, each) for each in random.choices(units, k=3)]
    source = finish(source, build, new).source
    assert_usable(source)
    return source, data


@pytest.mark.parametrize("kind", SAMPLES)
@kit.seeded(80)
def test_a_data_file(kind, random):
    catalogue = None
    with kit.or_refused(FileRefused):
        catalogue = read_document(kit.any_file(random, SAMPLES[kind]), "pikes.cat")
    if catalogue and "catalogue" in catalogue:
        build_on([read_document(SYSTEM), catalogue], random)


@kit.seeded(80)
def test_a_zip_of_a_whole_set(tmp_path, random):
    path = tmp_path / "set.zip"
    path.write_bytes(kit.archive(random, ARCHIVE))
    reading = None
    with kit.or_refused(FileRefused):
        reading = read_path(path)
    if reading:
        for sentence in reading.left_out:
            kit.assert_clear(sentence)
        build_on(reading.documents, random)


@kit.seeded(25)
def test_the_engine_on_sound_files_that_say_odd_things(random):
    documents = []
    for sound in example():
        damaged = kit.tree(random, sound, keep_types=True)
        try:
            documents.append(read_document(json.dumps(damaged).encode()))
        except FileRefused:
            documents.append(sound)
    source, data = build_on(documents, random)
    assert bind(source, GameData(example()), "sound").source.file
    assert bind(source, data, "odd").source.file


@kit.seeded(50)
def test_a_repository_name_gives_a_known_game_or_none(random):
    assert game_named(kit.text(random, random.choice(GAMES).repository)) in (*GAMES, None)
