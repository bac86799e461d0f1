"""Edits. Each names the version that it saw of one thing, so edits to others never collide."""

from collections.abc import Sequence
from dataclasses import fields as fields_of
from dataclasses import replace

from hivewar_site.writes import Refused, Stale
from rosters.models import Roster
from rosters.services.revisions import locked, record
from rosters.source import edits
from rosters.source.document import Details, UnitFields, new_unit_id
from rosters.source.resolve import Entry, entries
from rulesdata.army_checks import all_problems


def change_details(*, roster: Roster, details: Details, version: str) -> None:
    with locked(roster):
        source = roster.current.source
        if source.data_set:
            chosen = source.details
            details = replace(details, faction=chosen.faction, allegiance=chosen.allegiance)
        if details == source.details:
            return
        if version != edits.version_of(source.details):
            raise changed_elsewhere("The roster", source.details, details)
        record(roster, replace(source, details=details), "Changed the roster's details")


def add_units(*, roster: Roster, units: Sequence[UnitFields]) -> None:
    with locked(roster):
        source = roster.current.source
        typed = (*source.typed, *((new_unit_id(), fields) for fields in units))
        added = units[0].name if len(units) == 1 else f"{len(units)} units"
        record(roster, replace(source, typed=typed), f"Added {added}")


def change_unit(*, roster: Roster, unit_id: str, fields: UnitFields, version: str) -> None:
    """A unit that was removed meanwhile comes back, since someone is still working on it."""
    with locked(roster):
        source, entry = roster.current.source, _entry(roster, unit_id)
        if fields != entry.fields and version != edits.version_of(entry.fields):
            raise changed_elsewhere(entry.unit.name, entry.fields, fields)
        if (changed := edits.with_unit(source, entry, fields)) != source:
            record(roster, changed, f"Changed {fields.name}")


def copy_unit(*, roster: Roster, unit_id: str) -> str:
    with locked(roster):
        entry, new_id = _entry(roster, unit_id), new_unit_id()
        _require_beside_tree(roster, entry)
        source = edits.with_copy(roster.current.source, entry, new_id)
        record(roster, source, f"Copied {entry.unit.name}")
        return new_id


def set_removed(*, roster: Roster, unit_id: str, removed: bool) -> None:
    # No version is needed: a removed unit keeps its fields, and can be put back.
    with locked(roster):
        source, entry = roster.current.source, _entry(roster, unit_id)
        if removed:
            _require_beside_tree(roster, entry)
        if removed != (unit_id in source.removed):
            change = f"{'Removed' if removed else 'Put back'} {entry.unit.name}"
            record(roster, edits.with_removed(source, unit_id, removed=removed), change)


def waive_problem(*, roster: Roster, version: str, note: str) -> None:
    """`version` names the problem as it was shown. An empty note takes the waiver back."""
    with locked(roster):
        problems = all_problems(roster.army, roster.points_limit)
        problem = next((each for each in problems if edits.version_of(each) == version), None)
        if problem is None:
            raise Stale("That problem has changed since this page was drawn. Look at it again.")
        source = edits.with_waiver(roster.current.source, problem, note, problems)
        record(roster, source, "Waived a problem" if note else "Took back a waiver")


def _require_beside_tree(roster: Roster, entry: Entry) -> None:
    """Army data would not see a copy or a removal that was made beside its tree."""
    source = roster.current.source
    units = source.file.units() if source.file and source.data_set else ()
    if any(each.unit_id == entry.unit.id for each in units):
        raise Refused(f"Open {entry.unit.name} in the list to duplicate or remove it.")


def _entry(roster: Roster, unit_id: str) -> Entry:
    entry = entries(roster.current.source).get(unit_id)
    if entry is None:
        raise Stale("That unit is no longer in the roster: an import or a restore has replaced it.")
    return entry


def changed_elsewhere(what: str, saved: Details | UnitFields, typed: Details | UnitFields) -> Stale:
    differences = []
    for field in fields_of(saved):
        value = getattr(saved, field.name)
        if value != getattr(typed, field.name):
            label = "type" if field.name == "type_line" else field.name.replace("_", " ")
            text = ", ".join(value) if isinstance(value, tuple) else value
            differences.append(f"{label} " + ("blank" if text in ("", None) else f"“{text}”"))
    return Stale(
        f"{what} was changed in another browser, and now has {', '.join(differences)}. "
        "What you typed is below, not yet saved. Save again to use yours instead."
    )
