import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from hivewar_site.accounts.models import User
from hivewar_site.database import prune
from hivewar_site.limits import allowances, tallies
from hivewar_site.limits.askers import Asker
from hivewar_site.limits.models import Tally
from hivewar_site.limits.refusals import PastLimit
from rosters.models import Roster
from rosters.views import paste as paste_views
from tests.battles.tabletop import open_battle
from tests.conftest import PASSWORD, make_account

HTMX = {"HX-Request": "true"}


def paste(client, points, **extra):
    return client.post("/rosters/paste/", {"text": f"Line Squad - {points}"}, **extra)


def sign_up(name, address="192.0.2.1"):
    answers = {"name": name, "password": PASSWORD, "write_key": name}
    return Client(REMOTE_ADDR=address).post("/accounts/sign-up/", answers)


def test_past_a_limit_the_page_says_when_and_holds_what_was_typed(owner, shrink, clock):
    shrink(allowances.IMPORTS, player=2)
    assert [paste(owner, points).status_code for points in (1, 2)] == [200, 200]

    response = paste(owner, '3 "<b>')

    assert (response.status_code, response["Retry-After"]) == (429, "300")
    assert "a lot of imports in a short time. Try again in 5 minutes." in response.text
    assert 'name="text" value="Line Squad - 3 &quot;&lt;b&gt;"' in response.text
    assert "data-press-after" not in response.text
    assert owner.get("/rosters/paste/").status_code == 200
    clock.pass_(299)
    assert paste(owner, 3)["Retry-After"] == "1"
    clock.pass_(1)
    assert [paste(owner, points).status_code for points in (3, 4)] == [200, 429]


def test_htmx_gets_the_sentence_alone(owner, shrink):
    shrink(allowances.IMPORTS, player=1)
    paste(owner, 1)

    response = paste(owner, 2, headers=HTMX)

    assert (response.status_code, response["Content-Type"]) == (429, "text/plain; charset=utf-8")
    assert response.text == (
        "You have asked for a lot of imports in a short time. Try again in 10 minutes."
    )
    assert "Refresh" not in response


def test_a_refusal_writes_nothing_and_does_no_work(owner, shrink, monkeypatch):
    shrink(allowances.IMPORTS, player=1)
    paste(owner, 1)
    monkeypatch.delattr(paste_views, "read_text")

    with CaptureQueriesContext(connection) as queries:
        assert paste(owner, 2).status_code == 429

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_refused_write_still_counts(owner, shrink):
    shrink(allowances.IMPORTS, player=1)

    def upload(name):
        return owner.post("/rosters/import/", {"file": SimpleUploadedFile(name, b"PK\3\4")})

    assert upload("one.rosz").status_code == 422
    refusal = upload("two.rosz")
    assert (refusal.status_code, Roster.objects.count()) == (429, 0)
    assert 'type="file" name="file"' in refusal.text


def test_new_rosters_and_copies_share_a_limit(owner, shrink):
    shrink(allowances.ROSTERS, player=2)
    copying = owner.post("/rosters/new/", {"name": "First"}).url + "duplicate/"

    assert [owner.post(copying, {"write_key": key}).status_code for key in "ab"] == [302, 429]
    assert "a lot of new rosters" in owner.post("/rosters/new/", {"name": "Third"}).text
    assert Roster.objects.count() == 2


def test_a_double_tap_spends_once_but_repeats_are_not_endless(owner, shrink):
    shrink(allowances.IMPORTS, player=2)

    assert [paste(owner, 1).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [paste(owner, points).status_code for points in (2, 3)] == [200, 429]


def test_players_at_one_address_have_a_share_each_and_one_together(owner, opponent, shrink):
    shrink(allowances.IMPORTS, player=2, club=3)
    assert [paste(owner, n).status_code for n in (1, 2, 3, 4)] == [200, 200, 429, 429]
    assert paste(owner, 5, REMOTE_ADDR="192.0.2.9").status_code == 429
    assert paste(opponent, 1).status_code == 200

    newcomer = make_account("Newcomer")

    assert "Your network has asked" in paste(newcomer, 1).text
    assert paste(newcomer, 1, REMOTE_ADDR="192.0.2.9").status_code == 200


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.1", 429),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 302),
        ("2001:db8::1", "2001:db8::ffff:2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 302),
        ("", "localhost", 429),
    ],
)
def test_a_new_cookie_buys_no_more_sign_ups(db, shrink, first, second, status):
    shrink(allowances.SIGN_UPS, visitors=1)
    assert sign_up("First", first).status_code == 302

    response = sign_up("Second", second)

    assert response.status_code == status
    assert PASSWORD not in response.text
    assert not any(word in str(Tally.objects.values()) for word in ("192.0", "db8:"))


def test_eighty_players_sign_up_at_one_address_in_the_same_instant(db, clock):
    assert {sign_up(f"Player {number}").status_code for number in range(80)} == {302}
    assert User.objects.count() == 80


def test_rolling_a_city_every_two_seconds_never_runs_the_share_down(db, clock):
    asker = Asker("player", "club", is_player=True)
    for _ in range(10):
        tallies.Charge(allowances.GENERATORS, asker, "roll").spend()
        clock.pass_(2)

    assert [tally.key for tally in Tally.objects.filter(due__gt=clock.now)] == ["roll"]


def test_the_generator_is_limited_and_polls_and_taps_are_not(owner, shrink):
    shrink(allowances.GENERATORS, player=1)
    url = open_battle(owner).url("battle") + "hive-war/"
    rolls = [owner.post(f"{url}city/generate/", {"seed": seed}).status_code for seed in "ab"]

    with CaptureQueriesContext(connection) as queries:
        assert owner.get(f"{url}play/", headers=HTMX).status_code < 400
        assert owner.post(f"{url}play/tap/").status_code == 422

    assert rolls == [302, 429]
    assert not any("limits_" in query["sql"] for query in queries)


def test_spending_at_once_on_many_connections_never_passes_the_share(transactional_db, shrink):
    shrink(allowances.IMPORTS, player=5, club=8)
    start = threading.Barrier(6)

    def spend(thread):
        asker, allowed = Asker(f"player {thread % 2}", "club", is_player=True), 0
        start.wait()
        try:
            for number in range(4):
                tallies.Charge(allowances.IMPORTS, asker, f"{thread} {number}").spend()
                allowed += 1
        except PastLimit:
            pass
        finally:
            connection.close()
        return allowed

    with ThreadPoolExecutor(6) as pool:
        allowed = list(pool.map(spend, range(6)))

    assert sum(allowed) == 8
    assert max(sum(allowed[0::2]), sum(allowed[1::2])) <= 5


def test_counts_are_pruned_once_they_have_run_out(owner, clock):
    paste(owner, 1)
    prune()
    assert Tally.objects.count() == 3

    clock.pass_(61)
    prune()
    assert not Tally.objects.exists()


def test_a_count_that_cannot_be_stored_stops_nobody(owner, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(tallies, "_add", full)

    assert paste(owner, 1).status_code == 200


def test_the_host_can_turn_the_counting_off(owner, shrink, settings):
    settings.RATE_LIMITS = False
    shrink(allowances.IMPORTS, player=1)

    assert [paste(owner, points).status_code for points in (1, 2)] == [200, 200]
    assert not Tally.objects.exists()
