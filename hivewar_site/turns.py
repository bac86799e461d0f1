"""Requests take turns, in four lines: taps, then polls, then pages, and sheets last.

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

LONGEST_TURN = 0.4
# After this, the two quick lines move on beside a request from another.
FIRST_WAITS = 0.02
LOOK_EVERY = 0.015
# However busy the lines ahead of it, each moves this often.
LONGEST_STANDSTILL = 0.5


@dataclass(eq=False)
class Line:
    turns: "deque[Turn]" = field(default_factory=deque)
    moved_at: float = 0.0


@dataclass(eq=False)
class Turn:
    """One of waitress's tasks, which tells when it is over."""

    channel: Any
    line: Line
    end: Callable[["Turn"], None]
    began: float = 0.0

    def service(self) -> None:
        try:
            self.channel.service()
        finally:
            self.end(self)

    def cancel(self) -> None:
        self.channel.cancel()


class Turns:
    """Stands before waitress's threads, so that a request holds none while it waits its turn."""

    def __init__(
        self, start: Callable[[Turn], None], *, first: str, second: str, last: str
    ) -> None:
        """`first`, `second` and `last` are patterns, sought in each request's path and query."""
        self._start = start
        taps, polls, pages, sheets = self._lines = Line(), Line(), Line(), Line()
        self._quick, self._ordinary = (taps, polls), pages
        # The last is tried first, so that a sheet cannot pass for a poll.
        self._sorting = [
            (re.compile(last), sheets),
            (re.compile(first), taps),
            (re.compile(second), polls),
        ]
        self._changed = threading.Condition()
        # At most two: a slow one, and one from a quick line that has started beside it.
        self._current: list[Turn] = []
        threading.Thread(target=self._watch, name="turns", daemon=True).start()

    def add_task(self, channel: Any) -> None:
        # A request that could not be parsed has no address.
        line = self._line_for(getattr(channel.requests[0], "request_uri", ""))
        with self._changed:
            if not line.turns:
                line.moved_at = time.monotonic()
            line.turns.append(Turn(channel, line, self._end))
            self._move_on()
            if line.turns:
                self._changed.notify()

    def _line_for(self, address: str) -> Line:
        matching = (line for pattern, line in self._sorting if pattern.search(address))
        return next(matching, self._ordinary)

    def _end(self, turn: Turn) -> None:
        with self._changed:
            if turn in self._current:
                self._current.remove(turn)
                self._move_on()

    def _waiting(self) -> list[Line]:
        return [line for line in self._lines if line.turns]

    def _move_on(self) -> None:
        now = time.monotonic()
        self._current = [turn for turn in self._current if now - turn.began < LONGEST_TURN]
        if line := self._next_line(now):
            turn = line.turns.popleft()
            turn.began = line.moved_at = now
            self._current.append(turn)
            self._start(turn)

    def _next_line(self, now: float) -> Line | None:
        lines = self._waiting()
        if not self._current:
            stuck = [line for line in lines if now - line.moved_at > LONGEST_STANDSTILL]
            return next(iter(stuck or lines), None)
        latest = self._current[-1]
        is_slow = latest.line not in self._quick and now - latest.began >= FIRST_WAITS
        return next((line for line in self._quick if is_slow and line.turns), None)

    def _watch(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(self._waiting)
                watched, worked = list(self._current), time.process_time()
            time.sleep(LOOK_EVERY)
            is_idle = time.process_time() - worked < LOOK_EVERY / 4
            with self._changed:
                if is_idle and self._current == watched:
                    self._current = []
                self._move_on()
