"""Which units gain from a pick.

The supplement uses older editions' words, so each need also matches its nearest 3rd edition term.
Only names are matched: one rule's text often mentions another.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rulesdata.army import Army, Profile, Unit
from rulesdata.hive_war.schema import Choice, Need


@dataclass(frozen=True)
class Requirement:
    wanted: str
    """Completes "It needs ..."."""
    keyword: str
    """What to type on a unit that has it."""
    found_in: Literal["types", "sub-types", "rules", "weapons"]
    patterns: tuple[str, ...]
    """All must match, and on one weapon where weapons are meant."""

    def is_met_by(self, text: str) -> bool:
        return _has_all(self.patterns, text)


# Every tap asks about the same few weapons again, once for each card.
@lru_cache(maxsize=4096)
def _has_all(patterns: tuple[str, ...], text: str) -> bool:
    words = " ".join(re.findall(r"\w+", text.casefold()))
    return all(re.search(rf"\b(?:{pattern})\b", words) for pattern in patterns)


REQUIREMENTS: dict[Need, Requirement] = {
    "command": Requirement(
        "a model with the Command Sub-Type", "Command", "sub-types", ("command",)
    ),
    "deep-strike": Requirement(
        "a unit with Deep Strike", "Deep Strike", "rules", ("deep ?strike",)
    ),
    "gets-hot": Requirement(
        "an Overload (Gets Hot) weapon", "Overload", "weapons", ("overload|gets hot",)
    ),
    "infantry": Requirement("Infantry", "Infantry", "types", ("infantry",)),
    "infiltrate": Requirement("a unit with Infiltrate", "Infiltrate", "rules", ("infiltrate",)),
    "ordnance-blast": Requirement(
        "a weapon with both Ordnance and Blast", "Ordnance Blast", "weapons", ("ordnance", "blast")
    ),
    "sniper": Requirement(
        "a ranged Precision (Sniper) weapon", "Sniper", "weapons", ("sniper|precision(?! strike)",)
    ),
    "template": Requirement("a Template weapon", "Template", "weapons", ("template|hellstorm",)),
    "vehicle": Requirement("a Vehicle", "Vehicle", "types", ("vehicle",)),
    "walker": Requirement(
        "a Walker or Monstrous Creature", "Walker", "types", ("walker|dreadnought|monstrous",)
    ),
}


def gaining_units(choice: Choice, army: Army | None) -> list[Unit]:
    """Empty too for a pick that needs no particular kind of unit."""
    if choice.needs is None or army is None:
        return []
    requirement = REQUIREMENTS[choice.needs]
    return [unit for unit in army.units if _meets(unit, requirement)]


def silent_units(choice: Choice, army: Army | None) -> list[Unit]:
    """Units of which too little was entered to tell whether they gain."""
    if choice.needs is None or army is None:
        return []
    requirement = REQUIREMENTS[choice.needs]
    return [
        unit
        for unit in army.units
        if not _is_described(unit, requirement) and not _meets(unit, requirement)
    ]


def _meets(unit: Unit, requirement: Requirement) -> bool:
    texts: Iterable[str]
    match requirement.found_in:
        case "types":
            texts = (*unit.types, *unit.sub_types)
        case "sub-types":
            texts = unit.sub_types
        case "rules":
            texts = (rule.name for each in unit.selections() for rule in each.rules)
        case "weapons":
            texts = _ranged_weapons(unit)
    return any(map(requirement.is_met_by, (", ".join(unit.keywords), *texts)))


def _is_described(unit: Unit, requirement: Requirement) -> bool:
    if requirement.found_in == "types":
        return bool(unit.types)
    return bool(unit.keywords) or any(_profiles(unit))


def _profiles(unit: Unit) -> Iterator[Profile]:
    return (profile for each in unit.selections() for profile in each.profiles)


def _ranged_weapons(unit: Unit) -> Iterator[str]:
    """Each one's rules, with its range, since some say Template only there."""
    for profile in _profiles(unit):
        if "weapon" not in profile.kind.casefold():
            continue
        reach = (profile.get("R") or profile.get("Range")).strip()
        if reach.casefold() not in ("", "-", "melee"):
            yield ", ".join([reach, *map(profile.get, ("Special Rules", "Type", "Keywords"))])
