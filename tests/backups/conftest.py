import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from hivewar_site.backups import restoring, saving
from hivewar_site.backups.archive import Archive
from tests.accounts.helpers import make_admin, make_guest


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path, monkeypatch):
    """A restore replaces files and the secret key, which other tests must not find changed."""
    monkeypatch.delenv("HIVEWAR_SECRET_KEY", raising=False)
    settings.DATA_DIR = tmp_path / "site"
    settings.MEDIA_ROOT = settings.DATA_DIR / "files"
    settings.SECRET_KEY = "the-key-of-the-first-site." * 2
    settings.DATA_DIR.mkdir()


@pytest.fixture
def own_sqlite(own_folder, settings, django_db_setup, django_db_blocker):
    """This process uses an SQLite file in that folder, which does not exist yet."""
    if connection.vendor != "sqlite":
        pytest.skip("This is about SQLite's own file.")
    settings.DATABASE_FILE = settings.DATA_DIR / "hivewar.sqlite3"
    usual = connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        connection.close()
        connection.settings_dict["NAME"] = str(settings.DATABASE_FILE)
        yield settings.DATABASE_FILE
        connection.close()
        connection.settings_dict["NAME"] = usual


class Club:
    """An admin, a guest and a stored file, and a backup of them."""

    def __init__(self, path):
        self.admin, self.guest, self.backup = make_admin(), make_guest(), path
        default_storage.save("rosters/kept", ContentFile(b"an uploaded roster"))
        saving.save(path)


@pytest.fixture
def club(db, tmp_path):
    return Club(tmp_path / "club.zip")


def restore(path, **options):
    with path.open("rb") as file:
        return restoring.restore(Archive(file), **options)
