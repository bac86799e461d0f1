"""The typed records of the Hostile Battlefields pack."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Literal

from rulesdata.schema import Frozen, Pack, Record, Reference

Phase = Literal["setup", "strategy", "movement", "damage-control", "combat", "end", "any"]
PHASES: dict[Phase, str] = {
    "setup": "Before the battle",
    "strategy": "Strategy phase",
    "movement": "Movement phase",
    "damage-control": "Damage Control phase",
    "combat": "Combat phase",
    "end": "End phase",
    "any": "In any phase",
}
Whom = Literal["titans", "knights", "units", "players", "table"]
WHOM: dict[Whom, str] = {
    "titans": "Titans",
    "knights": "Knights",
    "units": "Any unit",
    "players": "Each player",
    "table": "The battlefield",
}
Test = Literal["always", "between", "odd", "up-to-scale", "from-scale", "over-scale"]
"""How the first dice decide whether the effect strikes."""
Change = Literal[
    "",
    "shield-lost",
    "sight",
    "accuracy-swapped",
    "geology-token",
    "sludge-token",
    "sludge-cleared",
    "burning",
    "climbed-out",
    "deep-water",
    "reactors",
]
"""What there is to remember once an effect has struck."""


class Dice(Frozen):
    name: str = "roll"
    """An outcome's text prints their total as `<name>`."""
    count: int = 1
    faces: int

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}D{self.faces}"


class Option(Frozen):
    """A circumstance that adds to a roll."""

    slug: str
    label: str
    add: int


class Roll(Frozen):
    """One thing to resolve. With no dice it simply happens."""

    slug: str
    """Unique among rolls. An effect's first roll has the effect's slug."""
    phase: Phase
    whom: Whom
    when: str
    dice: Dice | None = None
    test: Test = "always"
    low: int = 1
    high: int | None = None
    """The totals that strike, for `between`."""
    add: int = 0
    least: int = 0
    """The lowest that the total can be."""
    adds_scale: bool = False
    knight_scale: int | None = None
    """The Scale that a Banner counts as."""
    scales: tuple[int, int] | None = None
    """The least and greatest Scale that it concerns."""
    options: tuple[Option, ...] = ()
    then: tuple[Dice, ...] = ()
    """Thrown only if it strikes."""
    hit: str
    miss: str = "Nothing happens."
    change: Change = ""

    @property
    def needs_scale(self) -> bool:
        return self.adds_scale or self.test.endswith("-scale")


class Effect(Record):
    battlefield: str
    """The slug of its set."""
    phases: tuple[Phase, ...]
    whom: Whom
    text: str
    needs: tuple[str, ...] = ()
    """Effects without which it does nothing. Any one of them is enough."""
    rolls: tuple[Roll, ...] = ()
    stratagem: str = ""
    """The name of a Stratagem that it gives each player free."""
    places: Literal["", "reactors", "reservoirs"] = ""
    """What it has the players mark on the table during set-up."""
    lacks: tuple[str, ...] = ()
    """The rules that it calls on and that only the game's own books give."""


class Battlefield(Record):
    """A set of three effects."""

    number: int
    group: str = ""
    summary: str


class HostileBattlefieldsPack(Pack):
    battlefields: dict[str, Battlefield]
    effects: dict[str, Effect]

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        for effect in self.effects.values():
            yield effect.slug, effect.battlefield, "battlefields"
            yield from ((effect.slug, slug, "effects") for slug in effect.needs)
            yield from ((effect.slug, slug, "rules") for slug in effect.lacks)

    @cached_property
    def rolls(self) -> dict[str, Roll]:
        return {roll.slug: roll for each in self.effects.values() for roll in each.rolls}

    def effect_of(self, roll: Roll) -> Effect:
        return next(each for each in self.effects.values() if roll in each.rolls)

    def effects_of(self, battlefield: str) -> list[Effect]:
        return [each for each in self.effects.values() if each.battlefield == battlefield]

    def effects_in(self, phase: str, in_use: Collection[str]) -> list[Effect]:
        """Those of the phase "any" are listed under that alone."""
        return [e for e in self.effects.values() if e.slug in in_use and phase in e.phases]

    def unsupported(self, in_use: Collection[str]) -> list[Effect]:
        """The effects in use that have none of those they need."""
        chosen = (each for each in self.effects.values() if each.slug in in_use)
        return [e for e in chosen if e.needs and not any(slug in in_use for slug in e.needs)]
