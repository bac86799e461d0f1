import socket
import tempfile

import pytest

from hivewar_site.writes import Refused
from rosters.armydata import download, services
from rosters.armydata.models import DataSet

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("how", ["whole", "chunked", "redirect"])
def test_a_known_game_is_downloaded_with_progress(github, server, how):
    github(how)
    steps = []
    data_set = services.install("Heresy 3rd edition", progress=lambda *step: steps.append(step))
    assert server.asked[0] == f"/{how}/BSData/horus-heresy-3rd-edition"
    assert (data_set.origin, data_set.files) == ("BSData/horus-heresy-3rd-edition", 2)
    assert data_set.left_out == []
    percents, words = zip(*steps, strict=True)
    assert list(percents) == sorted(percents)
    assert {"Downloading: 0.0 MB", "Reading pikes.cat"} <= set(words)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("missing", "error 404"),
        ("error", "error 503"),
        ("loop", "never reached the data"),
        ("downgrade", "not secure"),
        ("portal", "not a zip"),
        ("silent", "stalled"),
        ("stall", "stalled"),
        ("cut", "cut off"),
        ("cut_chunk", "cut off"),
        ("cut_unstated", "cut off"),
        ("hang_up", "cut off"),
        ("oversize", "larger than the limit of 1 MB"),
        ("endless", "larger than the limit of 1 MB"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(
    github, stored, monkeypatch, tmp_path, how, cause
):
    github(how)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(download, "MAX_BYTES", 2**20)
    if cause == "stalled":
        monkeypatch.setattr(download, "STALL_SECONDS", 0.1)
    with pytest.raises(Refused, match=cause):
        services.install("heresy")
    assert (DataSet.objects.count(), stored(), list(tmp_path.iterdir())) == (0, [], [])


def test_a_trickle_is_given_up(monkeypatch):
    monkeypatch.setattr(download, "MOST_SECONDS", -1)
    with pytest.raises(Refused, match="took over"):
        services.install("heresy")


def test_no_connection_is_explained(settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.ARMY_DATA_ARCHIVE = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        with pytest.raises(Refused, match="online"):
            services.install("heresy")
