"""Each side's Titans and Knight Banners, with the Scale and speeds that the effects ask for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from battles.play.game import names_in
from rulesdata.army import Army
from rulesdata.hostile_battlefields.profiles import Profile, profile_of

Typed = Mapping[str, Mapping[str, Any]]
"""By an engine's id: its `name`, and the fields of its profile."""


@dataclass(frozen=True)
class Engine:
    id: str
    """It starts with its side's letter, as both sides may bring the same roster."""
    side: str
    name: str
    profile: Profile | None
    """None until somebody gives its Scale."""
    on_roster: bool = False
    is_typed: bool = False


def engines_of(letter: str, army: Army | None, typed: Typed) -> Iterator[Engine]:
    """The roster's units, where typed figures overrule its own, and then those typed whole."""
    names = names_in(army)
    for unit in army.units if army else ():
        key = f"{letter}-{unit.id}"
        profile = _profile(typed[key]) if key in typed else profile_of(unit)
        yield Engine(key, letter, names[unit.id], profile, True, key in typed)
    for key, row in sorted(typed.items()):
        if key.startswith(f"{letter}+"):
            yield Engine(key, letter, row["name"], _profile(row), is_typed=True)


def _profile(row: Mapping[str, Any]) -> Profile:
    return Profile(row["scale"], row["knight"], row["speed"], row["boosted"])
