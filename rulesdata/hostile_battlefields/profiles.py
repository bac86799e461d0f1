"""What the effects need to know of a unit."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from rulesdata.army import Selection, Unit
from rulesdata.hostile_battlefields.schema import Whom

MOST_ALIKE = 20
"""Titans taken from one line of a roster, whatever number its file claims."""
NOT_FIELDED = ("Stratagem Hand", "Allegiance")
"""The roles under which the community's data lists, as units, what is no Titan or Banner."""
_SCALE = re.compile(r"\s*([1-9][0-9]?)\b")
_INCHES = re.compile(r"\b[0-9]{1,2}\b")
_KNIGHT = re.compile(r"\b(knight|banner)", re.IGNORECASE)


@dataclass(frozen=True)
class Profile:
    scale: int
    knight: bool = False
    speed: int | None = None
    boosted: int | None = None
    """Knights have none."""

    def is_among(self, whom: Whom) -> bool:
        return whom in ("units", "knights" if self.knight else "titans")


class Engine(NamedTuple):
    """A Titan or a Banner."""

    name: str
    profile: Profile


def engines_of(unit: Unit) -> list[Engine]:
    """A roster's maniple is one unit, but each of its Titans acts alone.

    Empty where the roster gives no Scale, as for a typed unit or a Stratagem.
    """
    found = list(_engines(unit.selection)) if unit.selection else []
    if len(found) == 1:
        return [Engine(unit.name, found[0].profile)]
    totals = Counter(engine.name for engine in found)
    numbers = {name: count(1) for name, total in totals.items() if total > 1}
    return [
        Engine(f"{name} {next(numbers[name])}" if name in numbers else name, profile)
        for name, profile in found
    ]


def _engines(selection: Selection) -> Iterator[Engine]:
    inside = [profile for each in selection.walk() for profile in _profiles(each)]
    banners = sum("Banner" in each.categories for each in selection.walk())
    if inside and all(profile.knight for profile in inside) and banners <= 1:
        # A mixed Banner is as large as its largest Knight, and as slow as its slowest.
        speed = min((each.speed for each in inside if each.speed is not None), default=None)
        yield Engine(selection.name, Profile(max(each.scale for each in inside), True, speed))
    elif own := next(_profiles(selection), None):
        yield from [Engine(selection.name, own)] * min(selection.number, MOST_ALIKE)
    else:
        for child in selection.children:
            yield from _engines(child)


def _profiles(selection: Selection) -> Iterator[Profile]:
    for line in selection.profiles:
        if scale := _SCALE.match(line.get("Scale")):
            speeds = [int(inches) for inches in _INCHES.findall(line.get("Speed"))]
            # Only Titans have a second, Boosted speed.
            knight = len(speeds) == 1 if speeds else bool(_KNIGHT.search(line.name))
            yield Profile(int(scale[1]), knight, *speeds[:2])
