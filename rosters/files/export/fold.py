"""Folds all that the player did beside a file's tree into one tree, which any app can read."""

import hashlib
from collections import deque
from dataclasses import replace
from decimal import Decimal

from rosters.files.own_marks import RosterMark, UnitMark, marked, own_fields, repriced
from rosters.files.tree import points_type_of
from rosters.source.document import Source, UnitFields
from rosters.source.importing import details_of
from rosters.source.resolve import Entry, entries, resolve, saved_units
from rosters.source.saved import (
    USUAL_POINTS_TYPE,
    Category,
    Characteristic,
    Cost,
    SavedForce,
    SavedProfile,
    SavedRoster,
    SavedRule,
    SavedSelection,
)
from rulesdata.army import Detachment


def as_saved(source: Source) -> SavedRoster:
    """The army as it stands. Removed units, waivers and loadouts are no part of it."""
    file = source.file or SavedRoster()
    nothing = _no_points(file)
    file = replace(file, points_type=nothing.type_id)
    trees = {tree.unit_id: tree for _, tree in saved_units(source)}
    copies = {tree.unit_id for _, tree in source.copies}
    found = entries(source)

    def selection(unit_id: str) -> SavedSelection:
        if unit_id not in trees:
            return _typed(unit_id, found[unit_id].fields, nothing)
        tree = _edited(file, trees[unit_id], found[unit_id], nothing)
        return replace(tree, id=unit_id) if unit_id in copies else tree

    def filled(force: SavedForce, detachment: Detachment) -> SavedForce:
        units = [selection(unit.id) for unit in detachment.units]
        inner = map(filled, force.forces, detachment.detachments)
        return replace(_with_units(force, units), forces=tuple(inner))

    # The army's detachments are the file's forces, and then those that the player named.
    detachments = resolve(source).detachments or (Detachment("Units"),)
    named = (SavedForce(name=each.name) for each in detachments[len(file.forces) :])
    forces = tuple(map(filled, (*file.forces, *named), detachments))
    saved = _with_own_ids(replace(file, name=source.details.name, forces=forces))
    saved = replace(saved, costs=_totals(saved, nothing))
    return _with_details(_with_points_plain(saved), source, nothing)


def _costs_in(file: SavedRoster) -> list[Cost]:
    forces = file.all_forces()
    selections = (each for force in forces for top in force.selections for each in top.walk())
    return [cost for node in (*forces, *selections) for cost in node.costs]


def _no_points(file: SavedRoster) -> Cost:
    """Zero, in the cost type that this roster counts as points."""
    known = (*file.costs, *file.cost_limits, *_costs_in(file))
    name = next((cost.name for cost in known if cost.type_id == file.points_type), "pts")
    return Cost(name, file.points_type or USUAL_POINTS_TYPE, Decimal(0))


def _totals(saved: SavedRoster, nothing: Cost) -> tuple[Cost, ...]:
    """Points, and whatever else the file totalled."""
    totals = {cost.type_id: replace(cost, value=Decimal(0)) for cost in saved.costs}
    totals.setdefault(nothing.type_id, nothing)
    for cost in _costs_in(saved):
        if so_far := totals.get(cost.type_id):
            totals[cost.type_id] = replace(so_far, value=so_far.value + cost.value)
    return tuple(totals.values())


def _with_points_plain(saved: SavedRoster) -> SavedRoster:
    """A file does not say which cost is its points, so a reader must not take another for them."""
    if points_type_of(saved)[0] == saved.points_type:
        return saved
    points, *others = sorted(saved.costs, key=lambda cost: cost.type_id != saved.points_type)
    return replace(saved, costs=(replace(points, name="pts"), *others))


def _with_details(saved: SavedRoster, source: Source, nothing: Cost) -> SavedRoster:
    mine, implied = source.details, details_of(saved)
    if mine.points_limit != implied.points_limit:
        limits = [cost for cost in saved.cost_limits if cost.type_id != nothing.type_id]
        if mine.points_limit:
            limits.insert(0, replace(nothing, value=Decimal(mine.points_limit)))
        saved = replace(saved, cost_limits=tuple(limits))
    if (mine.faction, mine.allegiance) == (implied.faction, implied.allegiance):
        return saved
    mark = RosterMark(faction=mine.faction, allegiance=mine.allegiance)
    return replace(saved, extra=marked(saved.extra, mark))


