"""A large club's pages through their real routes, and pairing its next round."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.campaigns.models import Campaign
from battles.campaigns.pairing.services import pair_round
from battles.campaigns.writing import organising
from benchmarks.measure import Target, seconds
from benchmarks.season import season
from hivewar_site.accounts.models import Player, User

PLAYERS = 64
BATTLES = (1000, 10_000)
PAGES = {
    "standings": "standings",
    "map": "hive",
    "overview": "overview",
    "round": "rounds",
    "chronicle": "chronicle",
    "charts": "charts",
}
LIMITS_MS = {"standings": 150, "map": 150, "pairing": 1000}
ROW = "{:12}{:>14}{:>9}{:>16}{:>9}{:>7}{:>14}"


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    user = User.objects.create_user(username="Organiser")
    player, client = Player.objects.get(user=user), Client()
    client.force_login(user)
    sizes = [actions(client, player, season(player, PLAYERS, battles)) for battles in BATTLES]
    heads = (head for battles in BATTLES for head in (f"{battles:,} battles", "queries"))
    print(
        "",
        f"A campaign of {PLAYERS} players",
        ROW.format("", *heads, "ratio", "CPU at 1,000"),
        sep="\n",
    )
    targets = []
    for name in (name for name in sizes[0] if options.only in name):
        few, many = (queries_of(size[name]) for size in sizes)
        # The sizes take turns, so that a busy moment slows both.
        runs = [[seconds(size[name]) for size in sizes] for _ in range(options.repeats)]
        small, large = (1000 * median(times) for times in zip(*runs, strict=True))
        ratio = large / small
        cpu = 1000 * median(_cpu_seconds(sizes[0][name]) for _ in range(options.repeats))
        figures = f"{small:.0f} ms", few, f"{large:.0f} ms", many, f"{ratio:.1f}", f"{cpu:.0f} ms"
        print(ROW.format(name, *figures))
        if name in LIMITS_MS:
            targets += [
                Target(f"Campaign {name} at {BATTLES[0]:,} battles", small, LIMITS_MS[name], " ms"),
                Target(f"Campaign {name} at ten times the battles", ratio, 10, "x"),
                Target(f"Campaign {name} queries added by them", many - few, 0, ""),
            ]
    return targets


def actions(client: Client, organiser: Player, campaign: Campaign) -> dict[str, Callable[[], None]]:
    def get(route: str) -> None:
        response = client.get(reverse(f"campaigns:{route}", args=[campaign.public_id]), follow=True)
        if response.status_code != 200:
            raise SystemExit(f"The page {route} was answered with {response.status_code}.")

    def pair() -> None:
        with organising(campaign, organiser) as writer:
            pair_round(writer, campaign.rounds.latest("number"))
            transaction.set_rollback(True)

    return {name: partial(get, route) for name, route in PAGES.items()} | {"pairing": pair}


def queries_of(action: Callable[[], None]) -> int:
    action()
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def _cpu_seconds(action: Callable[[], None]) -> float:
    started = time.process_time()
    action()
    return time.process_time() - started
