"""A tap and an idle poll through their real routes, with a short log and a long one."""

import argparse
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.freeplay.theatre import FreeTheatre
from battles.models import Battle, Mode
from battles.theatres.base import theatres
from battles.theatres.zone_mortalis import demo
from battles.theatres.zone_mortalis.tracker import board
from battles.visibility import view_of
from benchmarks.battle import example_battle
from benchmarks.measure import Target, seconds
from hivewar_site.tokens import new_token

LOG_LENGTHS = (200, 2000)
TAP_MS = 50
TAPS = 101
HTMX = {"HX-Request": "true"}
ROW = "{:>7}{:>10}{:>9}{:>14}{:>11}{:>9}"

Fields = Mapping[str, object]


@dataclass(frozen=True)
class Table:
    """A battle in play, and the tap that is timed in it."""

    name: str
    namespace: str
    client: Client
    battle: Battle
    opening: list[Fields]
    """What brings it to turn 3."""
    next_tap: Callable[[], Fields]

    def url(self, route: str) -> str:
        return reverse(f"{self.namespace}:{route}", args=[self.battle.public_id])

    def send(self, fields: Fields) -> None:
        data = {"write_key": new_token(), **fields}
        response = self.client.post(self.url("tap"), data, headers=HTMX)
        if response.status_code != 200:
            raise SystemExit(f"A tap was answered with {response.status_code}.")

    def tap(self, turn: int = 3) -> None:
        self.send({**self.next_tap(), "turn": turn})


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    targets = [*_measure(_hive_war(options.roster)), *_measure(_zone_mortalis())]
    for theatre in theatres().values():
        if isinstance(theatre, FreeTheatre):
            targets += _measure(_free(theatre))
    return targets


def _hive_war(roster: Path | None) -> Table:
    holders = itertools.product(("A", "contested", "B", "empty"), range(1, 9))
    taps = [{"kind": "occupy", "ruin": ruin, "holder": holder} for holder, ruin in holders]
    opening: list[Fields] = [
        {"kind": "start", "defender_ruins[]": list(range(1, 9))},
        {"kind": "end-turn", "turn": 1},
        {"kind": "end-turn", "turn": 2},
    ]
    client, battle = example_battle("Tapper", roster)
    return Table("Hive War", "hive_war", client, battle, opening, itertools.cycle(taps).__next__)


def _zone_mortalis() -> Table:
    changes = itertools.cycle(itertools.product((True, False), range(1, 6)))

    def next_tap() -> Fields:
        # In a real game, each of these taps gives a picture that was not drawn before.
        board.drawn.cache_clear()
        held, marker = next(changes)
        return {"kind": "control", "side": "A", "marker": marker, "held": held}

    client, _ = example_battle("Breacher", None)
    battle = Battle.objects.get(host__user__username="Breacher", name=demo.PLAYING.name)
    opening: list[Fields] = [{"kind": "end-turn", "turn": 2}]
    return Table("Zone Mortalis", "zone_mortalis", client, battle, opening, next_tap)


def _free(theatre: FreeTheatre) -> Table:
    """The demo's battle in play, where it has one, so that its own state is replayed too."""
    client, example = example_battle(f"Scorer-{theatre.slug}", None)
    playing = Battle.objects.filter(host=example.host, theatre=theatre.slug, in_play=True)
    battle = playing.filter(results=None).first()
    battle = battle or theatre.create_battle(host=example.host, mode=Mode.SOLO)
    game = view_of(battle).game
    opening: list[Fields] = [] if game.started else [{"kind": "start"}]
    opening += [{"kind": "end-turn", "turn": turn} for turn in range(game.turn or 1, 3)]
    scores = itertools.product((1, 2, 3), "AB", ("Hold the centre", "Break through", "Kills"))
    taps = [{"kind": "vp", "side": side, "reason": why, "vp": vp} for vp, side, why in scores]
    next_tap = itertools.cycle(taps).__next__
    return Table(theatre.name, theatre.namespace, client, battle, opening, next_tap)


def _measure(table: Table) -> list[Target]:
    for fields in table.opening:
        table.send(fields)
    heads = ROW.format("events", "tap", "queries", "earlier turn", "idle poll", "queries")
    print("", table.name, heads, sep="\n")
    targets, counts = [], []
    for length in LOG_LENGTHS:
        while table.battle.events.count() < length:
            table.tap()
        tap_ms, count = _timed(table.tap)
        earlier_ms, _ = _timed(partial(table.tap, turn=2))
        poll_ms, poll_count = _timed(_idle_poll(table.client, table.url("play")))
        now, earlier, poll = (f"{each:.1f} ms" for each in (tap_ms, earlier_ms, poll_ms))
        print(ROW.format(length, now, count, earlier, poll, poll_count))
        targets.append(Target(f"{table.name} tap at {length:,} events", tap_ms, TAP_MS, " ms"))
        counts.append(count)
    added = Target(f"{table.name} queries added by the longer log", counts[1] - counts[0], 0, "")
    return [*targets, added]


def _timed(request: Callable[[], None]) -> tuple[float, int]:
    with CaptureQueriesContext(connection) as queries:
        request()
    count = len(queries)
    return 1000 * median(seconds(request) for _ in range(TAPS)), count


def _idle_poll(client: Client, url: str) -> Callable[[], None]:
    seen = client.get(url).content.decode().partition('data-version="')[2].partition('"')[0]

    def poll() -> None:
        if client.get(url, {"seen": seen}, headers=HTMX).status_code != 204:
            raise SystemExit("An idle poll was not answered with 204.")

    return poll
