"""Who plays whom. Everyone plays but one at most, so a same-faction game precedes a second bye."""

from collections.abc import Iterable
from itertools import combinations
from random import Random
from typing import NamedTuple

from battles.campaigns.pairing.rules.assignment import cheapest

LOTS = 16
"""The range of the drawn number that parts pairings which are otherwise as good."""


class Contender(NamedTuple):
    id: int
    faction: int | None
    points: int = 0
    byes: int = 0
    met: tuple[int, ...] = ()
    """An opponent for each game played or arranged."""
    owes: frozenset[int] = frozenset()
    """Opponents in a postponed game of this round, whom there is no sense in meeting again."""


class Matching(NamedTuple):
    pairs: list[tuple[int, int]]
    """The leaders first."""
    bye: int | None


def match(contenders: Iterable[Contender], seed: str = "") -> Matching:
    """In order: across factions, no rematch, near in points."""
    field = sorted(contenders, key=lambda each: (-each.points, each.id))
    lots, nobody = Random(seed), len(field)
    costs = {
        (i, j): (*_cost(a, b), lots.randrange(LOTS))
        for (i, a), (j, b) in combinations(enumerate(field), 2)
    }
    if len(field) % 2:
        due = min(map(_claim_to_play, field))
        for i, each in enumerate(field):
            if _claim_to_play(each) == due:
                # The bye is an opponent as weak as the last in the standings.
                gap = each.points - field[-1].points
                costs[i, nobody] = (0, 0, 0, gap**2, lots.randrange(LOTS))
    edges = cheapest(costs)
    return Matching(
        [(field[i].id, field[j].id) for i, j in edges if j != nobody],
        next((field[i].id for i, j in edges if j == nobody), None),
    )


def _cost(a: Contender, b: Contender) -> tuple[int, int, int, int]:
    are_allies = a.faction is not None and a.faction == b.faction
    return b.id in a.owes, are_allies, a.met.count(b.id), (a.points - b.points) ** 2


def _claim_to_play(contender: Contender) -> tuple[bool, int]:
    """Someone who still has a game to come sits out before anyone who has none."""
    return not contender.owes, contender.byes
