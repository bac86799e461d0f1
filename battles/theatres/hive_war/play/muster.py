"""An army as the missions count it: whole units, or each Vehicle and character by itself."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from rosters.source import facts
from rosters.source.saved import is_points
from rulesdata.army import Army, Selection, Unit

Kind = Literal["infantry", "vehicle", "character"]
"""A row of Annihilation Protocol's table. "infantry" is all that goes by Wounds (a ruling)."""
State = Literal[
    "on-table", "weakened", "immobilised", "falling-back", "fled", "destroyed", "exited",
    "lost-on-paper",
]  # fmt: skip
REMOVED: tuple[State, ...] = ("fled", "destroyed", "lost-on-paper")

CHARACTER_ROLES = ("Warlord", "High Command", "Command", "HQ", "Primarch")
VEHICLE_ROLES = ("Armour", "Transport", "Heavy Transport")
"""For a roster that does not give its units' types."""
LARGEST_SQUADRON = 12


@dataclass(frozen=True, slots=True)
class Condition:
    state: State = "on-table"
    wounds_left: int | None = None
    """None until someone says."""


UNHARMED = Condition()


@dataclass(slots=True)
class Combatant:
    id: str
    unit: str
    """The id of the unit that it is, or is part of."""
    name: str
    kind: Kind
    points: Decimal
    wounds: int = 0
    """Its Wounds or Hull Points in all; 0 if unknown."""
    conditions: dict[int, Condition] = field(default_factory=dict)
    """By the turns in which it changed, earliest first."""

    def after(self, turn: int) -> Condition:
        changes = reversed(self.conditions.items())
        return next((condition for when, condition in changes if when <= turn), UNHARMED)


def muster(army: Army | None, *, singly: bool) -> dict[str, Combatant]:
    """By id. `singly` splits off squadrons' Vehicles, and Vehicles and characters inside units."""
    units = army.units if army else ()
    parts = [part for unit in units for part in (_split(unit) if singly else [_whole(unit)])]
    names, seen = Counter(part.name for part in parts), Counter[str]()
    for part in parts:
        if names[part.name] > 1:
            seen[part.name] += 1
            part.name += f" ({seen[part.name]})"
    return {part.id: part for part in parts}


def _whole(unit: Unit) -> Combatant:
    kind: Kind = "infantry"
    if unit.types == ("Vehicle",) or (not unit.types and unit.role in VEHICLE_ROLES):
        kind = "vehicle"
    elif unit.models == 1 and (
        unit.role in CHARACTER_ROLES or _is_character(unit.types, unit.selection)
    ):
        kind = "character"
    return Combatant(unit.id, unit.id, unit.name, kind, unit.points, sum(unit.wounds))


def _is_character(types: tuple[str, ...], node: Selection | None) -> bool:
    rules = node.rules if node else ()
    return "Paragon" in types or any(rule.name == "Independent Character" for rule in rules)


def _split(unit: Unit) -> list[Combatant]:
    whole = _whole(unit)
    if unit.models == 1:
        return [whole]
    found = list(_singles(unit.selection, unit.id)) if unit.selection else []
    if whole.kind == "vehicle" and len(found) != unit.models:
        found = [
            Combatant("", unit.id, unit.name, "vehicle", Decimal(0), wounds)
            for wounds in (unit.wounds or (0,) * unit.models)[: LARGEST_SQUADRON + 1]
        ]
    if not 0 < len(found) <= min(unit.models, LARGEST_SQUADRON):
        return [whole]
    priced = sum((part.points for part in found), Decimal(0))
    if priced > unit.points:
        # The player has lowered the unit's price, or the file gives a discount.
        for part in found:
            part.points = part.points * unit.points / priced if priced else Decimal(0)
    rest = max(unit.points - priced, Decimal(0))
    for number, part in enumerate(found, 1):
        part.id = f"{unit.id}.{number}"
        if len(found) == unit.models:
            part.points += rest / len(found)
        part.points = round(part.points, 2)
    if len(found) == unit.models:
        return found
    whole.points = rest
    whole.wounds = max(whole.wounds - sum(part.wounds for part in found), 0)
    return [whole, *found]


def _singles(node: Selection, unit: str) -> Iterator[Combatant]:
    """The Vehicles and characters under a unit, each at its own price with its wargear."""
    for child in node.children:
        if child.kind not in ("model", "unit"):
            yield from _singles(child, unit)
            continue
        bodies = facts.bodies(child)
        types, _ = facts.types_of(child, bodies)
        is_vehicle = types == ("Vehicle",)
        models = sum(count for count, _ in bodies)
        if models != child.number or not (is_vehicle or _is_character(types, child)):
            yield from _singles(child, unit)
            continue
        costs = (cost for each in child.walk() for cost in each.costs.items())
        points = sum((value for name, value in costs if is_points(name)), Decimal(0))
        wounds = max(facts.wounds_of(bodies), default=0)
        kind: Kind = "vehicle" if is_vehicle else "character"
        for _ in range(min(models, LARGEST_SQUADRON + 1)):
            yield Combatant("", unit, child.name, kind, points / models, wounds)
