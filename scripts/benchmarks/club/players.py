"""What each player does. All of it follows the pages that they have been sent."""

import math
import random
import re
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from benchmarks.club.browser import Abandoned, Browser, Unexpected, tags
from benchmarks.club.cast import Seated
from benchmarks.club.tally import Tally
from hivewar_site.tokens import new_token
from rulesdata.hive_war.pack import pack

POLL_SECONDS = 1.5
"""As in static/battles/tracker.js."""
TAP_SECONDS, ASKING_SECONDS = 10, 5
UNDO, END_TURN, OTHER_PANEL, SENT_TWICE = 0.1, 0.15, 0.3, 0.05
"""Chances, at each tap. Only side A ends turns."""
FIRST_TYPED_VP = 100
SUBJECTS = {
    "occupy": "ruin",
    "damage": "ruin",
    "mark-ruin": "ruin",
    "secondary": "side",
    "unit-state": "side",
    "use": "side",
    "control": "side",
    "door-set": "door",
    "vp": "side",
    "unit-flag": "unit",
    "door": "door",
    "shot": "side",
}
"""The kinds of tap, each with the field by which a table's two phones share them out. The site
rightly drops a tap that repeats the other phone's, and here that would pass for a lost write."""
FELLING = {slug for slug, action in pack().actions.items() if action.collapses or action.damage}
PANEL = re.compile(r'<section id="panel-([\w-]+)"[^>]*data-version="([^"]+)"')
FORM = re.compile(r"<form [^>]*data-tap.*?</form>", re.DOTALL)
Tap = tuple[str, dict[str, str]]
"""A form's action, and what it sends."""


@dataclass
class Night:
    ports: Sequence[int]
    is_sticky: bool = False
    tally: Tally = field(default_factory=Tally)
    over: threading.Event = field(default_factory=threading.Event)
    began: float = 0

    def browser(self, session: str) -> Browser:
        """It asks the servers in turn, or only the one that a proxy would keep it to."""
        own = self.ports[zlib.crc32(session.encode()) % len(self.ports)]
        return Browser([own] if self.is_sticky else self.ports, session)

    def now(self) -> float:
        return time.perf_counter() - self.began

    def lasts_until(self, due: float) -> bool:
        return not self.over.wait(due - self.now())

    def answered(self, kind: str, due: float) -> None:
        """Timed from when it was due, so a stall counts against all that it held up."""
        self.tally.timings[kind].append((due, self.now() - due))

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except Unexpected as error:
            self.tally.errors.append(str(error))


