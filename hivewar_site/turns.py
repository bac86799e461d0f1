"""Requests take turns, in three lines: taps and polls first, and sheets last.

Python runs one thread at a time. A dozen that share it each take far longer than one after another
would, and one of them holds the database's lock meanwhile. A turn guards nothing: it ends early
when its request waits for something, or runs long, and that request carries on beside the next.
"""

import re
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

LONGEST_TURN = 0.15
LOOK_EVERY = 0.015
# However busy the lines ahead of it, each moves this often.
LONGEST_STANDSTILL = 0.5


@dataclass(eq=False)
class Turn:
    """One of waitress's tasks, which tells when it is over."""

    channel: Any
    end: Callable[["Turn"], None]

    def service(self) -> None:
        try:
            self.channel.service()
        finally:
            self.end(self)

    def cancel(self) -> None:
        self.channel.cancel()


@dataclass
class Line:
    turns: deque[Turn] = field(default_factory=deque)
    moved_at: float = 0.0


class Turns:
    """Stands before waitress's threads, so that a request holds none while it waits its turn."""

    def __init__(self, start: Callable[[Turn], None], *, first: str, last: str) -> None:
        """`first` and `last` are patterns, sought in each request's path and query."""
        self._start, self._first, self._last = start, re.compile(first), re.compile(last)
        self._lines = Line(), Line(), Line()
        self._changed = threading.Condition()
        self._current: Turn | None = None
        self._since = 0.0
        threading.Thread(target=self._watch, name="turns", daemon=True).start()

    def add_task(self, channel: Any) -> None:
        # A request that could not be parsed has no address.
        address = getattr(channel.requests[0], "request_uri", "")
        rank = 2 if self._last.search(address) else 0 if self._first.search(address) else 1
        line = self._lines[rank]
        with self._changed:
            if not line.turns:
                line.moved_at = time.monotonic()
            line.turns.append(Turn(channel, self._end))
            if self._current is None:
                self._pass_on()
            else:
                self._changed.notify()

    def _end(self, turn: Turn) -> None:
        with self._changed:
            if self._current is turn:
                self._pass_on()

    def _waiting(self) -> list[Line]:
        return [line for line in self._lines if line.turns]

    def _pass_on(self) -> None:
        self._current, self._since = None, time.monotonic()
        if lines := self._waiting():
            stuck = [line for line in lines if self._since - line.moved_at > LONGEST_STANDSTILL]
            line = (stuck or lines)[0]
            self._current, line.moved_at = line.turns.popleft(), self._since
            self._start(self._current)

    def _watch(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(self._waiting)
                watched, worked = self._current, time.process_time()
            time.sleep(LOOK_EVERY)
            is_idle = time.process_time() - worked < LOOK_EVERY / 4
            with self._changed:
                is_long = time.monotonic() - self._since > LONGEST_TURN
                if self._current is watched and (is_idle or is_long):
                    self._pass_on()
