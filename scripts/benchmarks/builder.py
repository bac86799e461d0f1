"""A real roster on its army data: an evaluation, an edit's round trip, and the data's first use."""

import argparse
import itertools
import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from django.test import Client
from django.urls import reverse

from benchmarks.measure import Target, seconds
from hivewar_site.accounts.models import Player, User
from hivewar_site.tokens import new_token
from rosters.armydata.library import game_data
from rosters.armydata.services import install
from rosters.builder.draft import finish, open_build
from rosters.builder.services import draft_of, editing
from rosters.engine import edits
from rosters.files import read_source
from rosters.models import Roster
from rosters.services import create_roster

DATA = "army-data/hh3-2025-11"
EVALUATION_MS = 30
EDIT_MS = 100
TIMES = 10
MOST_GROWTH = 12
READY_SECONDS = 1
ADDED_MB = 150
RUNS = 31
HTMX = {"HX-Request": "true"}
ROW = "{:>7}{:>7}{:>13}{:>13}"


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    corpus = os.environ.get("HIVEWAR_CORPUS")
    if not (corpus and options.roster):
        print(f"\nThe builder was not measured: it needs {DATA} under HIVEWAR_CORPUS.")
        return []
    source = read_source(options.roster.read_bytes(), options.roster.name)
    source = replace(source, data_set=install(Path(corpus, DATA)).digest)
    user = User.objects.create_user(username="Builder")
    client = Client()
    client.force_login(user)
    rosters = [create_roster(owner=Player.objects.get(user=user), source=source) for _ in range(2)]
    _multiply(rosters[1])

    evaluations = _in_turns([_evaluation(roster) for roster in rosters])
    trips = _in_turns([_option_edit(client, roster) for roster in rosters])
    print("", ROW.format("units", "lines", "evaluation", "round trip"), sep="\n")
    for roster, evaluation, trip in zip(rosters, evaluations, trips, strict=True):
        lines = len(draft_of(roster).state.nodes)
        print(ROW.format(roster.unit_count, lines, f"{evaluation:.1f} ms", f"{trip:.1f} ms"))
    starts = [_first_use(rosters[0]) for _ in range(options.repeats)]
    return [
        Target("full evaluation", evaluations[0], EVALUATION_MS, " ms"),
        Target("an edit's round trip", trips[0], EDIT_MS, " ms"),
        Target("evaluation at ten times", evaluations[1] / evaluations[0], MOST_GROWTH, "x"),
        Target("round trip at ten times", trips[1] / trips[0], MOST_GROWTH, "x"),
        Target("army data's first use", median(took for took, _ in starts), READY_SECONDS, " s"),
        Target("memory that it adds", max(added for _, added in starts), ADDED_MB, " MB"),
    ]


def _multiply(roster: Roster) -> None:
    with editing(roster) as edit:
        for chart in edit.build.forces:
            for detachment in list(chart.forces) * (TIMES - 1):
                edits.duplicate(detachment)
        edit.change = "Multiplied the detachments"


def _in_turns(actions: list[Callable[[], object]]) -> list[float]:
    """Medians in milliseconds. Taking turns lets a slow minute fall on all alike."""
    rounds = [[seconds(action) for action in actions] for _ in range(RUNS + 1)]
    return [1000 * median(times) for times in zip(*rounds[1:], strict=True)]


def _evaluation(roster: Roster) -> Callable[[], object]:
    source = roster.current.source
    data = game_data(source.data_set)
    return lambda: finish(source, open_build(source, data))


def _option_edit(client: Client, roster: Roster) -> Callable[[], None]:
    """Takes and drops one option of the unit that has the most lines."""
    forces = (node for node in draft_of(roster).state.nodes if node.kind == "force")
    units = (unit for force in forces for unit in force.selections)
    largest = max(units, key=lambda unit: len(list(unit.walk())))
    url = reverse("builder:line", args=[roster.public_id, largest.id])
    button = re.search(r'name="do" value="(take:[^:"]+:[^:"]+):0:1"', client.get(url).text)
    if button is None:
        raise SystemExit(f"{largest.entry.name} has no option to take.")
    orders = itertools.cycle((f"{button[1]}:0:1", f"{button[1]}:1:0"))
    stamps = set()

    def edit() -> None:
        fields = {"write_key": new_token(), "do": next(orders)}
        response = client.post(url, fields, headers=HTMX, follow=True)
        stamp = re.search(r'name="stamp" value="([^"]+)"', response.text)
        if response.status_code != 200 or stamp is None or stamp[1] in stamps:
            raise SystemExit(f"An edit was answered with {response.status_code}, and not saved.")
        stamps.add(stamp[1])

    return edit


def _first_use(roster: Roster) -> tuple[float, float]:
    command = [sys.executable, "-m", "benchmarks.first_use", str(roster.pk)]
    took, added = subprocess.check_output(command, text=True).split()
    return float(took), float(added)
