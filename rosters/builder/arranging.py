"""Units and detachments come, go and move. Each edit names ids alone, so two never collide."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from hivewar_site.writes import Refused, Stale
from rosters.builder import opening
from rosters.builder.offer import Room
from rosters.builder.services import Edit
from rosters.engine import edits, reading
from rosters.engine.evaluation import Evaluation
from rosters.engine.tree import Node
from rosters.engine.writing import write
from rosters.services.units import changed_elsewhere
from rosters.source import edits as source_edits
from rosters.source.document import Source, UnitFields
from rosters.source.resolve import entries, force_labels, tidy
from rosters.source.saved import SavedRoster

NOT_OFFERED = "The army data does not offer that here. Choose again from the list."


def add(edit: Edit, *, to: str, unit: str = "", force: str = "", faction: str = "") -> Node:
    """A unit, a force, or a force with a unit in it. `unit` and `force` are entries' paths."""
    node, names = edit.line(to), []
    if force:
        with _typed_following(edit):
            node = _add_force(edit, node, force, faction)
        names.append(_name(node))
    if unit or not force:
        option = node.menu.by_path.get(unit) if node.kind == "force" else None
        if option is None or option.entry.kind != "selection":
            raise Refused(NOT_OFFERED)
        edit.new.append(node := edits.add(node, option))
        names.append(_name(node))
    edit.change = f"Added {' with '.join(names)}"
    return node


def _add_force(edit: Edit, parent: Node, path: str, faction_id: str) -> Node:
    is_top = parent is edit.build
    faction = edit.build.data.catalogues.get(faction_id) if faction_id else parent.catalogue
    menu = faction.forces if faction and is_top else parent.option.menu
    option = menu.by_path.get(path)
    if faction is None or option is None or option.entry.kind != "force":
        raise Refused(NOT_OFFERED)
    # A further chart starts with the allegiance that the army has.
    settings = (line for top in edit.build.forces for line in top.selections)
    made = {
        each.entry.name.strip()
        for line in settings
        if not opening.is_unit(line)
        for each in line.selections
    }
    force = opening.add_force(parent, option, faction)
    opening.choose(edit.build, force, made)
    return force


def remove(edit: Edit, *, line_id: str) -> str:
    """A unit, or a force with all that is in it. Returns its name."""
    node = _own_line(edit, line_id, forces=True)
    if edit.build.forces == [node]:
        raise Refused("An army needs one chart at least. Add another before removing this.")
    with _typed_following(edit):
        edits.remove(node)
    edit.change = f"Removed {_name(node)}"
    return _name(node)


def duplicate(edit: Edit, *, line_id: str) -> str:
    node = _own_line(edit, line_id)
    copy, overrides = edits.duplicate(node), edit.source.overrides
    if override := overrides.get(_unit_id(node)):
        edit.source = replace(edit.source, overrides={**overrides, copy.id: override})
    edit.change = f"Copied {_name(node)}"
    return copy.id


def rename(edit: Edit, *, line_id: str, name: str) -> None:
    """An empty name gives the game's own back."""
    node = _own_line(edit, line_id)
    was, before = _name(node), (node.custom_name, edit.source)
    _set_name(node, name)
    edit.source = _without_field(edit.source, _unit_id(node), "name")
    if (node.custom_name, edit.source) != before:
        edit.change = f"Renamed {was} to {_name(node)}"


def move(edit: Edit, *, line_id: str, to: str) -> None:
    node, force = _own_line(edit, line_id), edit.line(to)
    if force is not node.parent:
        _move(edit, node, force)
        edit.change = f"Moved {_name(node)} to {_name(force)}"


