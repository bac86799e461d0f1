"""The community's real army data, installed as an admin would."""

import os
from pathlib import Path

import pytest

from rosters.armydata import library, services, store
from rosters.armydata.games import game_named
from rosters.engine.audit import audit
from rosters.files.army_data import read_document, root_of

CORPUS = os.environ.get("HIVEWAR_CORPUS")
FOLDER = Path(CORPUS or "") / "army-data"
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")


@pytest.mark.parametrize("name", ["Assets", "Death Guard"])
def test_a_catalogue_is_equal_in_xml_and_json(name):
    xml, json = (FOLDER / "hh3-xml-and-json" / f"{name}.{suffix}" for suffix in ("cat", "json"))
    assert read_document(xml.read_bytes()) == read_document(json.read_bytes())


def counts(findings, kind):
    return [finding.count for finding in findings if finding.kind == kind]


@pytest.mark.parametrize(
    ("folder", "game", "files", "missing"),
    [
        ("hh3-2025-11", "heresy", 41, [2]),
        ("titanicus", "titanicus", 3, []),
        ("wh40k-11e", "40k", 6, [52]),
    ],
)
def test_a_complete_set_installs(db, folder, game, files, missing):
    data_set = services.install(FOLDER / folder)
    assert data_set.game_id == game_named(game).game_id
    assert (data_set.files, data_set.left_out) == (files, [])
    found = [counts(data_set.findings, kind) for kind in ("dangling", "missing", "unknown")]
    assert found == [[], missing, []]
    assert len(library.game_data(data_set.digest).factions) == data_set.factions


def test_the_mixed_set_installs_with_its_dangling_links(db):
    data_set = services.install(FOLDER / "hh3-2026-mixed")
    assert (data_set.files, data_set.left_out) == (42, [])
    assert [counts(data_set.findings, kind) for kind in ("dangling", "unknown")] == [[22], []]

    # The corpus's census counted this set without its largest catalogue.
    documents = store.read(data_set.digest)
    findings = audit([d for d in documents if root_of(d)["name"].strip() != "Legiones Astartes"])
    assert [counts(findings, kind) for kind in ("dangling", "missing")] == [[355, 22, 3], [22, 4]]
