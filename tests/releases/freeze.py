"""The work of scripts/freeze-release."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.test.utils import setup_test_environment
from django.urls import reverse

from battles.campaigns.models import Campaign
from hivewar_site.backups import files, saving
from hivewar_site.database import prepare_database
from rosters.models import Roster
from tests.conftest import PASSWORD
from tests.releases.club import ADMIN, furnish
from tests.releases.facts import facts, row_counts

# Nothing in Hive War uses Django's groups or permissions.
NEVER_FILLED = {"accounts.User_groups", "accounts.User_user_permissions"}


def main():
    target = Path(__file__).parent / version("hivewar")
    if target.exists() and "--again" not in sys.argv:
        sys.exit(f"{target} exists. If that version is not yet out, add --again.")
    setup_test_environment()
    prepare_database()
    folder = settings.DATA_DIR / "release"
    folder.mkdir()
    freeze(folder)
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(folder, target, copy_function=shutil.copyfile)
    size = sum(each.stat().st_size for each in target.rglob("*") if each.is_file())
    print(f"Wrote {target} ({size // 1000} kB).")


def freeze(folder):
    admin = furnish(settings.DATA_DIR)
    counts = row_counts()
    if empty := sorted({name for name, count in counts.items() if not count} - NEVER_FILLED):
        sys.exit(f"Give tests/releases/club.py a row in {', '.join(empty)}.")
    expected = {"admin": {"username": ADMIN, "password": PASSWORD}, "rows": counts}
    expected |= {"facts": facts(admin), "exports": _export(admin, folder / "exports")}
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    saving.save(folder / "backup.zip")
    _pack_data_folder(folder / "site.zip")


def _export(admin, folder):
    """Returns the public id that each file was exported from."""
    made = {}

    def keep(name, source, response):
        assert response.status_code == 200, name
        (folder / name).write_bytes(response.getvalue())
        made[name] = source

    folder.mkdir()
    built, imported = (Roster.objects.get(name=name) for name in ("Night Watch", "Gate Watch"))
    for label, roster in {"built": built, "imported": imported}.items():
        for kind in ("rosz", "ros", "json", "txt"):
            url = reverse("rosters:download", args=[roster.public_id, kind])
            keep(f"roster-{label}.{kind}", roster.public_id, admin.get(url))
    key = Campaign.objects.get().public_id
    for kind in ("players", "results", "standings"):
        url = reverse("campaigns:export-table", args=[key, kind])
        keep(f"campaign-{kind}.csv", key, admin.get(url))
    keep("campaign.json", key, admin.get(reverse("campaigns:export", args=[key])))
    keep("player-data.zip", ADMIN, admin.get(reverse("accounts:download")))
    return made


def _pack_data_folder(path):
    """Zipped, as most of a small database is the empty pages of its indexes."""
    copy = settings.DATA_DIR / "copy.sqlite3"
    with closing(sqlite3.connect(settings.DATABASE_FILE)) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    with ZipFile(path, "w", ZIP_DEFLATED) as zipped:
        zipped.write(copy, settings.DATABASE_FILE.name)
        zipped.write(settings.DATA_DIR / "secret_key", "secret_key")
        for name in sorted(files.stored()):
            zipped.write(settings.MEDIA_ROOT / name, f"files/{name}")
