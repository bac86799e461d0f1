import json

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Mode
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player, User
from hivewar_site.accounts.personal import personal_modules
from rosters.services import import_again, read_upload, set_archived
from tests.accounts.personal import DOWNLOAD, LIST, Download, meet, plant_secret, roster_of
from tests.battles.tabletop import Seat
from tests.reports.helpers import confirm, upload

WITH_SECRETS = [slug for slug, theatre in theatres().items() if theatre.has_secrets]


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def test_every_relation_to_a_player_is_accounted_for():
    """A new one needs its place in its app's `personal`: in `export`, `forecast` and `erase`."""
    in_schema = {
        (field.model._meta.app_config.name, f"{model._meta.label}.{field.name}")
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model in (Player, User)
    }
    declared = set()
    for module in personal_modules():
        assert all(map(callable, (module.export, module.forecast, module.erase)))
        app = module.__name__.partition(".personal")[0]
        declared |= {(app, name) for name in module.RELATIONS}
    assert declared == in_schema


def test_a_visitor_is_asked_to_sign_in(anonymous):
    assert anonymous.get(DOWNLOAD).url.startswith("/accounts/sign-in/")


def test_a_guest_gets_the_same_document_as_an_account(guest, owner):
    theirs, account = Download(guest), Download(owner).document
    assert theirs.document["player"]["account"] is None
    assert account["player"]["account"]["is_admin"] is False
    assert theirs.document.keys() == account.keys()
    assert account["format"] == 1
    assert all(key in theirs.files["README.txt"].decode() for key in account)
    assert guest.get(DOWNLOAD).has_header("Content-Disposition")
    assert "no-store" in guest.get(DOWNLOAD)["Cache-Control"]
    for client in (guest, owner):
        assert DOWNLOAD in client.get("/accounts/").text


def test_a_roster_comes_with_its_history_and_uploads_and_imports_again(owner, opponent):
    roster, longer = roster_of(owner, filename="../../a:b.txt"), LIST + b"Scouts - 55\n"
    import_again(roster=roster, upload=read_upload(filename="new.txt", data=longer))
    set_archived(roster=roster, archived=True)
    roster_of(opponent, b"Somebody Else - 10\n")
    got = Download(owner)
    [entry] = got.document["rosters"]
    assert (entry["id"], entry["archived"], entry["points"]) == (roster.public_id, True, 375)
    assert [got.files[each["original"]] for each in entry["history"]] == [LIST, longer]
    assert entry["file"] == entry["history"][-1]["file"]
    again = [roster_of(opponent, got.files[each["file"]], "r.rosz") for each in entry["history"]]
    assert [each.points for each in again] == [320, 375]
    assert not any(".." in name or ":" in name for name in got.files)


def test_what_is_missing_or_damaged_costs_only_itself(owner):
    default_storage.delete(roster_of(owner, b"Lost - 1\n").current.file.name)
    roster_of(owner).revisions.update(source_document=b"damaged")
    theatres()["hive-war"].create_battle(host=owner.player, mode=Mode.SOLO).events.update(format=9)
    document = Download(owner).document
    found = [(bool(each["file"]), bool(each["original"])) for each in document["rosters"]]
    assert found == [(True, False), (False, True)]
    assert "another version" in document["battles"][0]["unreadable"]


@pytest.mark.parametrize("slug", WITH_SECRETS)
def test_an_opponents_secrets_stay_out_until_the_result_opens_them(slug, owner, opponent):
    a, b = meet(slug, owner, opponent)
    own, theirs = plant_secret(a, "Alphanote"), plant_secret(b, "Bravonote")
    got = Download(owner)
    assert all(map(got.holds, own))
    assert not any(map(got.holds, theirs))
    a.report("A")
    assert not any(map(Download(owner).holds, theirs))
    confirm(b)
    assert all(map(Download(owner).holds, theirs))


@pytest.mark.parametrize("slug", WITH_SECRETS)
@pytest.mark.parametrize("mode", [Mode.SHARED, Mode.SOLO])
def test_a_shared_device_does_not_give_away_the_other_side(slug, mode, owner):
    battle = theatres()[slug].create_battle(host=owner.player, mode=mode)
    b = Seat(owner, battle, "B")
    b.take_device()
    secrets = plant_secret(b, "Bravonote")
    assert any(map(Download(owner).holds, secrets)) == (mode == Mode.SOLO)


def test_one_who_lost_their_seat_sees_nothing_of_its_next_holder(owner, opponent, stranger):
    a, b = meet("hive-war", owner, opponent)
    b.post("leave")
    stranger.post(a.invitation())
    secrets = plant_secret(Seat(stranger, a.battle, "B"), "Bravonote")
    got = Download(opponent)
    assert len(got.document["battles"]) == 1
    assert not any(map(got.holds, secrets))


def test_a_battle_comes_with_its_result_and_the_players_own_notes_and_photos(owner, opponent):
    a, b = meet("zone-mortalis", owner, opponent)
    a.report("B", score_a=2, score_b=5, notes="Close.")
    confirm(b)
    for seat, words in ((a, "Mine"), (b, "Theirs")):
        upload(seat, caption=words)
        seat.post("notes", seat.letter, seen=0, text=words)
    got = Download(owner)
    [battle], [photo] = got.document["battles"], got.document["photos"]
    assert [(s["player"], s["is_own"]) for s in battle["sides"]] == [
        ("Owner", True),
        ("Opponent", False),
    ]
    assert [battle["result"][key] for key in ("winner", "scores")] == ["B", [2, 5]]
    assert battle["log"][-1]["text"] == "confirmed the result."
    assert got.document["report_notes"] == [{"battle": battle["id"], "side": "A", "text": "Mine"}]
    assert (photo["caption"], got.files[photo["file"]][:2]) == ("Mine", b"\xff\xd8")
    assert json.dumps(got.document).count("Theirs") == 0


def test_queries_grow_with_neither_rosters_nor_the_length_of_a_log(owner, opponent):
    def queries():
        with CaptureQueriesContext(connection) as made:
            Download(owner)
        return len(made)

    a, _ = meet("terrain-40k", owner, opponent)
    roster_of(owner)
    queries()
    few = queries()
    for number in range(4):
        roster_of(owner, b"Squad - %d\n" % (number + 1))
        a.report("A", score_a=number, score_b=0)
    assert queries() == few
