"""How long a Zone Mortalis board takes to generate, and to check, measure and draw."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from battles.table.owned import CannotFit, Owned
from battles.theatres.zone_mortalis.board.catalogue import EXAMPLE_SHELF
from battles.theatres.zone_mortalis.board.checks import board_problems
from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.board.marks import CLOSED, DoorLook
from battles.theatres.zone_mortalis.board.walking import walk
from benchmarks.measure import Target, report_times, seconds
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import sections_of

LIMIT_MS = 300
SEEDS_A_REPEAT = 20
DOORS = (Owned("Standard", "door", 2, 1, count=8), Owned("Wide", "door", 4, 1, count=8))
ODD_WALLS = tuple(Owned("Odd", "wall", 1.97 + step * 0.83, 1.97, count=8) for step in range(12))
CASES: tuple[tuple[str, Sequence[Owned] | None], ...] = (
    ("any terrain", None),
    ("the example shelf", EXAMPLE_SHELF),
    ("twelve 12-inch walls", (Owned("Long", "wall", 12, 2, count=12), *DOORS)),
    ("96 walls of twelve odd lengths", (*ODD_WALLS, *DOORS)),
)


def run(options: argparse.Namespace, scratch: Path) -> list[Target]:
    sections = sections_of(next(iter(pack().configurations)))
    seeds = [f"bench {seed}" for seed in range(options.repeats * SEEDS_A_REPEAT)]
    print(f"\n{'Board':42}{'median':>8}{'slowest':>9}  (ms)")
    slowest = [
        report_times(name, [seconds(partial(_generate, seed, owned)) for seed in seeds])
        for name, owned in CASES
        if options.only in name
    ]
    if not slowest:
        return []
    boards = [generate(seed) for seed in seeds[:SEEDS_A_REPEAT]]
    for name, action in (
        ("checking a board", partial(board_problems, sections=sections)),
        ("a walk from corner to corner", partial(walk, start=(1, 1), end=(47, 47))),
        ("drawing a new board", partial(board_svg, sections)),
        ("drawing it with a door shut", partial(board_svg, sections, doors={1: DoorLook(CLOSED)})),
    ):
        report_times(name, [seconds(partial(action, board)) for board in boards])
    return [Target("the slowest board", max(slowest), LIMIT_MS, " ms")]


def _generate(seed: str, owned: Sequence[Owned] | None) -> None:
    with suppress(CannotFit):
        generate(seed, owned)
