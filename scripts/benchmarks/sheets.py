"""Each sheet through the warm worker, beside Chromium, and from the cache."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.storage import default_storage
from django.test import Client, RequestFactory
from django.urls import reverse

from battles.visibility import view_of
from benchmarks.battle import example_battle
from benchmarks.chromium import Chromium
from benchmarks.measure import Target, seconds
from hivewar_site.accounts.models import Player, User
from hivewar_site.demo import demo_sheets
from hivewar_site.jobs.memory import MB
from hivewar_site.jobs.worker import stop_worker, worker_for
from hivewar_site.pdf import cache
from hivewar_site.pdf.sheet import Sheet
from hivewar_site.pdf.views import KIND, sheet_response
from rosters.builder.binding.imports import import_roster
from rosters.sheet import roster_sheet

BRIEFING_RATIO, ROSTER_RATIO = 1.0, 1.5
CACHED_MS, WORKER_MB = 30, 200
CACHED_REQUESTS = 30
ROW = "{:<32}{:>9}{:>9}{:>10}{:>7}{:>9}{:>10}"


@dataclass(frozen=True)
class Case:
    name: str
    sheet: Sheet
    request: Callable[[], Any]
    ratio_limit: float | None = None

    def fetch(self) -> None:
        while (response := self.request()).status_code == 202:
            pass
        if response["Content-Type"] != "application/pdf":
            raise SystemExit(f"{self.name} was answered with {response.status_code}, not a PDF.")


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    chromium = Chromium(scratch)
    cases = [*_demo_cases(), *_roster_cases(options.roster), *_battle_cases(options.roster)]
    cases = [case for case in cases if options.only in case.name]
    if not cases:
        raise SystemExit(f"No sheet has {options.only!r} in its name.")
    print(f"WeasyPrint {version('weasyprint')}, {chromium.version()}; median of {options.repeats}")
    if options.roster is None:
        print("The roster's target needs a real roster: pass --roster FILE.")
    print()
    print(ROW.format("sheet", "worker", "its CPU", "Chromium", "ratio", "cached", "peak"))
    targets, cached_ms, peaks = [], [], []
    try:
        for case in cases:
            ours, cpu, theirs, peak = _measure(case, chromium, options.repeats)
            cached = 1000 * median(seconds(case.fetch) for _ in range(CACHED_REQUESTS))
            times = (f"{each:.2f} s" for each in (ours, cpu, theirs))
            rest = f"{ours / theirs:.2f}", f"{cached:.1f} ms", f"{peak:.0f} MB"
            print(ROW.format(case.name[:31], *times, *rest), flush=True)
            cached_ms.append(cached)
            peaks.append(peak)
            if case.ratio_limit:
                name = f"{case.name} against Chromium"
                targets.append(Target(name, ours / theirs, case.ratio_limit, "x"))
    finally:
        stop_worker()
    return [
        *targets,
        Target("slowest sheet from the cache", max(cached_ms), CACHED_MS, " ms"),
        Target("worker's peak memory", max(peaks), WORKER_MB, " MB"),
    ]


def _measure(case: Case, chromium: Chromium, repeats: int) -> tuple[float, float, float, float]:
    """Seconds for the worker, its CPU and Chromium, and the worker's peak in MB."""
    chromium.load(case.sheet)
    runs = []
    # They take turns, so that a busy spell falls on both. The first turn only warms them up.
    for _ in range(repeats + 1):
        _empty_cache()
        ours = seconds(case.fetch)
        usage = worker_for(KIND).usage
        runs.append((ours, usage.cpu_seconds, seconds(chromium.print), usage.peak_memory / MB))
    wall, cpu, theirs, _ = map(median, zip(*runs[1:], strict=True))
    return wall, cpu, theirs, max(run[3] for run in runs)


def _empty_cache() -> None:
    if default_storage.exists(cache.FOLDER):
        for name in default_storage.listdir(cache.FOLDER)[1]:
            default_storage.delete(f"{cache.FOLDER}/{name}")


def _demo_cases() -> Iterator[Case]:
    request = RequestFactory().get("/")
    # Enough of a visitor to draw the progress page for.
    request.user, request.session = AnonymousUser(), SessionStore()
    for name, sheet in demo_sheets().items():
        limit = BRIEFING_RATIO if "briefing" in name else None
        yield Case(name, sheet, partial(sheet_response, request, sheet), limit)


def _roster_cases(file: Path | None) -> Iterator[Case]:
    """Through the roster's own route: session, access check, stored army and all."""
    if file is None:
        return
    user = User.objects.create_user(username="bench")
    player, _ = Player.objects.get_or_create(user=user, defaults={"name": "bench"})
    roster = import_roster(owner=player, filename=file.name, data=file.read_bytes())
    client = Client()
    client.force_login(user)
    get = partial(client.get, reverse("rosters:sheet", args=[roster.public_id]))
    yield Case(file.stem, roster_sheet(roster.army), get, ROSTER_RATIO)
    with_glossary = roster_sheet(roster.army, glossary=True)
    get_glossary = partial(get, {"glossary": "1"})
    yield Case(f"{file.stem} with glossary", with_glossary, get_glossary, ROSTER_RATIO)


def _battle_cases(file: Path | None) -> Iterator[Case]:
    """Through a battle's own routes, at its fullest."""
    client, battle = example_battle("Printer", file)
    shared, own = view_of(battle), view_of(battle, ["A"])
    for kind in ("briefing", "pack"):
        sheet = shared.theatre.sheet(kind, shared=shared, own=own, paper="a4")
        # As the pages link them: the briefing is the same for everyone.
        route = ("battles:own-sheet", "A") if kind == "pack" else ("battles:sheet",)
        url = reverse(route[0], args=[battle.public_id, *route[1:], kind])
        limit = BRIEFING_RATIO if kind == "briefing" else None
        yield Case(f"Inferno {kind}", sheet, partial(client.get, url), limit)
