"""Each folder here was written by scripts/freeze-release, and never changes once released."""

import json
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import current_player
from hivewar_site.database import prepare_database
from rosters.models import Roster
from tests.backups.conftest import own_folder, own_sqlite, restore  # noqa: F401
from tests.campaigns.club import campaign_of
from tests.campaigns.test_files import bring
from tests.releases.facts import facts, open_everything, roster_facts, row_counts, standings

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/expected.json"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def expected_of(release):
    return json.loads((release / "expected.json").read_text())


def within(then, now):
    """A later release may add keys, but keeps each value."""
    if isinstance(then, dict):
        return all(key in now and within(value, now[key]) for key, value in then.items())
    if isinstance(then, list):
        return len(then) == len(now) and all(map(within, then, now))
    return then == now


def still_signed_in(settings):
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    for key in Session.objects.values_list("pk", flat=True):
        browser = Client()
        browser.cookies[settings.SESSION_COOKIE_NAME] = key
        yield str(current_player(browser.get("/accounts/").wsgi_request))


def signed_in_to_whole_site(release, settings):
    expected = expected_of(release)
    assert row_counts().items() >= expected["rows"].items()
    assert set(still_signed_in(settings)) >= {expected["admin"]["username"], "Example guest"}
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    admin = Client()
    assert admin.post(reverse("accounts:sign-in"), expected["admin"]).status_code == 302
    admin.player = Player.objects.get(user__username=expected["admin"]["username"])
    assert facts(admin) == expected["facts"]
    # Nothing imports the campaign's JSON, so it is today's export that must still agree with it.
    then = json.loads((release / "exports/campaign.json").read_bytes())
    now = admin.get(reverse("campaigns:export", args=[expected["exports"]["campaign.json"]]))
    assert within(then, now.json())
    return admin


def test_this_release_is_frozen():
    assert version("hivewar") in [folder.name for folder in RELEASES], "Run scripts/freeze-release."


@every_release
@pytest.mark.usefixtures("own_sqlite")
def test_its_data_folder_is_upgraded_whole(release, settings):
    with ZipFile(release / "site.zip") as zipped:
        zipped.extractall(settings.DATA_DIR)
    settings.SECRET_KEY = (settings.DATA_DIR / "secret_key").read_text()
    prepare_database()
    open_everything(signed_in_to_whole_site(release, settings))


@every_release
def test_its_backup_is_restored_whole(release, settings, transactional_db):
    restore(release / "backup.zip")
    admin = signed_in_to_whole_site(release, settings)
    # On SQLite, the test above has opened the same rows.
    if connection.vendor == "postgresql":
        open_everything(admin)


def imported(client, name, data):
    response = client.post(reverse("rosters:import"), {"file": SimpleUploadedFile(name, data)})
    assert response.status_code == 302, name
    roster = Roster.objects.latest("pk")
    assert "not-understood" not in [each.code for each in roster.current.source.report], name
    return roster_facts(roster)


@every_release
def test_its_exported_rosters_come_back(release, owner):
    expected = expected_of(release)
    files = sorted(release.glob("exports/roster-*"))
    assert len(files) >= 4
    for file in files:
        wanted = expected["facts"]["rosters"][expected["exports"][file.name]]
        assert imported(owner, file.name, file.read_bytes()) == wanted


@every_release
def test_its_exported_campaign_comes_back(release, owner):
    """The tables hold games and no awards, so it is each player's record that must match."""

    def records(rows):
        return {name: games for _, name, _, *games in (row.split(", ") for row in rows)}

    expected = expected_of(release)
    campaign = campaign_of(owner.player, players=[], names=0)
    for table in ("players", "results"):
        page = bring(owner, campaign, (release / f"exports/campaign-{table}.csv").read_bytes())
        assert "Imported" in page.text
    wanted = expected["facts"]["standings"][expected["exports"]["campaign-results.csv"]]
    assert records(standings(owner, campaign)) == records(wanted)


@every_release
def test_the_rosters_in_its_players_download_come_back(release, owner):
    wanted = expected_of(release)["facts"]["rosters"]
    with ZipFile(release / "exports/player-data.zip") as zipped:
        rosters = json.loads(zipped.read("data.json"))["rosters"]
        found = {
            each["id"]: imported(owner, "a.rosz", zipped.read(each["file"])) for each in rosters
        }
    assert found == wanted
