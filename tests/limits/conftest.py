from contextlib import ExitStack

import pytest

from hivewar_site.limits import guard, tallies


@pytest.fixture
def clock(monkeypatch):
    """Stands still until `clock.pass_(seconds)`."""

    class Clock:
        now = tallies._now()

        def pass_(self, seconds):
            self.now += seconds * tallies.SECOND

    clock = Clock()
    monkeypatch.setattr(tallies, "_now", lambda: clock.now)
    return clock


@pytest.fixture
def shrink(monkeypatch, clock):
    """Changes some of the shares of an allowance or a queue."""

    def change(limit, **shares):
        monkeypatch.setitem(vars(limit), "shares", limit.shares._replace(**shares))

    return change


@pytest.fixture
def occupy(monkeypatch):
    """Takes every working place at a gate, until what it returns is closed."""
    monkeypatch.setattr(guard, "POST_WAITS_SECONDS", 0)
    monkeypatch.setattr(guard, "GET_WAITS_SECONDS", 0)
    with ExitStack() as places:

        def take(gate):
            while gate._working.acquire(blocking=False):
                places.callback(gate._working.release)
            return places

        yield take
