"""An evaluated roster as the tree of a roster file, which needs no army data to be read."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from math import inf
from typing import Any

from rosters.engine.data import GameData
from rosters.engine.entries import Entry
from rosters.engine.evaluation import Evaluation
from rosters.engine.infos import annotated, infos_of, source_of
from rosters.engine.raw import each, plain
from rosters.engine.tree import Node
from rosters.source.saved import (
    Category,
    Cost,
    SavedForce,
    SavedRoster,
    SavedSelection,
)


def write(state: Evaluation, like: SavedRoster | None = None) -> SavedRoster:
    """`like` gives the name, id and notes."""
    data, totals = state.data, state.totals()
    points = data.points_type
    spent = [key for key in data.cost_types if totals.get(key)]
    spent = spent or [key for key in data.cost_types if key == points]
    limits = {key: state.queries.limit(key) for key in data.cost_types}
    return replace(
        like or SavedRoster(),
        game_id=data.id,
        game_name=data.name,
        game_revision=data.system.get("revision", ""),
        points_type=points,
        costs=tuple(_cost(data, key, totals.get(key, 0)) for key in spent),
        cost_limits=tuple(_cost(data, key, value) for key, value in limits.items() if value >= 0),
        forces=tuple(_force(state, force) for force in forces_in_order(state, state.build)),
    )


def _cost(data: GameData, cost_type: str, value: int | Decimal) -> Cost:
    return _named_cost(data.cost_types.get(cost_type, {}).get("name", cost_type), cost_type, value)


@lru_cache(maxsize=1024)
def _named_cost(name: str, cost_type: str, value: int | Decimal) -> Cost:
    # In hundredths, as a file is read and a total is stored.
    return Cost(name, cost_type, Decimal(plain(Decimal(round(value * 100)) / 100)))


@lru_cache(maxsize=4096)
def natural(name: str) -> tuple[str, ...]:
    """Sorts "Squad 2" before "Squad 10"."""
    parts = re.split(r"(\d+)", name.strip().casefold())
    return tuple(part.zfill(12) if part.isdigit() else part for part in parts)


def selections_in_order(state: Evaluation, parent: Node) -> list[Node]:
    """A force's by slot, and a selection's as the data numbers them; then by name."""
    slots = {slot.entry.id: index for index, slot in enumerate(parent.option.slots)}

    def place(node: Node) -> tuple[Any, ...]:
        if parent.kind == "force":
            return slots.get(node.primary, -1), natural(state.name(node))
        return _indexes(node), natural(state.name(node))

    return sorted(parent.selections, key=place)


def _indexes(node: Node) -> list[float]:
    indexes = (each.entry.sort_index for each in (*node.option.groups, node.option))
    return [float(each) for each in indexes if each is not None] or [inf]


def forces_in_order(state: Evaluation, parent: Node) -> list[Node]:
    """Top forces go as the data numbers them, then by name; child forces as they are defined."""
    if parent is state.build:
        return sorted(parent.forces, key=lambda top: (_indexes(top), natural(state.name(top))))
    order = {option: index for index, option in enumerate(parent.option.menu.options)}
    return sorted(parent.forces, key=lambda force: order.get(force.option, len(order)))


def _line(state: Evaluation, node: Node, infos: tuple[Entry, ...]) -> dict[str, Any]:
    entry, number = node.entry, node.number
    profiles, rules = infos_of(state, node, infos) if infos else ((), ())
    page = state.text(node, "page", entry.get("page"))
    line: dict[str, Any] = {
        "name": annotated(state.name(node), state.text(node, "annotation", "")),
        "id": node.id,
        "entry_id": node.option.path,
        "custom_name": node.custom_name,
        "custom_notes": node.custom_notes,
        "costs": tuple(
            _cost(state.data, key, value * number)
            for key, value in node.costs.items()
            if value or key == state.data.points_type
        ),
        "profiles": profiles,
        "rules": rules,
        "selections": tuple(
            _selection(state, each)
            for each in (selections_in_order(state, node) if node.selections else ())
        ),
        "extra": source_of(page, entry.get("publicationId")),
    }
    if kept := node.kept:
        line.update(profiles=kept.profiles, rules=kept.rules, extra=dict(kept.extra))
        names = {cost.type_id: cost.name for cost in kept.costs}
        line["costs"] = tuple(replace(cost, name=names[cost.type_id]) for cost in line["costs"])
    return line


def _selection(state: Evaluation, node: Node) -> SavedSelection:
    line, groups = _line(state, node, node.entry.infos), node.option.groups
    if isinstance(kept := node.kept, SavedSelection):
        categories, group_id = kept.categories, kept.entry_group_id
    else:
        group_id = groups[-1].path if groups else ""
        found = map(state.data.find, node.categories)
        categories = tuple(_category(state, node, entry) for entry in found if entry)
        line["extra"]["from"] = "group" if groups else "entry"
        if groups:
            line["extra"]["group"] = "::".join(group.entry.name for group in groups)
    saved = SavedSelection(
        type=node.entry.type,
        number=node.number,
        entry_group_id=group_id,
        categories=categories,
        **line,
    )
    if node.parent and node.parent.kind == "force" and saved.is_unit:
        return replace(saved, unit_id=node.unit_id or node.id)
    return saved


def _category(state: Evaluation, node: Node, entry: Entry) -> Category:
    profiles, rules = infos_of(state, node, entry.infos) if entry.infos else ((), ())
    primary = entry.id == node.primary
    place = source_of(entry.get("page"), entry.get("publicationId"))
    return Category(entry.name, primary, entry.id, entry.id, rules, profiles, place)


def _force(state: Evaluation, node: Node) -> SavedForce:
    catalogue = node.catalogue
    line = _line(state, node, node.entry.infos + (catalogue.infos if catalogue else ()))
    forces = tuple(_force(state, each) for each in forces_in_order(state, node))
    if isinstance(node.kept, SavedForce):
        return replace(node.kept, forces=forces, **line)
    assert catalogue
    books = (*each(state.data.system, "publications"), *each(catalogue.raw, "publications"))
    used = {selection.primary for selection in node.selections}
    slots = (
        slot
        for slot in node.entry.category_links
        if slot.id in used or not (slot.hidden or "hidden" in slot.modifiers)
    )
    return SavedForce(
        catalogue_id=catalogue.id,
        catalogue_name=catalogue.raw.get("name", ""),
        catalogue_revision=catalogue.raw.get("revision", ""),
        publications=tuple((book.get("id", ""), book.get("name", "")) for book in books),
        categories=tuple(Category(slot.name, False, slot.id, slot.id) for slot in slots),
        forces=forces,
        **line,
    )
