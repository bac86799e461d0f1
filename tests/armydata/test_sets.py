import gzip
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from hivewar_site.writes import Refused
from rosters.armydata import library, services
from rosters.armydata.models import DataSet
from tests.armydata.samples import (
    ARCHIVE,
    CATALOGUE,
    DANGLING,
    FILES,
    GAME,
    SYSTEM,
    catalogue_json,
    folder_of,
    zipped,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def folder(tmp_path):
    return folder_of(tmp_path / "game", FILES)


def edition(tmp_path, name):
    files = {"game.gst": SYSTEM, "pikes.json": catalogue_json(name=name)}
    return services.install(folder_of(tmp_path / name, files))


def test_the_same_content_is_one_set_in_any_packaging(tmp_path, folder, stored):
    first = services.add(folder)
    packed = {"z.gstz": zipped({"a.gst": SYSTEM}), "a.catz": zipped({"b.cat": CATALOGUE})}
    for source in (
        folder_of(tmp_path, {"game.zip": ARCHIVE}) / "game.zip",
        folder_of(tmp_path / "packed", packed),
        folder_of(tmp_path / "mixed", {"game.gst": SYSTEM, "pikes.json": catalogue_json()}),
    ):
        again = services.add(str(source))
        assert (again.data_set, again.is_new) == (first.data_set, False)
        assert "already installed" in again.sentence
    assert first.is_new
    assert len(stored()) == 1


def test_changed_content_is_a_new_set_and_the_old_one_stays(tmp_path):
    old, new = edition(tmp_path, "Old"), edition(tmp_path, "New")
    assert library.installed() == [new, old, library.example_set()]
    assert (library.newest_for(GAME), library.newest_for("other")) == (new, None)
    assert [each.name for each in library.game_data(old.digest).factions] == ["Old"]


def test_the_example_needs_no_command_and_cannot_be_removed():
    [example] = library.installed()
    assert library.game_data(example.digest).id == example.game_id
    with pytest.raises(Refused, match="part of Hive War"):
        services.remove(example)


def test_threads_share_one_copy_and_only_the_latest_sets_stay_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "_loaded", {})
    monkeypatch.setattr(library, "MOST_LOADED", 2)
    a, b, c = (edition(tmp_path, name).digest for name in "ABC")
    with ThreadPoolExecutor(8) as pool:
        [first] = set(pool.map(library.game_data, [a] * 8))
    second = library.game_data(b)
    library.game_data(a)
    library.game_data(c)
    assert library.game_data(a) is first
    assert library.game_data(b) is not second


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"\x1f\x8b", "damaged"),
        (gzip.compress(b'{"format": 2}\n', mtime=0), "newer version"),
    ],
)
def test_a_damaged_store_is_explained_and_mended_by_installing_again(
    folder, stored, content, cause
):
    digest = services.install(folder).digest
    library.unload(digest)
    stored()[0].write_bytes(content)
    with pytest.raises(library.DataUnavailable, match=cause):
        library.game_data(digest)
    services.install(folder)
    assert library.game_data(digest).name == "Test Game"


def test_a_storage_that_fails_installs_nothing(folder, settings):
    settings.MEDIA_ROOT.write_text("A file where the folder should be")
    with pytest.raises(Refused, match="could not be saved"):
        services.install(folder)
    assert not DataSet.objects.exists()


def test_removing_a_set_removes_its_file(folder, stored, django_capture_on_commit_callbacks):
    data_set = services.install(folder)
    library.game_data(data_set.digest)
    with django_capture_on_commit_callbacks(execute=True):
        services.remove(data_set)
    assert (DataSet.objects.count(), stored()) == (0, [])
    with pytest.raises(library.DataUnavailable):
        library.game_data(data_set.digest)


def data(*arguments):
    out, progress = io.StringIO(), io.StringIO()
    call_command("data", *arguments, stdout=out, stderr=progress)
    return out.getvalue(), progress.getvalue()


def test_the_command_adds_lists_and_removes(tmp_path):
    files = {"game.gst": SYSTEM, "pikes.json": DANGLING, "bows.cat": b"<catalogue"}
    out, progress = data("add", str(folder_of(tmp_path / "game", files)))
    short = DataSet.objects.get().short_digest
    assert "Reading pikes.json" in progress
    for words in ("Installed Test Game", "Left out: bows.cat", "1 dangling link:"):
        assert words in out
    assert f"{short}  Test Game" in data("list")[0]
    assert "1 dangling link:" in data("list", "--report")[0]
    assert "Removed Test Game" in data("remove", short)[0]
    assert short not in data("list")[0]


def test_the_command_takes_a_games_name_without_quotes(server):
    assert "Downloading" in data("add", "adeptus", "Titanicus")[1]
    assert server.asked == ["/whole/BSData/adeptus-titanicus"]


def test_the_command_downloads_no_typed_address(server):
    with pytest.raises(CommandError, match="not a folder, a zip or a known game"):
        data("add", f"http://127.0.0.1:{server.server_port}/whole/")
    assert server.asked == []


@pytest.mark.parametrize("digest", ["", "ffffffff"])
def test_the_command_removes_nothing_by_a_wrong_id(digest):
    with pytest.raises(CommandError, match="not the id of one set"):
        data("remove", digest)
