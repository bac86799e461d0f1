"""Reads a parsed BattleScribe or New Recruit document into the tree that we keep."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from rosters.files.limits import (
    ARMY_DATA,
    EXPORT_AGAIN,
    MAX_COST,
    MAX_DEPTH,
    MAX_FORCES,
    MAX_NUMBER,
    TOO_DEEP,
    FileRefused,
)
from rosters.files.unpack import printable
from rosters.source.importing import name_some
from rosters.source.resolve import tidy
from rosters.source.saved import (
    Category,
    Characteristic,
    Cost,
    SavedForce,
    SavedProfile,
    SavedRoster,
    SavedRule,
    SavedSelection,
    is_points,
)
from rulesdata.problems import Problem, Severity

T = TypeVar("T")

_KINDS = ("unit", "model", "upgrade", "unit-group", "mount", "crew")
# The exporting app has already applied its modifiers, and the rest is its own bookkeeping.
_SPENT = ("modifiers", "modifierGroups", "comment", "tags", "xmlns")


class _Object:
    """One object of the document. Keys are taken as they are read, so the rest can be named."""

    def __init__(self, value: dict[str, Any], depth: int, unknown: Counter[str]) -> None:
        if depth > MAX_DEPTH:
            raise FileRefused(TOO_DEEP)
        self.left = {key: each for key, each in value.items() if key not in _SPENT}
        self.depth = depth
        self.unknown = unknown
        self.name = self.text("name")

    def text(self, key: str, default: str = "") -> str:
        if isinstance(self.left.get(key), list | dict):
            return default
        value = self.left.pop(key, None)
        if isinstance(value, bool):
            return str(value).lower()
        return default if value is None else printable(value)

    def flag(self, key: str) -> bool:
        return self.text(key).strip().lower() in ("true", "1")

    def each(self, key: str, read: Callable[["_Object"], T]) -> tuple[T, ...]:
        items = self.left.pop(key, None) or []
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise FileRefused(f"The file's “{key}” are not laid out as a roster's. {EXPORT_AGAIN}")
        # Two levels a step, as in XML, where each list is an element too.
        return tuple(read(_Object(item, self.depth + 2, self.unknown)) for item in items)

    def rest(self) -> dict[str, str]:
        """Plain values are kept; whole parts that nothing read are counted for the report."""
        parts = {key for key, value in self.left.items() if isinstance(value, list | dict)}
        self.unknown.update(f"“{printable(key)[:40]}”" for key in sorted(parts))
        return {printable(key): self.text(key) for key in list(self.left) if key not in parts}


def read_tree(document: object) -> tuple[SavedRoster, list[Problem]]:
    unknown = Counter[str]()
    root = _Object(_roster_in(document), 1, unknown)
    roster = SavedRoster(
        name=root.name,
        id=root.text("id"),
        game_id=root.text("gameSystemId").strip(),
        game_name=root.text("gameSystemName"),
        game_revision=root.text("gameSystemRevision"),
        custom_notes=root.text("customNotes"),
        costs=root.each("costs", _cost),
        cost_limits=root.each("costLimits", _cost),
        forces=root.each("forces", _force),
        extra=root.rest(),
    )
    if not roster.forces:
        raise FileRefused("The roster in this file is empty: it has no detachments or units.")
    if len(roster.all_forces()) > MAX_FORCES:
        raise FileRefused(f"The file has more than the limit of {MAX_FORCES} detachments.")
    points_type, notes = points_type_of(roster)
    if unknown:
        parts = name_some([f"{name} ×{count}" for name, count in unknown.items()])
        message = f"Parts of the file were not understood: {parts}. They remain in the original."
        notes.append(Problem("not-understood", Severity.WARNING, message))
    return replace(roster, points_type=points_type), notes


def _roster_in(document: object) -> dict[str, Any]:
    if isinstance(document, dict):
        if {"catalogue", "gameSystem", "dataIndex"} & document.keys():
            raise FileRefused(ARMY_DATA)
        roster = document.get("roster", document if "forces" in document else None)
        if isinstance(roster, dict):
            return roster
    raise FileRefused(f"The file can be read, but there is no roster in it. {EXPORT_AGAIN}")


def points_type_of(roster: SavedRoster) -> tuple[str, list[Problem]]:
    costs = [*roster.costs, *roster.cost_limits]
    for force in roster.all_forces():
        costs += (cost for top in force.selections for each in top.walk() for cost in each.costs)
    for cost in costs:
        if is_points(cost.name):
            return cost.type_id, []
    first = next((cost for cost in costs if cost.value), None)
    if first is None:
        return "", []
    message = f"The file has no cost called points, so “{tidy(first.name)}” is counted as points."
    return first.type_id, [Problem("no-points", Severity.WARNING, message)]


def _number(text: str, what: str, limit: int) -> Decimal:
    try:
        value = Decimal(text)
    except InvalidOperation:
        value = Decimal("NaN")
    if not value.is_finite() or value.copy_abs() > limit:
        raise FileRefused(
            f"The file gives {what} as “{tidy(text)[:20]}”, which is not a number up to "
            f"{limit:,}. {EXPORT_AGAIN}"
        )
    # Apps write binary floats, such as 12.300000000000001.
    value = round(value, 2)
    return Decimal(int(value)) if value == int(value) else value.normalize()


def _cost(item: _Object) -> Cost:
    value = _number(item.text("value", "0"), f"a cost in “{tidy(item.name)}”", MAX_COST)
    return Cost(item.name, item.text("typeId") or item.text("costTypeId") or item.name, value)


def _characteristic(item: _Object) -> Characteristic:
    # BattleScribe before 2.02 wrote the text as an attribute.
    return Characteristic(item.name, item.text("$text") or item.text("value"), item.text("typeId"))


def _rule(item: _Object) -> SavedRule:
    return SavedRule(
        item.name, item.text("description"), item.text("id"), item.flag("hidden"), item.rest()
    )


def _profile(item: _Object) -> SavedProfile:
    return SavedProfile(
        name=item.name,
        type_name=item.text("typeName") or item.text("profileTypeName"),
        characteristics=item.each("characteristics", _characteristic),
        attributes=item.each("attributes", _characteristic),
        id=item.text("id"),
        type_id=item.text("typeId"),
        hidden=item.flag("hidden"),
        extra=item.rest(),
    )


def _category(item: _Object) -> Category:
    return Category(
        name=item.name,
        primary=item.flag("primary"),
        id=item.text("id"),
        entry_id=item.text("entryId"),
        rules=item.each("rules", _rule),
        profiles=item.each("profiles", _profile),
        extra=item.rest(),
    )


def _node(item: _Object) -> dict[str, Any]:
    """Read last, since it takes whatever is left."""
    return {
        "name": item.name,
        "id": item.text("id"),
        "entry_id": item.text("entryId"),
        "custom_name": item.text("customName"),
        "custom_notes": item.text("customNotes"),
        "costs": item.each("costs", _cost),
        "categories": item.each("categories", _category),
        "profiles": item.each("profiles", _profile),
        "rules": item.each("rules", _rule),
        "selections": item.each("selections", _selection),
        "extra": item.rest(),
    }


def _selection(item: _Object) -> SavedSelection:
    what = f"the number of “{tidy(item.name)}”"
    number = _number(item.text("number", "1"), what, MAX_NUMBER)
    if number < 0 or number % 1:
        raise FileRefused(f"The file gives {what} as {number}, which is not a count.")
    kind = item.text("type", "upgrade").strip().lower()
    if kind not in _KINDS:
        item.unknown[f"selections of type “{kind[:40]}”"] += 1
    return SavedSelection(
        type=kind, number=int(number), entry_group_id=item.text("entryGroupId"), **_node(item)
    )


def _force(item: _Object) -> SavedForce:
    return SavedForce(
        catalogue_id=item.text("catalogueId"),
        catalogue_name=item.text("catalogueName"),
        catalogue_revision=item.text("catalogueRevision"),
        publications=item.each("publications", lambda book: (book.text("id"), book.name)),
        forces=item.each("forces", _force),
        **_node(item),
    )
