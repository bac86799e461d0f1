"""Every file in the corpus's manifest, uploaded or pasted as a player would."""

import csv
import os
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

CORPUS = os.environ.get("HIVEWAR_CORPUS")
FOLDER = Path(CORPUS or "") / "rosters"
pytestmark = pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")


def manifest():
    if not CORPUS:
        return [{"file": "no-corpus.txt"}]
    with (FOLDER / "manifest.tsv").open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: row["file"])


@each(manifest())
def test_a_file_imports_with_its_points_and_units(owner, row):
    path = FOLDER / row["file"]
    sent = SimpleUploadedFile(path.name, path.read_bytes())

    editor = owner.post(reverse("rosters:import"), {"file": sent}, follow=True)

    assert editor.status_code == 200
    roster = owner.player.rosters.get()
    assert roster.army.points == roster.points == Decimal(row["stated_points"])
    assert len(roster.army.units) == int(row["unit_count"])
    codes = {problem.code for problem in roster.current.source.report}
    assert not codes & {"file-total", "not-understood"}
    assert owner.get(reverse("rosters:stats", args=[roster.public_id])).status_code == 200


@each([row for row in manifest() if row["file"].endswith(".txt")])
def test_a_text_list_pastes_with_its_points_and_units(owner, row):
    text = (FOLDER / row["file"]).read_text(encoding="utf-8")

    preview = owner.post(reverse("rosters:paste"), {"text": text}).context

    assert preview["total"] == Decimal(row["stated_points"])
    assert len(preview["rows"]) == int(row["unit_count"])
    assert preview["found"].skipped == []
