from itertools import cycle

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.test import Client, TestCase

from battles.models import Battle, Mode
from battles.models import Seat as SeatRow
from battles.services.acting import Actor
from battles.services.armies import take_roster
from battles.theatres.base import theatres
from battles.theatres.fortifications.models import SavedDatafax
from hivewar_site import demo, mail
from hivewar_site.accounts import links
from hivewar_site.accounts.models import Player, User
from hivewar_site.accounts.personal.leaving import Leaving
from hivewar_site.accounts.players import guest_return_path
from hivewar_site.jobs.models import Job
from rosters.services import originals, set_shared
from tests.accounts.helpers import reset_link, sign_in, sign_up
from tests.accounts.personal import (
    DELETE,
    LIST,
    Download,
    delete,
    is_stored,
    meet,
    models_holding,
    plant_secret,
    roster_of,
    rows,
    stored,
)
from tests.battles.tabletop import Seat, join, text_of
from tests.battles.test_access import OPEN_TO_SPECTATORS, ROUTES, url
from tests.conftest import make_account
from tests.reports.helpers import confirm, upload

NAME = "Quillon"
WITH_SECRETS = [slug for slug, theatre in theatres().items() if theatre.has_secrets]


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def leaver(db):
    return make_account(NAME)


def test_it_takes_the_password_and_guesses_are_throttled(leaver):
    for _ in range(5):
        assert "That is not your password" in text_of(delete(leaver, current="a-wrong-guess"))
    assert not models_holding("a-wrong-guess")
    delete(leaver, current="a-wrong-guess")
    assert delete(leaver).status_code == 429
    assert User.objects.filter(username=NAME).exists()


def test_a_guest_ticks_a_box_and_their_link_dies(guest):
    link = guest_return_path(guest.player)
    Client().post(link, {"choice": "continue"})
    assert "Tick the box" in text_of(delete(guest, sure=""))
    assert "Your guest pass is deleted" in text_of(guest.get(delete(guest).url))
    assert Client().get(link).status_code == 404
    assert not Player.objects.exists()
    assert not [each for each in Session.objects.all() if each.get_decoded().get("guest")]
    assert delete(guest).url.startswith("/accounts/sign-in/")


def test_the_examples_download_whole_and_then_leave_nothing_behind(leaver):
    demo.load_demo(player=leaver.player)
    set_shared(roster=roster_of(leaver), shared=True)
    SavedDatafax.objects.create(owner=leaver.player, document={"format": 1})
    own = SeatRow.objects.filter(player=leaver.player).first()
    upload(Seat(leaver, own.battle, own.side.letter))

    got, before = Download(leaver), rows()
    assert {each["theatre"] for each in got.document["battles"]} == theatres().keys()
    for key, label in {
        "rosters": "rosters.Roster",
        "loadouts": "loadouts.PreparedLoadout",
        "terrain": "terrain.OwnedTerrain",
        "layouts": "terrain.Layout",
        "datafaxes": "fortifications.SavedDatafax",
        "photos": "reports.Photo",
        "organised_campaigns": "campaigns.Campaign",
    }.items():
        assert len(got.document[key]) == len(before[label]) > 0
    assert len(got.document["memberships"][0]["tables"]) == 4
    assert "post" in {each["kind"] for each in got.document["chronicle"]}
    keys = {
        value
        for found in before.values()
        for row in found
        for name, value in row.items()
        if value and (name.endswith("token") or name in ("password", "session_key"))
    }
    everything = b"".join(got.files.values())
    assert len(keys) > 50
    assert not [key for key in keys if key.encode() in everything]

    page = text_of(leaver.get(DELETE))
    for words in (f"{len(before['rosters.Roster'])} rosters", "1 photo.", "The war for the hive"):
        assert words in page
    assert stored("photos")
    assert stored("rosters")
    assert delete(leaver).status_code == 302
    left = {label for label, found in rows().items() if found}
    sites_own = ("auth.", "contenttypes.", "limits.", "armydata.", "hivewar_site.Receipt")
    assert not [label for label in left if not label.startswith(sites_own)]
    assert stored("photos") == stored("rosters") == []


