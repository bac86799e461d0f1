"""Faults that the database itself reports, and a network that can be cut."""

import select
import socket
import sqlite3
import threading
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from django.db import connection

from tests.settings import POSTGRES


@contextmanager
def no_room_in(table):
    """Writes to the table fail as on a full disk, on this thread's connection."""
    if POSTGRES:
        fill = [
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$",
            f"CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON {table} EXECUTE FUNCTION no_room()",
        ]
        free = ["DROP FUNCTION no_room CASCADE"]
    else:
        # The file may not grow, and each write needs more than its spare pages.
        grow = "BEGIN INSERT INTO ballast VALUES (zeroblob(100000000)); END"
        fill = [
            "CREATE TABLE ballast (bytes)",
            f"CREATE TRIGGER on_insert BEFORE INSERT ON {table} {grow}",
            f"CREATE TRIGGER on_update BEFORE UPDATE ON {table} {grow}",
            "PRAGMA max_page_count=1",
        ]
        free = ["PRAGMA max_page_count=1073741823", "DROP TABLE ballast"]
        free += ["DROP TRIGGER on_insert", "DROP TRIGGER on_update"]
    _run(*fill)
    try:
        yield
    finally:
        _run(*free)


@contextmanager
def locked(table):
    """Another program is writing, for longer than this thread's connection will wait."""
    if POSTGRES:
        other = connection.get_new_connection(connection.get_connection_params())
        other.execute(f"LOCK {table} IN EXCLUSIVE MODE")
        _run("SET lock_timeout=10")
    else:
        other = sqlite3.connect(connection.settings_dict["NAME"])
        other.execute("BEGIN IMMEDIATE")
        _run("PRAGMA busy_timeout=10")
    with closing(other):
        yield
    connection.close()


def _run(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


class Relay:
    """Stands between a server and the tests' PostgreSQL. While it is down, its port refuses."""

    def __init__(self, url):
        parts = urlsplit(url)
        self.target = parts.hostname, parts.port
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.address = spare.getsockname()
        account = parts.netloc.rpartition("@")[0]
        self.url = parts._replace(netloc=f"{account}@127.0.0.1:{self.address[1]}").geturl()
        # If the server sends these bytes, they arrive, and then the line is cut.
        self.cut_after = None

    def up(self):
        self._is_up = True
        self._thread = threading.Thread(target=self._run, args=[socket.create_server(self.address)])
        self._thread.start()

    def down(self):
        self._is_up = False
        self._thread.join()

    def _run(self, listener):
        peers = {}
        while self._is_up:
            for end in select.select([listener, *peers], [], [], 0.02)[0]:
                if end is listener:
                    near, far = listener.accept()[0], socket.create_connection(self.target)
                    peers |= {near: far, far: near}
                elif end in peers and not self._pass_on(end, peers[end]):
                    for each in (peers[end], end):
                        del peers[each]
                        each.close()
        for end in (listener, *peers):
            end.close()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            sink.sendall(data := source.recv(65536))
            if self.cut_after and self.cut_after in data:
                self.cut_after = None
                sink.recv(65536)
                return False
            return bool(data)
        return False
