"""A damaged backup is refused clearly, or holds just what the sound one does."""

import hashlib
import io
import json
from functools import cache
from zipfile import ZipFile

import pytest
from django.urls import reverse

from hivewar_site.backups import saving, schema
from hivewar_site.backups.archive import MANIFEST, Archive, rows_path, seal
from hivewar_site.writes import Refused
from tests.damaged import kit
from tests.rosters.samples import upload


@pytest.fixture
def backup(owner, settings, tmp_path, monkeypatch):
    # Working out the tables takes far longer than reading a small backup.
    monkeypatch.setattr(schema, "models_at", cache(schema.models_at))
    stored = {**settings.STORAGES["default"], "OPTIONS": {"location": tmp_path}}
    settings.STORAGES = {**settings.STORAGES, "default": stored}
    owner.post(reverse("rosters:import"), {"file": upload()})
    saving.write(file := io.BytesIO())
    return file.getvalue()


def resealed(random, backup):
    """With its checksums made good again, so that the damage reaches what they guard."""
    with ZipFile(io.BytesIO(backup)) as opened:
        members = {name: opened.read(name) for name in opened.namelist()}
    manifest = json.loads(members[MANIFEST])
    if random.random() < 0.5:
        members[MANIFEST] = kit.json_file(random, manifest)
    else:
        name = random.choice([name for name, table in manifest["tables"].items() if table["rows"]])
        first, _, rest = members[rows_path(name)].partition(b"\n")
        rows = members[rows_path(name)] = kit.json_file(random, json.loads(first)) + b"\n" + rest
        manifest["tables"][name] |= {"size": len(rows), "sha256": hashlib.sha256(rows).hexdigest()}
        members[MANIFEST] = json.dumps(manifest).encode()
    with ZipFile(file := io.BytesIO(), "w") as written:
        for name, content in members.items():
            written.writestr(name, content)
        written.comment = seal(members[MANIFEST])
    return file.getvalue()


def rows_in(data):
    archive = Archive(io.BytesIO(data))
    return {table: list(archive.lines(table)) for table in archive.models}


@kit.seeded(12)
def test_a_backup(backup, random):
    with kit.or_refused(Refused):
        assert rows_in(kit.raw(random, backup)) == rows_in(backup)
    with kit.or_refused(Refused):
        assert rows_in(resealed(random, backup))
