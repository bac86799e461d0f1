"""The resolved army: the one tree that every page, check, sheet and export reads."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from hivewar_site.stored import reading, require_format
from rulesdata.problems import Problem, Waiver

FORMAT = 1
Points = Annotated[Decimal, Field(gt=-(10**24), lt=10**24)]
"""Bounded when read from storage, so that sums of them cannot overflow."""


@dataclass(frozen=True)
class Rule:
    name: str
    text: str = ""


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str
    """The game's own name for it, such as "Vehicle" or "Ranged Weapon"."""
    characteristics: tuple[tuple[str, str], ...] = ()

    def get(self, name: str) -> str:
        return next((text for key, text in self.characteristics if key == name), "")


@dataclass(frozen=True)
class Selection:
    """A model, a piece of wargear or an option, with all that hangs under it."""

    name: str
    kind: str = "upgrade"
    number: int = 1
    """The total in the unit, never to be multiplied by a parent's number."""
    costs: dict[str, Points] = field(default_factory=dict)
    """By cost type's name, for all `number` of them, without the children's."""
    categories: tuple[str, ...] = ()
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    children: tuple["Selection", ...] = ()

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Unit:
    id: str
    """Ours. It survives edits, restores and freezing."""
    name: str
    role: str = ""
    points: Points = Decimal(0)
    """What the unit costs in this army, any override included."""
    listed_points: Points | None = None
    """The file's price, set only while the player overrides it."""
    listed_name: str = ""
    """The game's own name for the unit, set only while the player calls it something else."""
    models: int = 1
    wounds: tuple[int, ...] = ()
    """Wounds or Hull Points of each model; empty if unknown."""
    types: tuple[str, ...] = ()
    sub_types: tuple[str, ...] = ()
    bulky: int | None = None
    line: int | None = None
    keywords: tuple[str, ...] = ()
    """Typed by the player. Checks read them as the unit's and its weapons' rules."""
    notes: str = ""
    origin: Literal["imported", "typed"] = "typed"
    added: bool = False
    """Typed, in an army whose other units come from a file or army data. It is marked so."""
    selection: Selection | None = None
    """Models, wargear, profiles and rules; None where only the fields above are known."""

    def selections(self) -> Iterator[Selection]:
        return self.selection.walk() if self.selection else iter(())

    @property
    def type_line(self) -> str:
        """As the books write it: "Infantry (Sergeant, Heavy)"."""
        sub_types = f"({', '.join(self.sub_types)})" if self.sub_types else ""
        return f"{', '.join(self.types)} {sub_types}".strip()


@dataclass(frozen=True)
class Detachment:
    name: str
    catalogue: str = ""
    units: tuple[Unit, ...] = ()
    options: tuple[Selection, ...] = ()
    """Choices that are not units, such as Allegiance or a Rite of War."""
    option_points: Points = Decimal(0)
    """What the options and the detachment itself cost."""
    rules: tuple[Rule, ...] = ()
    detachments: tuple["Detachment", ...] = ()
    profiles: tuple[Profile, ...] = ()
    notes: str = ""

    def walk(self) -> Iterator["Detachment"]:
        yield self
        for child in self.detachments:
            yield from child.walk()


@dataclass(frozen=True)
class Army:
    name: str
    game_id: str = ""
    """Games are known by id, since their names change. Empty for a typed army."""
    game_name: str = ""
    faction: str = ""
    allegiance: str = ""
    points_limit: int | None = None
    detachments: tuple[Detachment, ...] = ()
    notes: str = ""
    problems: tuple[Problem, ...] = ()
    """What its army data said of it, so that nobody needs that data to know."""
    waivers: tuple[Waiver, ...] = ()

    def waiver_note(self, problem: Problem) -> str:
        return next((each.note for each in self.waivers if each.problem == problem), "")

    def all_detachments(self) -> list[Detachment]:
        return [inner for outer in self.detachments for inner in outer.walk()]

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        return tuple(unit for detachment in self.all_detachments() for unit in detachment.units)

    @property
    def points(self) -> Decimal:
        """The only place where an army is totalled."""
        options = sum((each.option_points for each in self.all_detachments()), Decimal(0))
        return sum((unit.points for unit in self.units), options)


def format_points(value: Decimal | int) -> str:
    """2998.0 as "2,998", and 12.5 as "12.5"."""
    return f"{Decimal(value).normalize():,f}"


_ARMY = TypeAdapter(Army)


def dump_army(army: Army) -> dict[str, Any]:
    return {"format": FORMAT, "army": _ARMY.dump_python(army, mode="json", exclude_defaults=True)}


def load_army(document: dict[str, Any]) -> Army:
    with reading("army"):
        require_format("army", document["format"], FORMAT)
        return _ARMY.validate_python(document["army"])
