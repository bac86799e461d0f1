"""The commands as real processes."""

import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from hivewar_site.backups import saving
from hivewar_site.database import prepare_database
from tests.backups.conftest import restore
from tests.backups.helpers import contents, everything
from tests.battles.tabletop import open_battle
from tests.processes import HIVEWAR, PATIENCE, hivewar, new_browser, running
from tests.releases.club import furnish
from tests.releases.facts import facts


def test_a_ruined_site_is_restored_and_then_backed_up_while_it_runs(data, tmp_path):
    frozen = Path(__file__).parents[1] / "releases" / version("hivewar") / "backup.zip"
    data.mkdir()
    (data / "hivewar.sqlite3").write_text("What a bad disk left. " * 300)
    restored = hivewar("restore", "--overwrite", frozen)
    assert restored.stdout.startswith("Restored"), restored.stderr
    assert next(data.glob("backups/set-aside-*")).read_text().startswith("What a bad disk left.")

    with running("serve", "--port", "0", until="Ctrl-C") as (_, printed):
        site = re.search(r"http://127\.0\.0\.1:\d+", printed)[0]
        assert hivewar("backup", "again.zip").returncode == 0
        assert "This site is running. Stop it" in hivewar("restore", "--overwrite", frozen).stderr
        again = contents(tmp_path / "again.zip")
        watch_token = json.loads(again["rows/battles_battle.jsonl"].splitlines()[0])[2]
        assert "Example admin" in new_browser()(f"{site}/watch/{watch_token}/")
    assert again.keys() >= {name for name in contents(frozen) if name.startswith("files/")}


@pytest.mark.postgres
def test_a_club_moves_to_sqlite_and_back(
    transactional_db, data, new_postgres, monkeypatch, settings, tmp_path
):
    admin = furnish(tmp_path)
    known, before = facts(admin), everything()
    there, back = tmp_path / "there.zip", tmp_path / "back.zip"
    saving.save(there)
    assert hivewar("restore", there).stderr == hivewar("backup", back).stderr == ""
    assert (data / "hivewar.sqlite3").exists()
    assert contents(back) == contents(there)

    # As a club would move: to a database that has no tables yet.
    monkeypatch.setenv("DATABASE_URL", new_postgres)
    monkeypatch.setenv("HIVEWAR_DATA_DIR", str(tmp_path / "new host"))
    assert hivewar("restore", back).stderr == hivewar("backup", "moved.zip").stderr == ""
    assert contents(tmp_path / "moved.zip") == contents(there)

    call_command("flush", interactive=False)
    settings.MEDIA_ROOT = tmp_path / "new files"
    restore(back)
    assert everything() == before
    assert facts(admin) == known
    assert open_battle(admin).get().status_code == 200


@pytest.mark.postgres
def test_hosts_start_together(data, new_postgres, monkeypatch):
    def start(host):
        environment = os.environ | {"HIVEWAR_DATA_DIR": f"{data}-{host}"}
        command = [HIVEWAR, "clearsessions"]
        return subprocess.run(command, env=environment, capture_output=True, timeout=PATIENCE)

    monkeypatch.setenv("DATABASE_URL", new_postgres)
    with ThreadPoolExecutor() as pool:
        assert [(each.returncode, each.stderr) for each in pool.map(start, "AB")] == [(0, b"")] * 2


@pytest.mark.postgres
def test_another_hosts_connection_shuts_out_a_restore(club):
    other = connection.copy()
    other.ensure_connection()
    with closing(other), pytest.raises(CommandError, match="Stop the site on every host"):
        call_command("restore", club.backup, "--overwrite")


@pytest.mark.postgres
def test_a_database_out_of_reach_is_named_without_its_password(transactional_db, monkeypatch):
    connection.close()
    with monkeypatch.context() as patch, pytest.raises(CommandError) as refusal:
        patch.setitem(connection.settings_dict, "NAME", "absent")
        prepare_database()
    line = str(refusal.value)
    assert re.fullmatch(r".* database absent on 127\.0\.0\.1:\d+ cannot be used: .*", line)
    assert connection.settings_dict["PASSWORD"] not in line
