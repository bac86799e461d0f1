"""A full disk and a lost or locked database: a clear answer, no half a write, and no restart."""

import datetime
import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from battles.models import Battle, Result
from hivewar_site import database, greeting, outages
from hivewar_site.accounts.models import OneTimeLink
from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.models import Job
from hivewar_site.outages import BUSY, DISK, LOST
from tests.durability import writes
from tests.durability.faults import Relay, locked, no_room_in
from tests.durability.servers import Reply, database_url, eventually, nursery
from tests.reports.helpers import picture
from tests.settings import POSTGRES

pytestmark = pytest.mark.django_db(transaction=True)


def assert_explains(reply, outage, *, htmx=False):
    if not isinstance(reply, Reply):
        reply = Reply(reply.status_code, reply.headers, reply.text)
    assert reply.status == outage.status
    assert reply.headers["Retry-After"] == str(outage.retry_seconds)
    assert reply.headers["Cache-Control"] == "no-store"
    assert reply.headers["Content-Type"].startswith("text/plain" if htmx else "text/html")
    assert reply.text == outage.sentence if htmx else f"<h1>{outage.heading}</h1>" in reply.text


@pytest.mark.parametrize(("fault", "outage"), [(no_room_in, DISK), (locked, BUSY)])
def test_a_write_that_the_database_turns_away_is_explained_and_reading_goes_on(
    in_play, fault, outage, caplog
):
    tap = writes.tap(in_play)
    form = tap.fields | {"write_key": tap.key}
    versions = writes.unexplained_versions()

    with fault("battles_battle"):
        assert_explains(tap.client.post(tap.path, form), outage)
        assert_explains(in_play.tap(**form), outage, htmx=True)
        assert in_play.get("hive_war:play").status_code == 200

    assert not tap.is_there()
    assert [(each.name, each.exc_info) for each in caplog.records if each.levelname == "ERROR"] == [
        ("hivewar_site.outages", None)
    ] * 2
    in_play.play(**form)
    assert tap.is_there()
    assert writes.unexplained_versions() == versions


def test_a_session_that_cannot_be_saved_is_not_taken_for_a_bad_request(a, caplog):
    guest = Client()
    guest.session.save()
    invitation = a.invitation()

    with no_room_in("django_session"):
        assert_explains(guest.post(invitation, {"name": "Guest"}), DISK)

    assert not any(record.exc_info for record in caplog.records)


def test_an_overdue_result_waits_for_room_and_its_battle_can_still_be_read(a, b):
    Battle.objects.update(confirm_after=48)
    a.report("A")
    Result.objects.update(confirms_at=timezone.now() - datetime.timedelta(hours=1))

    with no_room_in("battles_battle"):
        assert b.get().status_code == b.client.get("/").status_code == 200

    assert Result.objects.get().status == "reported"
    b.get()
    assert Result.objects.get().status == "confirmed"


def test_a_start_on_a_full_disk_goes_on_without_the_admins_link_or_says_what_to_do():
    with no_room_in("accounts_onetimelink"):
        assert "start again for the admin's link" in greeting.entry_links()[-1]
        with pytest.raises(CommandError, match="Free some space"), database.opened():
            OneTimeLink.objects.create()
    assert "/first-admin/" in greeting.entry_links()[-1]


def test_a_sheet_whose_job_cannot_be_claimed_for_want_of_room_says_so(a, monkeypatch):
    def claim(kind):
        with no_room_in("jobs_job"):
            Job.objects.update(percent=1)

    monkeypatch.setattr(queue, "claim", claim)
    monkeypatch.setattr("hivewar_site.pdf.views.WAIT_SECONDS", 0.1)

    def answer():
        response = a.get("story-sheet")
        return response.status_code != 202 and response

    assert_explains(eventually(answer), DISK)
    worker.stop_worker("pdf")


def test_other_errors_are_still_faults_of_ours(a, monkeypatch, caplog):
    with pytest.raises(Exception, match="no_such_table") as raised, connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM no_such_table")
    for error in (raised.value, OperationalError(), FileNotFoundError(2, "Gone"), KeyError()):
        assert outages.outage_behind(error) is None

    monkeypatch.setattr("hivewar_site.middleware._is_local", lambda host: 1 / 0)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500 and "Something broke" in response.text
    assert caplog.records[-1].exc_info