def test_the_account_leaves_no_browser_link_record_or_letter(leaver, admin):
    User.objects.filter(username=NAME).update(email="quillon@example.org", is_superuser=True)
    links.invite(admin=leaver.player.user, note="A friend")
    links.invite(admin=admin.player.user, note=NAME)
    reset, phone = reset_link(admin, leaver), Client()
    sign_in(phone, NAME)
    sign_in(Client(), NAME, "a-wrong-guess")
    letters = [{"to": "quillon@example.org"}, {"to": "other@example.org"}]
    job = Job.objects.create(kind=mail.KIND, key="k", payload={"letters": letters})
    assert AccessAttempt.objects.exists()
    assert "only site admin" not in text_of(leaver.get(DELETE))

    delete(leaver)
    assert not models_holding(NAME)
    assert Session.objects.get().pk == admin.session.session_key
    assert phone.get("/accounts/").status_code == 302
    assert Client().get(reset).status_code == 404
    job.refresh_from_db()
    assert job.payload == {"letters": letters[1:]}
    assert sign_up(Client(), NAME).status_code == 302


def test_the_only_admin_is_warned_and_a_new_link_makes_another(db, request):
    old = links.first_admin_link()
    admin = request.getfixturevalue("admin")
    assert "only site admin" in text_of(admin.get(DELETE))
    delete(admin)
    assert Client().get(old.get_absolute_url()).status_code == 404
    sign_up(Client(), "Heir", at=links.first_admin_link().get_absolute_url())
    assert User.objects.get().is_superuser


def test_an_upload_goes_with_the_last_roster_that_came_from_it(leaver, opponent):
    roster_of(leaver, b"Alone - 5\n")
    roster_of(leaver)
    kept = roster_of(opponent).current.file
    delete(leaver)
    assert [f"rosters/{name}" for name in stored("rosters")] == [kept.name]
    delete(opponent)
    assert stored("rosters") == []


def test_an_upload_that_crosses_the_deletion_keeps_its_file(leaver, opponent, monkeypatch):
    name, remove = roster_of(leaver).current.file.name, default_storage.delete

    def upload_first(name):
        monkeypatch.undo()
        roster_of(opponent)
        remove(name)

    monkeypatch.setattr(originals.default_storage, "delete", upload_first)
    delete(leaver)
    with default_storage.open(name) as file:
        assert file.read() == LIST
    with TestCase.captureOnCommitCallbacks(execute=True):
        roster_of(opponent)
        remove(name)
    assert default_storage.exists(name)


def pages_of(seat):
    """The status of each of a battle's pages for one player, and all their words."""
    own = theatres()[seat.battle.theatre].namespace
    names = [
        name
        for name, parameters in ROUTES.items()
        if name.partition(":")[0] in ("battles", own)
        and set(parameters) <= {"key", "letter"}
        and "sheet" not in name.removesuffix("sheets")
    ]
    pages = {
        name: seat.client.get(url(name, seat.battle.public_id, seat.letter), follow=True)
        for name in names
    }
    return {name: page.status_code for name, page in pages.items()}, "".join(
        page.text for page in pages.values()
    )


