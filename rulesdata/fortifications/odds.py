"""The exact odds of every roll that the rules give in full."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from rulesdata.dice import chance
from rulesdata.fortifications.pack import figure

MOST_DICE, MOST_FACES = 12, 20
CROSSINGS = {
    "trench": "Leaving a trench",
    "emplacement": "Down an emplacement’s front",
    "dugout": "Leaving a concealed bunker",
    "wire": "Through razorwire",
}

_TERM = re.compile(r"([0-9]{0,2})d([0-9]{1,2})|[0-9]{1,3}")
_SCORES = re.compile(r"([0-9]{1,3})(?:[-–]([0-9]{1,3})|(\+))?")


@dataclass(frozen=True)
class Penetration:
    """A weapon's Armour Penetration, which the player reads from its profile."""

    fixed: int = 0
    dice: tuple[int, ...] = ()
    """The faces of each die."""

    @classmethod
    def parse(cls, text: str) -> "Penetration":
        """From a sum such as "8+2D6". Raises ValueError, in words for the player."""
        fixed, dice = 0, list[int]()
        for term in text.lower().split("+"):
            match = _TERM.fullmatch(term.strip())
            if not match:
                raise ValueError("Write a sum of dice and numbers, such as 8+2D6.")
            if match[2]:
                dice += [int(match[2])] * int(match[1] or 1)
            else:
                fixed += int(match[0])
        if len(dice) > MOST_DICE or not all(2 <= faces <= MOST_FACES for faces in dice):
            raise ValueError(f"Use at most {MOST_DICE} dice, of 2 to {MOST_FACES} faces each.")
        return cls(fixed, tuple(sorted(dice)))

    def __str__(self) -> str:
        dice = [f"{n if n > 1 else ''}D{faces}" for faces, n in Counter(self.dice).items()]
        return "+".join([str(self.fixed), *dice] if self.fixed or not dice else dice)

    def reaches(self, armour: int) -> Fraction:
        ways = (n for total, n in _totals(self.dice).items() if total + self.fixed >= armour)
        return Fraction(sum(ways), prod(self.dice))


@lru_cache(maxsize=64)
def _totals(dice: tuple[int, ...]) -> Counter[int]:
    ways = Counter({0: 1})
    for faces in dice:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, faces + 1):
                ways[total + face] += count
    return ways


def covers(scores: str, roll: int) -> bool:
    """Whether a chart's "3", "2-4" or "6+" includes the roll."""
    match = _SCORES.fullmatch(scores.replace(" ", ""))
    if not match:
        return False
    return int(match[1]) <= roll and bool(match[3] or roll <= int(match[2] or match[1]))


def door_chart_score(roll: int, *, interior: bool) -> int:
    softened = interior and roll >= figure("interior-doors", "worst")
    return figure("interior-doors", "counts_as") if softened else roll


def location_scores(*, high: bool) -> range:
    bonus = figure("stronghold", "aim_high") if high else 0
    return range(1 + bonus, 7 + bonus)


def finds_on(initiative: int, *, ran: bool = False) -> int:
    """The highest D6 roll that finds concealed bunkers; 0 if none does."""
    passes = min(initiative, figure("finding-bunkers", "fails") - 1)
    return max(passes - ran * figure("finding-bunkers", "ran"), 0)


def escapes_on(initiative: int, *, wholly: bool = False) -> int:
    """The highest D6 roll that keeps a model free of razorwire; 0 if none does."""
    passes = min(initiative, figure("caught-in-wire", "fails") - 1)
    return max(passes - wholly * figure("caught-in-wire", "wholly"), 0)


def tears_on(*, ram: bool = False) -> int:
    """The lowest D6 roll on which a vehicle tears up razorwire."""
    return figure("clearing-wire", "tear") - ram * figure("clearing-wire", "ram")


def at_most(roll: int) -> Fraction:
    return 1 - chance(roll + 1)


def at_least_one(each: Fraction, tries: int) -> Fraction:
    return 1 - (1 - each) ** tries


def autofire_hits(weapons: int, inches: float) -> list[Fraction]:
    """The chance of each number of hits, from none up."""
    firing = (
        min(weapons, figure("autofire", "most")) if inches <= figure("autofire", "range") else 0
    )
    hit = chance(figure("autofire", "hit"))
    return [comb(firing, n) * hit**n * (1 - hit) ** (firing - n) for n in range(firing + 1)]


def move_left(movement: int, crossing: str) -> Fraction:
    """The inches that a move covers, for one of CROSSINGS."""
    whole = Fraction(movement)
    if crossing == "trench":
        return whole - whole / figure("trench", "leave_divisor")
    if crossing == "emplacement":
        past_wall = whole - whole / figure("emplacement", "wall_divisor")
        return past_wall / figure("emplacement", "bank_divisor")
    if crossing == "dugout":
        return whole / figure("concealed-bunker", "leave_divisor")
    return whole / figure("razorwire", "rate_divisor")