def test_a_server_with_a_full_disk_serves_pages_and_saves_again_once_there_is_room(
    in_play, tmp_path, files
):
    unsaved = [writes.upload(in_play.client, 4000), writes.photo(in_play, picture((900, 900)))]
    # Waitress would keep this one in a file of its own.
    unsaved.append(writes.photo(in_play, picture() + bytes(900_000)))
    if not POSTGRES:
        # This photo's files fit, and its row does not.
        unsaved += [writes.photo(in_play), writes.tap(in_play)]

    with nursery(tmp_path) as serving, serving() as server:
        writes.tap(in_play).save(server)
        room = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        # The log is a file too, and fits in this.
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (4000, room[1]))
        for write in unsaved:
            assert_explains(write.send(server), DISK, htmx=write.kind == "tap")
            assert not write.is_there()
        assert server.ask(in_play.client, in_play.url("hive_war:play")).status == 200
        assert len(server.errors()) == len(unsaved)
        assert not list(files.glob("photos/*")) + list(files.glob(".unfinished/*"))
        writes.check_files(set())

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, room)
        for write in unsaved:
            write.save(server)
            assert write.is_there()
    writes.check_database()


@pytest.mark.postgres
def test_a_server_that_loses_its_database_says_so_and_carries_on_when_it_is_back(in_play, tmp_path):
    relay, client = Relay(database_url()), in_play.client
    refused, unheard, after = (writes.tap(in_play) for _ in range(3))
    relay.up()
    try:
        with nursery(tmp_path, url=relay.url) as serving, serving() as server:
            writes.tap(in_play).save(server)
            relay.down()
            assert_explains(refused.send(server), LOST, htmx=True)
            assert_explains(server.ask(client, "/"), LOST)
            # The check of this name reads the database before any view is chosen.
            assert_explains(server.ask(client, "/", host="club.example.org"), LOST)
            assert server.ask(client, "/static/site/base.css").status == 200
            assert len([line for line in server.errors() if "'/" in line]) == 3
            assert not refused.is_there()

            relay.up()
            refused.save(server)

            relay.cut_after = b"COMMIT"
            assert_explains(unheard.send(server), LOST, htmx=True)
            assert unheard.is_there()
            unheard.save(server)

            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
                )
            after.save(server)
    finally:
        relay.down()
    assert refused.is_there() and unheard.is_there() and after.is_there()


def test_a_killed_pdf_worker_is_tried_again_then_owned_up_to_and_replaced(a, tmp_path):
    path, killed = a.url("story-sheet"), set()

    def new_worker():
        tasks = Path(f"/proc/{server.pid}/task").iterdir()
        pids = set(map(int, " ".join(map(children, tasks)).split())) - killed
        return next(filter(has_started, pids), None)

    def has_started(pid):
        """Frozen between fork and exec, it would hold up the thread that is starting it."""
        try:
            return b"jobs.child" in Path(f"/proc/{pid}/cmdline").read_bytes()
        except OSError:
            return False

    def children(task):
        try:
            return (task / "children").read_text()
        except OSError:  # The thread has just ended.
            return ""

    def answer():
        reply = server.ask(a.client, path)
        return reply.status != 202 and reply

    with nursery(tmp_path) as serving, serving("pdf") as server:
        # Frozen, the worker cannot finish before it is killed.
        os.kill(eventually(new_worker), signal.SIGSTOP)
        with ThreadPoolExecutor() as pool:
            told = pool.submit(eventually, answer)
            for attempt in (1, 2):
                job = eventually(Job.objects.filter(state="running", attempts=attempt).first)
                if attempt == 1:
                    # A worker that dies before it is handed the job is replaced at no cost.
                    eventually(Job.objects.filter(touched_at__gt=job.touched_at).exists)
                os.kill(pid := eventually(new_worker), signal.SIGKILL)
                killed.add(pid)
        reply = told.result()

        assert reply.status == 503 and reply.headers["Retry-After"]
        assert "The work was cut off twice" in reply.text and "Try the PDF again" in reply.text
        assert eventually(answer).text.startswith("%PDF")
        assert server.log.read_text().count("ended in mid-job, with status -9") == 2
