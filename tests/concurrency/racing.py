"""Two requests in the order that does most harm, every time and with no sleeping."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from copy import deepcopy

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.test import Client

PATIENCE = 60
# Sessions, limits and sign-in attempts are written in transactions of their own.
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!django_session|limits_|axes_)')


def race(first, second):
    """Their results. `first` is held just before its commit until `second` has ended or waits.

    So `second` reads the world without `first`'s write, unless a lock makes it wait.
    """
    at_commit, released, wants_sqlite = (threading.Event() for _ in range(3))

    def leader():
        own, wrote = connections[DEFAULT_DB_ALIAS], []
        commit = own.commit

        def note(execute, sql, *more):
            wrote.extend(WRITE.findall(sql))
            return execute(sql, *more)

        def held_commit():
            if wrote and not at_commit.is_set():
                at_commit.set()
                assert released.wait(PATIENCE)
            commit()

        own.commit = held_commit
        with own.execute_wrapper(note):
            return first()

    def follower():
        def note(execute, sql, *more):
            if connection.vendor == "sqlite" and not sql.startswith("SELECT"):
                wants_sqlite.set()
            return execute(sql, *more)

        connection.ensure_connection()
        with connection.execute_wrapper(note):
            return second()

    with ThreadPoolExecutor(2) as pool:
        try:
            ahead = pool.submit(closing, leader)
            until(ahead, at_commit.is_set)
            assert at_commit.is_set(), f"The first request wrote nothing: {ahead.result()}"
            behind = pool.submit(closing, follower)
            until(behind, lambda: wants_sqlite.is_set() or someone_waits())
        finally:
            released.set()
        return ahead.result(), behind.result()


def statuses(first, second):
    return tuple(response.status_code for response in race(first, second))


def together(*calls):
    """Their results, with nothing to order them."""
    start = threading.Barrier(len(calls), timeout=PATIENCE)

    def run(call):
        start.wait()
        return closing(call)

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def another_tab(client):
    """The same person in another thread. A test client serves one request at a time."""
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return twin


def closing(call):
    try:
        return call()
    finally:
        connection.close()


def until(future, condition):
    while not condition() and not wait([future], timeout=0.005).done:
        pass


def someone_waits():
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0"
        )
        return bool(cursor.fetchone())
