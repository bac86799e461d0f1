"""Who Occupies a ruin, from the units inside it."""

from collections.abc import Iterable
from typing import Literal

from battles.theatres.hive_war.play.game import Holder

Status = Literal[
    "eligible", "vehicle", "embarked", "locked", "routed", "pinned", "stunned", "suppressed"
]
ELIGIBLE: Status = "eligible"


def occupier(side_a: Iterable[Status], side_b: Iterable[Status]) -> Holder:
    """A unit that cannot Occupy cannot contest either (a ruling), and numbers do not matter."""
    a, b = ELIGIBLE in side_a, ELIGIBLE in side_b
    if a and b:
        return "contested"
    return "A" if a else "B" if b else "empty"
