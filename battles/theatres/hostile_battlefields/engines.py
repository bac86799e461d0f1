"""Each side's Titans and Knight Banners, with the Scale and speeds that the effects ask for."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rulesdata.army import Army
from rulesdata.hostile_battlefields import profiles
from rulesdata.hostile_battlefields.profiles import Profile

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

    @property
    def stamp(self) -> str:
        """Changes with what can be typed, so a form can name what it was drawn from."""
        return hashlib.sha256(repr((self.name, self.profile)).encode()).hexdigest()[:16]


def engines_of(letter: str, army: Army | None, typed: Typed) -> Iterator[Engine]:
    """The roster's units, where typed figures overrule its own, and then those typed whole."""
    listed = list(_listed(army)) if army else []
    alike, seen = Counter(name for _, name, _ in listed), Counter[str]()
    for suffix, name, profile in listed:
        key = f"{letter}-{suffix}"
        seen[name] += 1
        title = f"{name} ({seen[name]})" if alike[name] > 1 else name
        own = _profile(typed[key]) if key in typed else profile
        yield Engine(key, letter, title, own, on_roster=True, is_typed=key in typed)
    for key, row in sorted(typed.items()):
        if key.startswith(f"{letter}+"):
            yield Engine(key, letter, row["name"], _profile(row), is_typed=True)


def _profile(row: Mapping[str, Any]) -> Profile:
    return Profile(row["scale"], row["knight"], row["speed"], row["boosted"])


def _listed(army: Army) -> Iterator[tuple[str, str, Profile | None]]:
    """A maniple gives each of its Titans."""
    fielded = (unit for unit in army.units if unit.role not in profiles.NOT_FIELDED)
    found = [(unit, profiles.engines_of(unit)) for unit in fielded]
    has_scales = any(engines for _, engines in found)
    for unit, engines in found:
        yield from ((f"{unit.id}.{n}", *engine) for n, engine in enumerate(engines, 1))
        # Where the data gives Scales, an entry with none is a Stratagem or the like.
        if not engines and not (has_scales and unit.selection):
            yield unit.id, unit.name, None