class Phone:
    """The tracker, as tracker.js runs it: one request at a time, and a tap abandons a poll."""

    def __init__(self, night: Night, seat: Seated) -> None:
        self.night, self.seat, self.chance = night, seat, random.Random(seat.name)
        self.browser = night.browser(seat.session)
        self.panels: dict[str, tuple[str, str]] = {}
        """By slug, the version and the markup."""
        # The battle is under way, so each server that this phone asks has drawn it before.
        for _ in night.ports:
            self._show(self.browser.ask(seat.tracker_url, htmx=False).text)
        self.open = next(iter(self.panels))
        self.tabs = [slug for slug, (_, markup) in self.panels.items() if self._taps(markup)]
        self.undo: Tap | None = None

    def run(self) -> None:
        gaps = random.Random(f"{self.seat.name} taps")
        poll, tap = gaps.uniform(0, POLL_SECONDS), gaps.expovariate(1 / TAP_SECONDS)
        while self.night.lasts_until(min(poll, tap)):
            with self.night.noting_errors():
                if tap <= max(poll, self.night.now()):
                    due, tap = tap, tap + gaps.expovariate(1 / TAP_SECONDS)
                    self._tap(due)
                else:
                    with suppress(Abandoned):
                        self._poll(poll, until=tap)
            # The page skips a poll that falls due while it is busy.
            while poll < self.night.now():
                poll += POLL_SECONDS
        self.browser.close()

    def _poll(self, due: float, until: float = math.inf) -> None:
        url = f"{self.seat.tracker_url}?panel={self.open}&seen={self.panels[self.open][0]}"
        reply = self.browser.ask(url, expect=(200, 204), within=until - self.night.now())
        self.night.answered("idle poll" if reply.status == 204 else "changed poll", due)
        if reply.status == 200:
            self._show(reply.text)

    def _tap(self, due: float) -> None:
        action, fields = self._choose()
        done = self.night.tally.acknowledged[self.seat.name]
        if fields["kind"] == "vp":
            # Typed, since the button sets the same total each time.
            fields["vp"] = str(FIRST_TYPED_VP + len(done))
        url, sent = f"{action}?panel={self.open}", fields | {"write_key": new_token()}
        self.undo = None
        reply = self.browser.ask(url, sent)
        self.night.answered("tap", due)
        # An undo belongs to no turn, though its form names one.
        done.append({k: v for k, v in fields.items() if (fields["kind"], k) != ("undo", "turn")})
        self._show(reply.text)
        if fields["kind"] in SUBJECTS and f">{self.seat.name} " in self.head:
            self.undo = _presses(FORM.findall(self.head)[-1])[0]
        if self.chance.random() < SENT_TWICE:
            # As the page does when the signal drops before the answer comes.
            self._show(self.browser.ask(url, sent).text)
        if self.chance.random() < OTHER_PANEL:
            self.open = self.chance.choice(self.tabs)
            self._poll(self.night.now())

    def _choose(self) -> Tap:
        if self.undo and self.chance.random() < UNDO:
            return self.undo
        markup = self.panels[self.open][1]
        if self.seat.letter == "A" and self.chance.random() < END_TURN:
            board = tags("div", self.head[self.head.index('<div id="scoreboard"') :])[0]
            if int(board["data-turn"]) < int(board["data-last-sure-turn"]):
                for form in FORM.findall(markup):
                    if "data-ends-turn" in (tag := tags("form", form)[0]) and "hidden" not in tag:
                        return _presses(form)[0]
        if taps := self._taps(markup, self.chance):
            return self.chance.choice(taps)
        if self.open == self.tabs[0]:
            raise Unexpected(f"{self.seat.tracker_url} has nothing to tap.")
        # This panel has run out, so the player goes back to the score.
        self.open = self.tabs[0]
        self._poll(self.night.now())
        return self._choose()

    def _taps(self, markup: str, chance: random.Random | None = None) -> list[Tap]:
        """Those of one form. Reading every form of a panel would cost as much as drawing it."""
        forms = FORM.findall(markup)
        for form in chance.sample(forms, len(forms)) if chance else forms:
            if taps := [tap for tap in _presses(form) if self._is_mine(tap[1])]:
                return taps
        return []

    def _is_mine(self, fields: dict[str, str]) -> bool:
        subject = fields.get(SUBJECTS.get(fields["kind"], ""))
        # A ruin that fell under the other phone's finger would have that tap refused.
        if subject is None or int(fields.get("lost", 0)) > 2 or fields.get("action") in FELLING:
            return False
        owner = subject if subject in ("A", "B") else "AB"[zlib.adler32(subject.encode()) % 2]
        return owner == self.seat.letter

    def _show(self, page: str) -> None:
        self.head, *parts = PANEL.split(page)
        if not parts:
            raise Unexpected(f"{self.seat.tracker_url} came with no panel.")
        for slug, version, markup in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            self.panels[slug] = version, markup


def _presses(form: str) -> list[Tap]:
    """What each button sends, unless it is pressed already or the form needs typing."""
    inputs = tags("input", form)
    if "<select" in form or any(each.get("type") != "hidden" for each in inputs):
        return []
    fields = {each["name"]: each["value"] for each in inputs if each["value"]}
    fields.pop("csrfmiddlewaretoken", None)
    fields.pop("write_key", None)
    tag = tags("form", form)[0]
    return [
        (tag["action"], fields | ({button["name"]: button["value"]} if "name" in button else {}))
        for button in tags("button", form)
        if "disabled" not in button
        and button.get("name") != "dice"
        and not ("data-choice" in tag and button.get("aria-pressed") == "true")
    ]


def print_sheet(night: Night, seat: Seated) -> None:
    """In a second tab, which asks again whenever the waiting page says to."""
    browser = night.browser(seat.session)
    asked = due = random.Random(f"{seat.name} prints").uniform(0, ASKING_SECONDS)
    url = f"{seat.sheet_url}?paper=a4"
    with night.noting_errors():
        while night.lasts_until(due):
            reply = browser.ask(url, htmx=False, expect=(200, 202))
            if reply.body.startswith(b"%PDF-"):
                night.answered("PDF", asked)
                break
            if "Refresh" not in reply.headers:
                raise Unexpected(f"{url} gave neither a PDF nor a page that waits for it.")
            night.answered("waiting page", due)
            seconds, _, elsewhere = reply.headers["Refresh"].partition(";")
            due, url = night.now() + float(seconds), elsewhere.partition("=")[2] or url
        else:
            raise Unexpected(f"{url} never arrived.")
    browser.close()
