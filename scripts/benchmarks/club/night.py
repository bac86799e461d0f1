"""A club night on real servers: phones poll and tap, people edit rosters, and everyone prints."""

import argparse
import gc
import os
import secrets
import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import postgres

from benchmarks.club.browser import Unexpected
from benchmarks.club.cast import Cast
from benchmarks.club.editors import Editor
from benchmarks.club.hosting import Variables, on_site, serving
from benchmarks.club.players import Night, Phone, print_sheet
from benchmarks.club.tally import Tally, lost_and_doubled, percentile
from benchmarks.measure import Target

TAP_MS = 200
RUSH_SECONDS = 15
LONGEST_SECONDS = 900
MOST_SHOWN = 10
ROW = "{:<18}{:>7}{:>10}{:>10}{:>10}"


@dataclass(frozen=True)
class Case:
    database: str
    processes: int
    seasons: int

    @property
    def name(self) -> str:
        return f"{self.database}-{self.seasons}x"


CASES = [Case(*site, seasons) for site in (("sqlite", 1), ("postgres", 2)) for seasons in (1, 10)]


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    cases = [case for case in CASES if options.only in case.name]
    if not cases:
        names = ", ".join(case.name for case in CASES)
        raise SystemExit(f"No club night has {options.only!r} in its name: they are {names}.")
    built, key = scratch / "club", secrets.token_urlsafe(48)
    setting = built / "rows.pickle", options.battles, options.roster, options.packs
    cast = on_site(_site(built, key), "build", *setting)
    return [each for case in cases for each in _measure(case, cast, built, key, options)]


def _site(folder: Path, key: str) -> Variables:
    return {
        "HIVEWAR_DATA_DIR": str(folder),
        "HIVEWAR_FILES_DIR": str(folder / "files"),
        "HIVEWAR_SECRET_KEY": key,
    }


def _measure(
    case: Case, cast: Cast, built: Path, key: str, options: argparse.Namespace
) -> list[Target]:
    folder, logged = built.with_name(case.name), []
    site = _site(folder, key)
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        if (built / "files").exists():
            shutil.copytree(built / "files", folder / "files")
        if case.database == "postgres":
            site["DATABASE_URL"] = stack.enter_context(postgres.server())
        last_event, counts = on_site(site, "fill", built / "rows.pickle", case.seasons)
        print(f"\nClub night, {case.name}: {len(cast.players)} phones, {len(cast.editors)} editing")
        print("Stored:", ", ".join(f"{n:,} {name}" for name, n in counts.items()), flush=True)
        with ExitStack() as servers:
            folders = [folder, *(folder / f"host-{n}" for n in range(1, case.processes))]
            ports = [servers.enter_context(serving(site, each, logged)) for each in folders]
            night = Night(ports, is_sticky=options.sticky)
            _play(night, cast, options.seconds)
        stored = on_site(site, "stored", last_event)
    tally = night.tally
    lost, doubled = lost_and_doubled(tally.acknowledged, stored)
    _report(tally)
    faults = {"errors": logged + tally.errors, "lost writes": lost, "doubled writes": doubled}
    for name, found in faults.items():
        for each in found[:MOST_SHOWN]:
            print(f"Among the {name}: {each}")
    slow_tap = 1000 * percentile(tally.waits("tap"), 0.95)
    return [
        Target(f"{case.name} taps at the 95th percentile", slow_tap, TAP_MS, " ms"),
        *(Target(f"{case.name} {name}", len(found), 0, "") for name, found in faults.items()),
    ]


def _play(night: Night, cast: Cast, seconds: int) -> None:
    """Pages are open before the clock starts. It runs on until the last PDF has arrived."""
    try:
        people = [Phone(night, seat) for seat in cast.players]
        people += [Editor(night, person) for person in cast.editors]
    except Unexpected as error:
        night.tally.errors.append(f"Before the night began: {error}")
        return
    # A full collection would stop every client at once, and pass for a slow server.
    gc.freeze()
    cpu, night.began = time.process_time(), time.perf_counter()
    with ThreadPoolExecutor(len(people) + len(cast.players)) as pool:
        try:
            playing = [pool.submit(person.run) for person in people]
            printing = [pool.submit(print_sheet, night, seat) for seat in cast.players]
            wait(printing, LONGEST_SECONDS)
            night.lasts_until(seconds)
        finally:
            night.over.set()
    for each in playing + printing:
        each.result()
    share = (time.process_time() - cpu) / night.now()
    load = f"; load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"It lasted {night.now():.0f} s. The clients took {share:.0%} of a core{load}.")


def _report(tally: Tally) -> None:
    others = ("idle poll", "changed poll", "edit", "waiting page", "PDF")
    rows = {
        "tap": tally.waits("tap"),
        f"tap, first {RUSH_SECONDS} s": tally.waits("tap", RUSH_SECONDS),
        **{kind: tally.waits(kind) for kind in others},
    }
    print(ROW.format("", "count", "p50, ms", "p95, ms", "max, ms"))
    for name, waits in rows.items():
        if waits:
            figures = (f"{1000 * percentile(waits, share):,.0f}" for share in (0.5, 0.95, 1))
            print(ROW.format(name, len(waits), *figures))
    if arrivals := [due + waited for due, waited in tally.timings["PDF"]]:
        print(f"The last PDF arrived after {max(arrivals):.0f} s.")
    writes = (write for each in tally.acknowledged.values() for write in each)
    kinds = Counter(write.get("kind", "edit") for write in writes)
    print("Checked:", ", ".join(f"{n} {kind}" for kind, n in kinds.most_common()), flush=True)
