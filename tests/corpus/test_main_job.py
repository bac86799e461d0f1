"""The main job with a real roster: the manifest's largest 3rd edition list."""

import pytest

from rosters.files import read_army
from tests.corpus.test_rosters import CORPUS, FOLDER, manifest
from tests.journey import play_the_main_job


@pytest.mark.browser
@pytest.mark.skipif(not CORPUS, reason="HIVEWAR_CORPUS names no corpus folder.")
def test_from_an_empty_site_to_the_battle_pack(chromium, tmp_path, monkeypatch):
    rows = (row for row in manifest() if row["file"].startswith("hh3/"))
    row = max(rows, key=lambda row: int(row["unit_count"]))
    file = FOLDER / row["file"]
    unit = read_army(file.read_bytes()).units[-1].name
    play_the_main_job(
        chromium, monkeypatch, tmp_path, file, unit=unit, points=f"{int(row['stated_points']):,}"
    )
