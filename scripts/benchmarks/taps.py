"""A tap and an idle poll through their real routes, with a short log and a long one."""

import argparse
import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.models import Battle
from benchmarks.battle import example_battle
from benchmarks.measure import Target, seconds
from hivewar_site.tokens import new_token

LOG_LENGTHS = (200, 2000)
TAP_MS = 50
TAPS = 101
HTMX = {"HX-Request": "true"}
ROW = "{:>7}{:>10}{:>9}{:>14}{:>11}{:>9}"


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    client, battle = example_battle("Tapper", options.roster)
    tap_url = reverse("hive_war:tap", args=[battle.public_id])
    changes = itertools.cycle(itertools.product(("A", "contested", "B", "empty"), range(1, 9)))

    def send(**fields: object) -> None:
        response = client.post(tap_url, {"write_key": new_token(), **fields}, headers=HTMX)
        if response.status_code != 200:
            raise SystemExit(f"A tap was answered with {response.status_code}.")

    def tap(turn: int = 3) -> None:
        holder, ruin = next(changes)
        send(kind="occupy", turn=turn, ruin=ruin, holder=holder)

    send(kind="start", **{"defender_ruins[]": list(range(1, 9))})
    send(kind="end-turn", turn=1)
    send(kind="end-turn", turn=2)
    print(
        "", ROW.format("events", "tap", "queries", "earlier turn", "idle poll", "queries"), sep="\n"
    )
    targets, counts = [], []
    for length in LOG_LENGTHS:
        while battle.events.count() < length:
            tap()
        tap_ms, count = _timed(tap)
        earlier_ms, _ = _timed(partial(tap, turn=2))
        poll_ms, poll_count = _timed(_idle_poll(client, battle))
        now, earlier, poll = (f"{each:.1f} ms" for each in (tap_ms, earlier_ms, poll_ms))
        print(ROW.format(length, now, count, earlier, poll, poll_count))
        targets.append(Target(f"tap at {length:,} events", tap_ms, TAP_MS, " ms"))
        counts.append(count)
    return [*targets, Target("queries added by the longer log", counts[1] - counts[0], 0, "")]


def _timed(request: Callable[[], None]) -> tuple[float, int]:
    with CaptureQueriesContext(connection) as queries:
        request()
    count = len(queries)
    return 1000 * median(seconds(request) for _ in range(TAPS)), count


def _idle_poll(client: Client, battle: Battle) -> Callable[[], None]:
    url = reverse("hive_war:play", args=[battle.public_id])
    seen = client.get(url).content.decode().partition('data-version="')[2].partition('"')[0]

    def poll() -> None:
        if client.get(url, {"seen": seen}, headers=HTMX).status_code != 204:
            raise SystemExit("An idle poll was not answered with 204.")

    return poll