def _with_units(force: SavedForce, units: list[SavedSelection]) -> SavedForce:
    """The force's options stay where they stood among its units."""
    waiting = deque(units)
    selections = [
        waiting.popleft() if each.unit_id else each
        for each in force.selections
        if waiting or not each.unit_id
    ]
    changed = replace(force, selections=(*selections, *waiting))
    shown = _categories_in_use(force)
    if shown == _categories_in_use(changed):
        return changed
    # Older games hang rules on a role, and a reader shows them only while a unit fills it.
    return replace(
        changed,
        rules=(*force.rules, *(rule for each in shown for rule in each.rules)),
        profiles=(*force.profiles, *(profile for each in shown for profile in each.profiles)),
        categories=tuple(replace(each, rules=(), profiles=()) for each in force.categories),
    )


def _categories_in_use(force: SavedForce) -> list[Category]:
    used = {category.entry_id for each in force.selections for category in each.categories}
    with_text = (each for each in force.categories if each.rules or each.profiles)
    return [each for each in with_text if each.entry_id in used]


def _edited(file: SavedRoster, tree: SavedSelection, entry: Entry, nothing: Cost) -> SavedSelection:
    mine, listed = entry.fields, entry.listed
    assert listed is not None
    if mine.name != listed.name:
        tree = replace(tree, custom_name=mine.name if entry.unit.listed_name else "")
    if mine.notes != listed.notes:
        tree = replace(tree, custom_notes=mine.notes)
    mark = UnitMark(fields=own_fields(mine, listed))
    if mine.points != listed.points:
        mark.listed_points = listed.points
        tree = repriced(file, tree, replace(nothing, value=mine.points))
    if mine.role != listed.role:
        # The category keeps its ids, so an app with the army data still finds the unit's slot.
        categories = list(tree.categories)
        place = next((at for at, each in enumerate(categories) if each.primary), None)
        if place is None:
            categories.append(_role(mine.role))
        else:
            mark.listed_role = categories[place].name
            categories[place] = replace(categories[place], name=mine.role)
        tree = replace(tree, categories=tuple(categories))
    if mark.fields.model_fields_set or mark.listed_points is not None:
        tree = replace(tree, extra=marked(tree.extra, mark))
    return tree


def _role(name: str) -> Category:
    return Category(name, primary=True, id=_made_id(name), entry_id=_made_id(name))


def _typed(unit_id: str, fields: UnitFields, nothing: Cost) -> SavedSelection:
    stats = {"Type": fields.type_line, "W": str(fields.wounds or "")}
    profile = SavedProfile(
        fields.name,
        "Profile",
        tuple(Characteristic(name, text, _made_id(name)) for name, text in stats.items()),
        id=_made_id(f"{unit_id} profile"),
        type_id=_made_id("Profile"),
    )
    rated = {"Bulky": fields.bulky, "Line": fields.line}
    rules = [*(f"{name} ({x})" for name, x in rated.items() if x), *fields.keywords]
    return SavedSelection(
        name=fields.name,
        id=unit_id,
        unit_id=unit_id,
        type="model",
        number=fields.models,
        custom_notes=fields.notes,
        costs=(replace(nothing, value=fields.points),),
        categories=(_role(fields.role),) if fields.role else (),
        profiles=(profile,) if any(stats.values()) else (),
        rules=tuple(SavedRule(name, id=_made_id(name)) for name in rules),
        extra=marked({}, UnitMark(typed=True, fields=own_fields(fields, UnitFields("")))),
    )


def _made_id(seed: str) -> str:
    digits = hashlib.sha256(seed.encode()).hexdigest()
    return "-".join(digits[at : at + 4] for at in range(0, 16, 4))


def _with_own_ids(saved: SavedRoster) -> SavedRoster:
    """Apps tell selections apart by id, which a copy shares and a text list lacks."""
    taken = {""}

    def own(wanted: str) -> str:
        while wanted in taken:
            wanted = _made_id(f"{wanted} {len(taken)}")
        taken.add(wanted)
        return wanted

    def selection(old: SavedSelection) -> SavedSelection:
        return replace(old, id=own(old.id), selections=tuple(map(selection, old.selections)))

    def force(old: SavedForce) -> SavedForce:
        return replace(
            old,
            id=own(old.id),
            selections=tuple(map(selection, old.selections)),
            forces=tuple(map(force, old.forces)),
        )

    roster_id = saved.id or _made_id(saved.name)
    return replace(saved, id=roster_id, forces=tuple(map(force, saved.forces)))
