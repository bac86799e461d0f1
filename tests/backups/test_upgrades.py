"""Backups across releases, with a migration that stands in for the next one."""

import importlib
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from hivewar_site.accounts import migrations as accounts_migrations
from hivewar_site.backups import saving, schema
from hivewar_site.database import prepare_database
from hivewar_site.writes import Refused
from tests.backups.conftest import Club, restore
from tests.backups.helpers import contents, everything

NEXT = """
from django.db import migrations, models
from django.db.models.functions import Upper


def fill(apps, editor):
    apps.get_model("accounts", "Player").objects.update(shout=Upper("called"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "{last}")]
    operations = [
        migrations.RenameField("player", "name", "called"),
        migrations.AddField("player", "shout", models.TextField(default="")),
        migrations.RunPython(fill),
    ]
"""
UPGRADED = [("Warden", "WARDEN"), ("Visitor", "VISITOR")]


@pytest.fixture
def next_release(settings, tmp_path, monkeypatch):
    """Call it to install that release, or with False to go back."""
    folder = tmp_path / "later/next_migrations"
    shutil.copytree(Path(accounts_migrations.__file__).parent, folder)
    (folder / "9999_next.py").write_text(NEXT.format(last=max(folder.glob("0*.py")).stem))
    monkeypatch.syspath_prepend(folder.parent)
    importlib.invalidate_caches()

    def install(wanted=True):
        settings.MIGRATION_MODULES = {"accounts": "next_migrations"} if wanted else {}

    yield install
    install(False)
    for name in [name for name in sys.modules if name.startswith("next_migrations")]:
        del sys.modules[name]


def players():
    with connection.cursor() as cursor:
        cursor.execute("SELECT called, shout FROM accounts_player ORDER BY id")
        return cursor.fetchall()


@pytest.fixture
def sqlite_club(own_sqlite, tmp_path):
    """Copying the tests' own empty database spares migrating another."""
    usual = connection.settings_dict["TEST"]["NAME"]
    with closing(sqlite3.connect(usual)) as empty, closing(sqlite3.connect(own_sqlite)) as new:
        empty.backup(new)
    return Club(tmp_path / "club.zip")


def test_sqlite_is_backed_up_before_an_upgrade_and_can_go_back(sqlite_club, next_release, settings):
    before, folder = everything(), settings.DATA_DIR / "backups"
    next_release()
    folder.write_text("in the way")
    with pytest.raises(CommandError, match="is not upgraded without one"):
        prepare_database()
    assert everything() == before

    folder.unlink()
    folder.mkdir()
    for year in range(2001, 2008):
        (folder / f"before-migration-{year}.zip").touch()
    call_command("migrate", verbosity=0)
    assert players() == UPGRADED
    *older, newest = sorted(folder.iterdir())
    assert [each.stem[-4:] for each in older] == ["2004", "2005", "2006", "2007"]
    assert contents(newest) == contents(sqlite_club.backup)

    next_release(False)
    for start in (prepare_database, lambda: call_command("migrate", verbosity=0)):
        with pytest.raises(CommandError, match=r"newer release .* accounts\.9999_next"):
            start()
    with pytest.raises(Refused, match="from a newer release"):
        restore(newest)
    assert "set-aside" in restore(newest, overwrite=True)[0]
    assert everything() == before


def test_an_upgrade_tells_what_its_backup_lacks(sqlite_club, next_release, capsys):
    default_storage.save("rosters/odd:name", ContentFile(b"not kept"))
    next_release()
    call_command("migrate", verbosity=0)
    assert "lacks 1 of the site's files, such as 'rosters/odd:name'" in capsys.readouterr().err


def test_a_corrupt_sqlite_file_is_set_aside_and_only_if_the_restore_works(
    sqlite_club, own_sqlite, monkeypatch
):
    with connection.cursor() as cursor:
        [size] = cursor.execute("PRAGMA page_size").fetchone()
        cursor.execute("SELECT rootpage FROM sqlite_master WHERE name = 'battles_event'")
        [page] = cursor.fetchone()
    connection.close()
    one_bad_page = bytearray(own_sqlite.read_bytes())
    one_bad_page[(page - 1) * size : page * size] = b"\xff" * size
    for damaged in (one_bad_page, b"These are my notes. " * 300):
        connection.close()
        own_sqlite.write_bytes(damaged)
        with pytest.raises(Refused, match=r"is damaged\. Add --overwrite"):
            restore(sqlite_club.backup)

    def fail(*arguments):
        raise OSError("Input/output error")

    monkeypatch.setattr(schema, "rebuild", fail)
    with pytest.raises(Refused, match="Input/output error"):
        restore(sqlite_club.backup, overwrite=True)
    assert own_sqlite.read_bytes() == damaged


def test_an_earlier_releases_backup_is_carried_forward(transactional_db, next_release, tmp_path):
    club = Club(tmp_path / "club.zip")
    next_release()
    # Rolled back, which leaves the tables as other tests need them.
    with schema.changing():
        schema.bring_up_to_date()
        schema.execute("UPDATE accounts_player SET shout = 'since changed'")
        connection.check_constraints()
        restore(club.backup, overwrite=True)
        assert players() == UPGRADED
        assert not schema.is_behind()
        transaction.set_rollback(True)


def test_retrying_an_upgrade_pushes_out_no_earlier_backup(club, settings):
    saving.save_before_migration()
    assert [saving.save_before_migration().path] == list((settings.DATA_DIR / "backups").iterdir())


@pytest.mark.postgres
def test_a_newer_postgres_database_is_left_alone(club):
    MigrationRecorder(connection).record_applied("accounts", "9999_next")
    with pytest.raises(Refused, match="Restore into an empty one"):
        restore(club.backup, overwrite=True)
