"""The order in which a server takes its requests."""

import re
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest
from django.urls import reverse

from battles.theatres.base import theatres
from hivewar_site import turns
from hivewar_site.limits.allowances import SHEETS
from tests.limits.test_routes import routes

PATIENCE = 60
SHEET, PAGE, POLL = "/battles/k/sheets/pack.pdf?paper=a4", "/rosters/", "/battles/k/?seen=3-1"


class Server:
    def __init__(self, order):
        self.started, self.served = SimpleQueue(), []
        self.turns = turns.Turns(self.started.put, **order)

    def ask(self, *addresses):
        for address in addresses:
            requests = [SimpleNamespace(request_uri=address)]
            serve = lambda address=address: self.served.append(address)  # noqa: E731
            self.turns.add_task(SimpleNamespace(requests=requests, service=serve))

    def serve_all(self):
        while not self.started.empty():
            assert self.started.qsize() == 1
            self.started.get().service()
        return self.served


@pytest.fixture
def server(settings, monkeypatch):
    """With no watch, so that a turn ends only when its request does."""
    monkeypatch.setattr(turns.Turns, "_watch", lambda self: None)
    monkeypatch.setattr(turns, "LONGEST_STANDSTILL", PATIENCE)
    monkeypatch.setattr(turns, "LONGEST_TURN", 10 * PATIENCE)
    monkeypatch.setattr(turns, "FIRST_WAITS", 10 * PATIENCE)
    return Server(settings.REQUEST_ORDER)


def test_every_theatres_taps_overtake_polls_then_pages_then_sheets(server):
    taps = [reverse(f"{each.namespace}:tap", args=["k"]) for each in theatres().values()]
    server.ask("/", SHEET, PAGE, POLL, *taps)
    assert server.serve_all() == ["/", *taps, POLL, PAGE, SHEET]


def test_the_last_line_is_for_sheets_and_takes_them_all(settings):
    last = {route for route, _ in routes() if re.search(settings.REQUEST_ORDER["last"], route)}
    sheets = {route for route, view in routes() if getattr(view, "allowance", None) is SHEETS}
    assert last == sheets


def test_polls_go_one_by_one_beside_a_slow_request_and_pages_wait_for_it(server, monkeypatch):
    monkeypatch.setattr(turns, "FIRST_WAITS", 0)
    server.ask(SHEET)
    slow = server.started.get()
    server.ask(PAGE, POLL, POLL)
    assert server.serve_all() == [POLL, POLL]
    slow.service()
    assert server.serve_all() == [POLL, POLL, SHEET, PAGE]


def test_a_line_that_has_stood_still_gets_one_turn(server, monkeypatch):
    server.ask("/", SHEET, SHEET)
    later = turns.time.monotonic() + 2 * PATIENCE
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: later))
    server.ask(POLL, POLL)
    assert server.serve_all() == ["/", SHEET, POLL, POLL, SHEET]


def test_a_request_that_fails_or_has_no_address_passes_the_turn_on(server):
    server.turns.add_task(SimpleNamespace(requests=[object()], service=lambda: 1 / 0))
    server.ask(PAGE)
    with pytest.raises(ZeroDivisionError):
        server.started.get().service()
    assert server.serve_all() == [PAGE]


@pytest.mark.parametrize("is_working", [False, True])
def test_a_request_that_waits_or_runs_long_holds_nobody_up(settings, monkeypatch, is_working):
    clock = iter(range(10**9)).__next__ if is_working else lambda: 0
    time = SimpleNamespace(monotonic=turns.time.monotonic, sleep=Event().wait, process_time=clock)
    monkeypatch.setattr(turns, "time", time)
    monkeypatch.setattr(turns, "LONGEST_TURN", 0.05 if is_working else 2 * PATIENCE)
    server = Server(settings.REQUEST_ORDER)
    server.ask(SHEET, PAGE)
    slow = server.started.get()
    server.started.get(timeout=PATIENCE).service()
    slow.service()
    assert server.served == [PAGE, SHEET]
