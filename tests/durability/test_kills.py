"""The server is killed in the middle of writes, again and again."""

import itertools
import os
import random
import signal
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException

import pytest
from django.db import connection
from django.urls import reverse

from battles.campaigns.ledger import war_of
from hivewar_site import environment
from hivewar_site.models import Receipt
from tests.campaigns.club import campaign_of
from tests.campaigns.opened import opened
from tests.durability import writes
from tests.durability.servers import eventually, nursery
from tests.processes import PATIENCE
from tests.settings import POSTGRES

KILLS = 10 if POSTGRES else 50
PHONES = 4


class Rush:
    """Phones that send writes, each as soon as its last is answered, until the server has gone."""

    def __init__(self, server, waiting):
        self.server, self.waiting = server, waiting
        self.begun, self.in_flight, self.acknowledged = [], set(), []
        self.receipts = Receipt.objects.count()
        self.taking = threading.Lock()

    def phone(self):
        while True:
            with self.taking:
                self.begun.append(write := next(self.waiting))
            try:
                write.save(self.server, on_sent=lambda write=write: self.in_flight.add(write))
            except (OSError, HTTPException):
                return
            self.in_flight.remove(write)
            self.acknowledged.append(write)

    def has_unanswered_commit(self):
        receipts = ask_aside(f"SELECT count(*) FROM {Receipt._meta.db_table}") or 0
        return receipts > self.receipts + len(self.acknowledged)

    def freeze(self, dice, is_the_moment):
        """Stops the server at such a moment, with requests in flight, and returns those."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            time.sleep(dice.uniform(0, 0.01))
            sent = self.in_flight.copy()
            os.kill(self.server.pid, signal.SIGSTOP)
            time.sleep(0.002)
            if len(sent & self.in_flight) > 1 and is_the_moment():
                return sent
            os.kill(self.server.pid, signal.SIGCONT)
        pytest.fail("The server was never caught in a write.")


def ask_aside(query, before=""):
    """One value, or None while SQLite is locked. It leaves SQLite's files unopened."""
    if POSTGRES:
        with connection.cursor() as cursor:
            return cursor.execute(query).fetchone()[0]
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as probe:
        try:
            return probe.executescript(before).execute(query).fetchone()[0]
        except sqlite3.OperationalError:
            return None


def is_mid_transaction():
    if POSTGRES:
        ours = "pg_stat_activity WHERE datname = current_database()"
        return ask_aside(f"SELECT count(backend_xid) > 0 FROM {ours}")
    return ask_aside("SELECT 1", before="BEGIN IMMEDIATE") is None


def await_backends():
    """PostgreSQL may yet carry out a COMMIT that a killed server had sent."""
    if POSTGRES:
        eventually(lambda: not is_mid_transaction())


class Season:
    """What has been sent so far, and so what the database must hold."""

    def __init__(self, seats):
        self.seats, self.clients = seats, [seat.client for seat in seats]
        players = [client.player for client in self.clients]
        self.campaign = campaign_of(players[0], players=players)
        self.saved, self.files = [], set()

    def deal(self, dice):
        """Sets a new table and a new roster, and returns writes to them in a seeded order."""
        a, b = opened(self.campaign, *self.clients)
        assert a.post("report", replaces="", winner="A").status_code == 302
        a.client.post(reverse("rosters:new"), {"name": "Growing"})
        a.client.cookies.pop("messages", None)
        self.roster = a.client.player.rosters.latest("pk")
        self.versions, self.receipts = writes.unexplained_versions(), Receipt.objects.count()
        deck = [writes.confirmation(b), writes.upload(b.client), writes.photo(a), writes.photo(b)]
        deck += [writes.roster_edit(a.client, self.roster) for _ in range(2)]
        deck += [writes.tap(seat) for seat in self.seats]
        dice.shuffle(deck)
        return itertools.chain(deck, map(writes.tap, itertools.cycle(self.seats)))

    def check(self, begun):
        """Returns the writes that are there, having found no half of any."""
        there = [write for write in begun if write.is_there()]
        assert Receipt.objects.count() == self.receipts + len(there)
        assert writes.unexplained_versions() == self.versions
        writes.check_roster(self.roster)
        writes.check_files(self.files)
        return there

    def recover(self, server, rush):
        """After a restart. Returns the unacknowledged writes that had been committed."""
        writes.check_database()
        there = self.check(rush.begun)
        assert set(rush.acknowledged) <= set(there)
        unanswered = [write for write in rush.begun if write not in rush.acknowledged]
        for write in [*unanswered, *rush.acknowledged[-1:]]:
            write.save(server)
        assert self.check(rush.begun) == rush.begun
        self.saved += rush.begun
        return [write for write in unanswered if write in there]


@pytest.mark.django_db(transaction=True)
def test_every_acknowledged_write_outlives_the_kills_and_none_is_left_half_done(
    in_play, b, tmp_path
):
    season, rush = Season([in_play, b]), None
    cut_off, committed_unheard = Counter(), 0

    with nursery(tmp_path) as serving, ThreadPoolExecutor(PHONES) as pool:
        for kill in range(KILLS):
            dice = random.Random(kill)
            # A PDF worker takes a second to start, so only some of the servers have one to orphan.
            with serving(*["pdf"] * (kill % 10 == 5)) as server:
                if rush:
                    committed_unheard += len(season.recover(server, rush))
                rush = Rush(server, season.deal(dice))
                # So that the next server is the first to open what this one leaves.
                connection.close()
                phones = [pool.submit(rush.phone) for _ in range(PHONES)]
                answers = dice.randint(1, 5)
                while len(rush.acknowledged) < answers and not any(p.done() for p in phones):
                    time.sleep(0.002)
                for phone in filter(lambda phone: phone.done(), phones):
                    pytest.fail(f"A phone stopped before the kill: {phone.exception()}")
                moments = [rush.has_unanswered_commit, lambda: True, *[is_mid_transaction] * 3]
                sent = rush.freeze(dice, moments[kill % 5])
            for phone in phones:
                phone.result()
            await_backends()
            assert not server.errors()
            lost = sent.difference(rush.acknowledged)
            assert lost
            cut_off.update(write.kind for write in lost)
        with serving() as server:
            committed_unheard += len(season.recover(server, rush))

    print(f"{len(season.saved)} writes; cut off: {dict(cut_off)}; {committed_unheard} committed")
    assert POSTGRES or (len(cut_off) == 5 and committed_unheard)
    assert all(write.is_there() for write in season.saved)
    counts = Counter(write.kind for write in season.saved)
    assert sum(in_play.view.theatre.score(in_play.view).totals) == counts["tap"]
    standings = war_of(season.campaign).members.values()
    assert sorted(each.points for each in standings) == [0, 3 * counts["result"]]
    assert not list(tmp_path.glob("hivewar-worker-*"))


def test_sqlite_is_told_to_reach_the_disk_at_each_commit(tmp_path):
    """A kill cannot show this, as the system's cache outlives it. A power cut would."""
    file = tmp_path / "site.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA synchronous=NORMAL")  # Some builds' default.
        database.executescript(environment.database(file)["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)
