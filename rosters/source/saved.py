"""A roster file's selection tree, kept whole so that it can be priced afresh and exported.

Names are as the file has them, stray spaces too. `extra` holds the attributes that have no field.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from rulesdata.army import Points

USUAL_POINTS_TYPE = "points"
"""The id that stands in where a file or its army data names no cost type."""


def is_points(cost_type: str) -> bool:
    return cost_type.strip().lower() in ("pts", "pt", "point(s)", "points")


@dataclass(frozen=True)
class Cost:
    name: str
    type_id: str
    value: Points


@dataclass(frozen=True)
class Characteristic:
    name: str
    text: str = ""
    type_id: str = ""


@dataclass(frozen=True)
class SavedRule:
    name: str
    description: str = ""
    id: str = ""
    hidden: bool = False
    extra: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedProfile:
    name: str
    type_name: str = ""
    characteristics: tuple[Characteristic, ...] = ()
    attributes: tuple[Characteristic, ...] = ()
    id: str = ""
    type_id: str = ""
    hidden: bool = False
    extra: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Category:
    name: str
    primary: bool = False
    id: str = ""
    entry_id: str = ""
    rules: tuple[SavedRule, ...] = ()
    profiles: tuple[SavedProfile, ...] = ()
    extra: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Node:
    """What forces and selections have in common."""

    name: str
    id: str = ""
    entry_id: str = ""
    custom_name: str = ""
    custom_notes: str = ""
    costs: tuple[Cost, ...] = ()
    categories: tuple[Category, ...] = ()
    profiles: tuple[SavedProfile, ...] = ()
    rules: tuple[SavedRule, ...] = ()
    selections: tuple["SavedSelection", ...] = ()
    extra: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class SavedSelection(Node):
    type: str = "upgrade"
    number: int = 1
    entry_group_id: str = ""
    unit_id: str = ""
    """Ours, on each of a force's own selections that is a unit."""

    def walk(self) -> Iterator["SavedSelection"]:
        yield self
        for child in self.selections:
            yield from child.walk()

    @property
    def is_unit(self) -> bool:
        return any(each.type in ("unit", "model") for each in self.walk())


@dataclass(frozen=True, kw_only=True)
class SavedForce(Node):
    catalogue_id: str = ""
    catalogue_name: str = ""
    catalogue_revision: str = ""
    publications: tuple[tuple[str, str], ...] = ()
    """Id and name."""
    forces: tuple["SavedForce", ...] = ()

    def walk(self) -> Iterator["SavedForce"]:
        yield self
        for child in self.forces:
            yield from child.walk()


@dataclass(frozen=True, kw_only=True)
class SavedRoster:
    name: str = ""
    id: str = ""
    game_id: str = ""
    game_name: str = ""
    game_revision: str = ""
    custom_notes: str = ""
    points_type: str = ""
    """The id of the cost type that counts as points."""
    costs: tuple[Cost, ...] = ()
    cost_limits: tuple[Cost, ...] = ()
    forces: tuple[SavedForce, ...] = ()
    extra: dict[str, str] = field(default_factory=dict)

    def all_forces(self) -> list[SavedForce]:
        return [inner for outer in self.forces for inner in outer.walk()]

    def units(self) -> list[SavedSelection]:
        return [each for force in self.all_forces() for each in force.selections if each.is_unit]

    def points_in(self, costs: tuple[Cost, ...]) -> Decimal | None:
        """None where `costs` do not mention points at all."""
        values = [cost.value for cost in costs if cost.type_id == self.points_type]
        return sum(values, Decimal(0)) if values else None

    def price(self, selection: SavedSelection) -> Decimal:
        """A file's cost is already multiplied by the number, and leaves the children's out."""
        costs = tuple(cost for each in selection.walk() for cost in each.costs)
        return self.points_in(costs) or Decimal(0)