def change_unit(edit: Edit, *, unit_id: str, fields: UnitFields, version: str) -> None:
    """The unit form's fields. Name, notes and detachment go into the tree, as exports read it."""
    node = line_of_unit(edit.build, unit_id)
    entry = entries(edit.source).get(unit_id)
    if node is None or entry is None or entry.listed is None:
        raise Stale("That unit is no longer in the roster: it was removed in another browser.")
    if fields == entry.fields:
        return
    if version != source_edits.version_of(entry.fields):
        raise changed_elsewhere(entry.unit.name, entry.fields, fields)
    listed = entry.listed
    beside = replace(fields, name=listed.name, notes=listed.notes, detachment=listed.detachment)
    edit.source = source_edits.with_unit(edit.source, entry, beside)
    _set_name(node, fields.name)
    node.custom_notes = fields.notes
    if fields.detachment not in ("", listed.detachment):
        ids = {label: key for key, label in _labels(edit.source.file).items()}
        if fields.detachment not in ids:
            raise Refused(f"This army has no such detachment. It has: {', '.join(ids)}.")
        _move(edit, node, edit.line(ids[fields.detachment]))
    edit.change = f"Changed {fields.name}"


def line_of_unit(build: Node, unit_id: str) -> Node | None:
    lines = (line for force in build.walk() if force.kind == "force" for line in force.selections)
    return next((line for line in lines if _unit_id(line) == unit_id), None)


def _move(edit: Edit, node: Node, force: Node) -> None:
    """Reads the unit again as the target's own entry, which keeps its ids and options."""
    if force.kind != "force" or force.catalogue is None or force.option.lost:
        raise Refused("A unit can only be moved to a detachment that is in the army data.")
    links = force.menu.named_by(node.entry.id)
    if not links and not node.option.lost:
        raise Refused(f"{tidy(force.catalogue.name)} has no {tidy(node.entry.name)}.")
    state = Evaluation(edit.build)
    lines = (each for saved in write(state).all_forces() for each in saved.selections)
    saved = next(each for each in lines if each.id == node.id)
    if links:
        saved = replace(saved, entry_id=Room(state, force).best(links).path)
    reading.move(edit.build, node, force, saved)
    edit.source = _without_field(edit.source, _unit_id(node), "detachment")


@contextmanager
def _typed_following(edit: Edit) -> Iterator[None]:
    """Typed units name their detachment, and "Armour (2)" is "Armour" once the first has gone."""
    ids = {label: key for key, label in _labels(edit.source.file).items()}
    yield
    if edit.source.typed:
        labels, typed = _labels(write(Evaluation(edit.build))), []
        for unit_id, fields in edit.source.typed:
            if (force_id := ids.get(fields.detachment)) is None:
                typed.append((unit_id, fields))
            elif force_id in labels:
                typed.append((unit_id, replace(fields, detachment=labels[force_id])))
        removed = tuple(each for each in edit.source.removed if each in dict(typed))
        edit.source = replace(edit.source, typed=tuple(typed), removed=removed)


def _labels(file: SavedRoster | None) -> dict[str, str]:
    if file is None:
        return {}
    labels = force_labels(file)
    return {force.id: labels[id(force)] for force in file.all_forces()}


def _own_line(edit: Edit, line_id: str, *, forces: bool = False) -> Node:
    node = edit.line(line_id)
    is_unit = node.kind == "selection" and node.top is node
    if not (is_unit or (forces and node.kind == "force")):
        raise Refused("That is not a unit of this army. Choose one from the list.")
    return node


def _unit_id(node: Node) -> str:
    return node.unit_id or node.id


def _name(node: Node) -> str:
    return tidy(node.custom_name or node.entry.name)


def _set_name(node: Node, name: str) -> None:
    node.custom_name = "" if name == tidy(node.entry.name) else name


def _without_field(source: Source, unit_id: str, name: str) -> Source:
    override = source.overrides.get(unit_id)
    if override is None or name not in override.changed:
        return source
    overrides = {key: each for key, each in source.overrides.items() if key != unit_id}
    if changed := tuple(each for each in override.changed if each != name):
        overrides[unit_id] = replace(override, changed=changed)
    return replace(source, overrides=overrides)
