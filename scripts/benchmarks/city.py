"""How long a city takes to generate, and to check and draw."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from battles.table.owned import CannotFit, Owned
from battles.theatres.hive_war.battlefield import battlefield_svg
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.catalogue import EXAMPLE_SHELF
from battles.theatres.hive_war.city.generate import generate_city
from battles.theatres.hive_war.city.placement import check_city
from benchmarks.measure import Target, report_times, seconds
from rulesdata.hive_war.pack import pack

LIMIT_MS = 200
LARGE = (Owned("Large", "ruin", 12, 12, levels=2, count=9),)
CASES: tuple[tuple[str, tuple[int, int], Sequence[Owned] | None], ...] = (
    ("any terrain, 72 x 48", (72, 48), None),
    ("any terrain, 48 x 48", (48, 48), None),
    ("any terrain, 36 x 36", (36, 36), None),
    ("any terrain, 144 x 144", (144, 144), None),
    ("the example shelf, 72 x 48", (72, 48), EXAMPLE_SHELF),
    ("nine Large ruins, 48 x 48", (48, 48), LARGE),
    ("nine Large ruins, 36 x 36 (some refused)", (36, 36), LARGE),
)


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    """Every density and mission, with `--repeats` seeds each."""
    briefs = [Brief(mission=m, density=d) for m in pack().missions for d in pack().densities]
    print(f"\n{'City':42}{'median':>8}{'slowest':>9}  (ms)")
    slowest = []
    for name, table, owned in CASES:
        if options.only in name:
            times = [
                seconds(partial(_generate, replace(brief, table=table), f"bench {seed}", owned))
                for brief in briefs
                for seed in range(options.repeats)
            ]
            slowest.append(report_times(name, times))
    if not slowest:
        return []
    maps = [replace(brief, pieces=generate_city(brief, "bench")) for brief in briefs]
    for name, action in (("checking", check_city), ("drawing", battlefield_svg)):
        report_times(f"{name} a map, 72 x 48", [seconds(partial(action, brief)) for brief in maps])
    return [Target("the slowest city", max(slowest), LIMIT_MS, " ms")]


def _generate(brief: Brief, seed: str, owned: Sequence[Owned] | None) -> None:
    with suppress(CannotFit):
        generate_city(brief, seed, owned)
