import errno
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connections
from django.urls import reverse

from hivewar_site.accounts.models import Player, User
from hivewar_site.backups import rows, saving
from rosters.armydata.library import example_set
from tests.accounts.helpers import make_admin
from tests.backups.conftest import restore
from tests.backups.helpers import contents, everything, members
from tests.battles.tabletop import open_battle, text_of
from tests.conftest import PASSWORD
from tests.reports.helpers import upload


def test_the_file_is_private_and_replaces_nothing_unless_told(club, capsys):
    assert sys.platform == "win32" or club.backup.stat().st_mode & 0o777 == 0o600
    before = club.backup.read_bytes()
    with pytest.raises(CommandError, match=r"exists already\. Choose another name, or add"):
        call_command("backup", club.backup)
    assert club.backup.read_bytes() == before
    for name in ("pdf-cache/a.pdf", "army-data/uploads/a", "rosters/odd:name"):
        default_storage.save(name, ContentFile(b"not kept"))
    lacks = r"lacks 1 of the site's files, such as 'rosters/odd:name'\. The rest is saved"
    with pytest.raises(CommandError, match=lacks) as told:
        call_command("backup", club.backup, "--overwrite")
    assert told.value.returncode == 3
    assert club.backup.read_bytes() != before
    assert [name for name in members(club.backup) if "files/" in name] == ["files/rosters/kept"]
    assert (
        "Left out, as it is lost or its name is unsafe: 'rosters/odd:name'"
        in capsys.readouterr().err
    )


def test_a_place_that_cannot_take_it_is_named(club, settings, tmp_path):
    for path, words in {
        tmp_path: "is not a file",
        tmp_path / "nowhere/club.zip": "No such file or directory",
        settings.DATA_DIR / "hivewar.sqlite3": "among the site's own files",
        settings.MEDIA_ROOT / "club.zip": "among the site's own files",
    }.items():
        with pytest.raises(CommandError, match=words):
            call_command("backup", path, "--overwrite")


def test_a_full_disk_leaves_the_last_backup_and_no_half_of_one(club, monkeypatch, tmp_path):
    def fail(table):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = club.backup.read_bytes()
    monkeypatch.setattr(rows, "dump", fail)
    with pytest.raises(CommandError, match="No space left on device"):
        call_command("backup", club.backup, "--overwrite")
    assert club.backup.read_bytes() == before
    assert sorted(each.name for each in tmp_path.iterdir()) == ["club.zip", "site"]


def test_a_key_from_the_environment_stays_out(club, monkeypatch, settings, capsys):
    monkeypatch.setenv("HIVEWAR_SECRET_KEY", settings.SECRET_KEY)
    call_command("backup", club.backup, "--overwrite")
    assert not any(settings.SECRET_KEY.encode() in data for data in members(club.backup).values())
    assert "does not hold HIVEWAR_SECRET_KEY" in capsys.readouterr().out


def meanwhile(monkeypatch, step, write):
    """Another connection writes just before the backup first takes this step."""
    usual, waiting = getattr(saving, step), [write]

    def elsewhere():
        try:
            waiting.pop()()
        finally:
            connections.close_all()

    def interrupted(*arguments):
        if waiting:
            with ThreadPoolExecutor() as pool:
                pool.submit(elsewhere).result()
        return usual(*arguments)

    monkeypatch.setattr(saving, step, interrupted)


def test_it_is_one_moment_of_a_site_in_use(transactional_db, owner, monkeypatch, tmp_path):
    def saved():
        assert not saving.save(tmp_path / "club.zip", overwrite=True).manifest.left_out
        return contents(tmp_path / "club.zip")

    seat = open_battle(owner)
    upload(seat)
    quiet = saved()
    assert len([name for name in quiet if name.startswith("files/photos/")]) == 2

    meanwhile(monkeypatch, "_dump", lambda: User.objects.create(username="Latecomer"))
    assert saved() == quiet
    assert Player.objects.filter(name="Latecomer").exists()

    [photo] = [json.loads(line)[1] for line in quiet["rows/reports_photo.jsonl"].splitlines()]
    meanwhile(monkeypatch, "_copy", lambda: seat.post("change-photo", "A", photo=photo, remove="1"))
    after = saved()
    assert after["rows/reports_photo.jsonl"] == b""
    assert not any(name.startswith("files/") for name in after)


def test_a_file_caught_half_written_is_copied_again(club, monkeypatch, settings):
    path = settings.MEDIA_ROOT / "rosters/growing"
    path.write_bytes(b"half")
    meanwhile(monkeypatch, "_dump", lambda: path.write_bytes(b"half and half"))
    saving.save(club.backup, overwrite=True)
    assert members(club.backup)["files/rosters/growing"] == b"half and half"


def test_a_backup_that_lacks_files_costs_no_copy_of_them(
    transactional_db, owner, tmp_path, settings, capsys
):
    upload(open_battle(owner))
    backup, right, before = tmp_path / "club.zip", settings.MEDIA_ROOT, everything()
    saving.save(backup)
    whole = backup.read_bytes()
    settings.MEDIA_ROOT = tmp_path / "the wrong folder"
    for _night in range(2):
        with pytest.raises(CommandError, match="lacks 2 of the site's files"):
            call_command("backup", backup, "--overwrite")
    [kept] = tmp_path.glob("club-until-*.zip")
    assert kept.read_bytes() == whole
    assert f"It is kept as {kept}" in capsys.readouterr().err

    settings.MEDIA_ROOT = right
    with pytest.raises(CommandError, match="lacks 2 of the site's files") as told:
        call_command("restore", backup, "--check")
    assert told.value.returncode == 3
    assert "is whole" not in capsys.readouterr().out
    assert "lacks 2 of the site's files" in " ".join(restore(backup, overwrite=True))
    assert everything() == before


def test_a_damaged_file_does_not_push_out_its_good_copy(club, settings):
    assert saving.save(club.backup, overwrite=True).kept is None
    (settings.MEDIA_ROOT / "rosters/kept").write_bytes(b"")
    kept = saving.save(club.backup, overwrite=True).kept
    assert members(kept)["files/rosters/kept"] == b"an uploaded roster"


def test_a_file_lost_long_ago_is_named_and_does_not_stop_it(owner, tmp_path, settings):
    upload(open_battle(owner))
    lost = next(settings.MEDIA_ROOT.glob("photos/*-small.jpg"))
    lost.unlink()
    example_set()
    [army_data] = settings.MEDIA_ROOT.glob("army-data/*.gz")
    assert saving.save(tmp_path / "club.zip").manifest.left_out == [f"photos/{lost.name}"]

    army_data.unlink()
    admin = make_admin()
    download = admin.post(reverse("backups:download"), {"password": PASSWORD})
    assert download.getvalue()[:2] == b"PK"
    assert download["Content-Disposition"].endswith('-incomplete.zip"')
    told = f"lacks 2 of the site's files, such as 'army-data/{army_data.name}'"
    assert told in text_of(admin.get("/admin/"))
