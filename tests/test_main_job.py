import pytest

from tests.journey import play_the_main_job
from tests.rosters.samples import small_rosz, unit


@pytest.mark.browser
def test_from_an_empty_site_to_the_battle_pack(chromium, tmp_path, monkeypatch):
    file = tmp_path / "army.rosz"
    file.write_bytes(small_rosz(unit("Gate Wardens", "Troops", 1234)))
    play_the_main_job(chromium, monkeypatch, tmp_path, file, unit="Gate Wardens", points="1,234")