@pytest.mark.parametrize("slug", theatres())
def test_a_finished_battle_stays_as_it_was_under_a_neutral_name(slug, leaver, opponent):
    a, b = meet(slug, leaver, opponent)
    seat = a.battle.seats.get(player=leaver.player)
    take_roster(actor=Actor(a.battle.pk, leaver.player, seat.pk), roster=roster_of(leaver))
    if slug in WITH_SECRETS:
        plant_secret(a, "Alphanote")
    a.report("A", score_a=7, score_b=3)
    confirm(b)
    a.post("notes", "A", seen=0, text=f"By {NAME}")
    before = b.view
    assert "1 battle that others are in" in text_of(leaver.get(DELETE))

    delete(leaver)
    after, (statuses, words) = b.view, pages_of(b)
    assert set(statuses.values()) <= {200, 405}, statuses
    assert {statuses[name] for name in statuses.keys() & OPEN_TO_SPECTATORS} == {200}
    assert "Deleted player" in words
    assert NAME not in words
    assert not models_holding(NAME)
    assert is_stored("Alphanote") == (slug in WITH_SECRETS)
    assert (after.result.headline, after.result.scores) == ("Deleted player wins", (7, 3))
    assert after.side("A").army == before.side("A").army is not None
    assert [each.happening for each in after.entries] == [e.happening for e in before.entries]
    b.report("B")
    assert b.view.result.headline == "Deleted player wins"


@pytest.mark.parametrize(("slug", "hosts"), list(zip(WITH_SECRETS, cycle([True, False]))))
def test_the_seat_can_be_given_away_but_not_its_secrets(slug, hosts, leaver, opponent, stranger):
    a, b = meet(slug, *((leaver, opponent) if hosts else (opponent, leaver)))
    gone, left = (a, b) if hosts else (b, a)
    old_link = f"/join/{a.battle.seats.get(side__letter='B').invite_token}/"
    secrets, own = plant_secret(gone, "Alphanote"), plant_secret(left, "Bravonote")
    delete(leaver)
    assert not any(map(is_stored, secrets))
    assert all(map(is_stored, own))
    stranger.post(old_link)
    assert Seat(stranger, a.battle, gone.letter).get().status_code == 404
    assert left.post("reissue", mode="linked").status_code == 302
    join(left, stranger)
    assert left.view.side(gone.letter).player == "Stranger"


def test_a_game_under_way_keeps_its_score_and_can_be_finished_alone(leaver, opponent):
    a, b = meet("terrain-40k", leaver, opponent)
    a.play("start")
    a.play("vp", turn=1, side="A", reason="The bridge", vp=3)
    a.post("reopen", reason="A mistake")
    delete(leaver)
    view = b.view
    assert (view.theatre.score(view).totals, view.reopen_asked_by) == ((3, 0), "")
    assert "then confirms" not in text_of(b.get("result"))
    b.report("A")
    assert b.view.stage == "finished"
    b.report("draw")
    assert b.view.result.headline == "A draw"


@pytest.mark.parametrize("reporter", ["leaver", "opponent"])
def test_a_report_is_not_left_waiting(reporter, leaver, opponent):
    a, b = meet("zone-mortalis", leaver, opponent)
    (a if reporter == "leaver" else b).report("B", score_a=1, score_b=2)
    delete(leaver)
    if reporter == "leaver":
        assert b.view.stage == "reported"
        confirm(b)
    assert (b.view.stage, b.view.result.scores) == ("finished", (1, 2))


def test_a_battle_goes_with_the_last_of_its_players(leaver, opponent, stranger):
    meet("hive-war", leaver, opponent)
    theatres()["hive-war"].create_battle(host=leaver.player, mode=Mode.SHARED)
    delete(leaver)
    assert Battle.objects.count() == 1
    delete(opponent)
    assert not Battle.objects.exists()
    assert list(Player.objects.all()) == [stranger.player]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("Ash", "entered Ash, Ash Grey, Old Ash, Ashen.", "entered X, Ash Grey, Old Ash, Ashen."),
        ("Ash", "accepted Ash's challenge for Ash.", "accepted X's challenge for X."),
        ("1", "cancelled table 1 of Round 1 (1 v 11).", "cancelled table 1 of Round 1 (X v 11)."),
        ("a.*(", "made a.*( an organiser.", "made X an organiser."),
        ("李", "marked 李 as dropped out.", "marked X as dropped out."),
    ],
)
def test_only_the_name_is_taken_out_of_a_sentence(name, before, after):
    rename = Leaving(Player(), "X", {name}).renamer([name, "Ash Grey", "Old Ash", "Round 1"])
    assert rename(before) == after
