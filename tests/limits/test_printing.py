from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from hivewar_site.database import prune
from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.models import Job
from hivewar_site.limits import allowances, gates
from hivewar_site.limits.models import Ticket
from hivewar_site.pdf import cache, waiting
from tests.conftest import make_account
from tests.pdf import urls

pytestmark = pytest.mark.urls("tests.pdf.urls")
PDF = b"%PDF-1.7 specimen\n%%EOF\n"


@pytest.fixture(autouse=True)
def press(monkeypatch, settings, tmp_path):
    """Stands still until a test calls it to make every waiting sheet."""
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(worker.Worker, "drain", lambda self: None)

    def run():
        while job := queue.claim("pdf"):
            cache.write(job.key, PDF)
            queue.finish(job, {})

    return run


def ask(client, text, **query):
    return client.get("/specimen.pdf", {"text": text, **query})


def test_waiting_builds_and_writes_nothing_and_collecting_spends_nothing(
    owner, shrink, press, clock, monkeypatch
):
    shrink(allowances.SHEETS, player=1)
    ask(owner, "one", title="1984")

    with monkeypatch.context() as patch, CaptureQueriesContext(connection) as queries:
        patch.delattr(urls, "sheet_response")
        pages = [ask(owner, "one", title="1984") for _ in range(3)]
    clock.pass_(120)
    press()

    assert all(page.status_code == 202 and "<h1>1984</h1>" in page.text for page in pages)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert ask(owner, "one", title="1984").content == PDF
    assert ask(owner, "two").status_code == ask(owner, "two", format="html").status_code == 429


def test_one_player_cannot_fill_the_queue(owner, opponent, shrink, press):
    shrink(waiting.SHEETS, player=2)
    assert [ask(owner, text).status_code for text in "ab"] == [202, 202]

    refusal = ask(owner, "c")

    assert (refusal.status_code, refusal["Retry-After"]) == (429, "30")
    assert "You have 2 sheets waiting to be made already. Try again in 30 seconds." in refusal.text
    assert 'href="?text=c&amp;format=html"' in refusal.text
    assert ask(owner, "c", format="html").status_code == 200
    assert ask(owner, "a").status_code == ask(opponent, "c").status_code == 202
    press()
    assert ask(owner, "d").status_code == 202


def test_nor_can_one_address_with_new_accounts_or_new_cookies(db, shrink):
    shrink(waiting.SHEETS, club=2, visitors=1)

    assert [ask(Client(), text).status_code for text in "ab"] == [202, 429]
    assert [ask(make_account(name), name).status_code for name in "xyz"] == [202, 202, 429]
    assert ask(Client(REMOTE_ADDR="192.0.2.9"), "b").status_code == 202


@pytest.mark.parametrize("line", [waiting.SHEETS, waiting.BINDERS], ids=lambda line: line.kind)
def test_an_address_leaves_room_for_others(line):
    assert line.shares.player < line.shares.club < line.room - line.shares.visitors


def test_a_full_queue_says_so_before_building_the_sheet(anonymous, owner, monkeypatch):
    monkeypatch.setitem(vars(waiting.SHEETS), "room", 1)
    ask(anonymous, "first")
    monkeypatch.delattr(urls, "sheet_response")

    refusal = ask(owner, "second")

    assert (refusal.status_code, refusal["Retry-After"]) == (503, "60")
    assert "Too many sheets are waiting to be made. Try again in 1 minute." in refusal.text
    assert ask(anonymous, "first").status_code == 202


def test_a_rush_waits_for_its_turn_to_join(owner, occupy):
    places = occupy(gates.SHEETS)

    page = ask(owner, "one")

    assert (page.status_code, "Refresh" in page, Job.objects.count()) == (202, True, 0)
    places.close()
    assert (ask(owner, "one").status_code, Job.objects.count()) == (202, 1)


def test_an_organiser_prints_32_tables_behind_a_whole_club_night(owner, opponent, clock):
    ask(opponent, "first")
    ticket, night = Ticket.objects.get(), range(80 * 5)
    Job.objects.bulk_create(Job(kind="pdf", key=str(n)) for n in night)
    Ticket.objects.bulk_create(
        Ticket(str(n), f"player {n // 5}", ticket.address, "pdf", str(n), ticket.issued_at)
        for n in night
    )

    pages = [ask(owner, f"Table {number}") for number in range(32)]

    assert {(page.status_code, page["Refresh"]) for page in pages} == {(202, "20")}
    assert "Waiting behind 432 other sheets" in pages[-1].text


def test_old_tickets_are_pruned(owner):
    ask(owner, "old")
    Ticket.objects.update(issued_at=timezone.now() - timedelta(days=2))
    ask(owner, "new")

    prune()

    assert Ticket.objects.count() == 1
