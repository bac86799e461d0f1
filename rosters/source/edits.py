"""Each edit is a function from one source to the next."""

import hashlib
import json
from dataclasses import asdict, replace
from typing import get_args

from rosters.source.document import Details, Override, Source, UnitField, UnitFields
from rosters.source.resolve import Entry, entries, saved_units
from rulesdata.problems import Problem, Waiver


def version_of(thing: Details | UnitFields | Problem) -> str:
    """Names one state of one thing, so that edits to different things never collide."""
    text = json.dumps(asdict(thing), default=lambda amount: f"{amount:.2f}")
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def with_unit(source: Source, entry: Entry, fields: UnitFields) -> Source:
    unit_id = entry.unit.id
    source = with_removed(source, unit_id, removed=False)
    if entry.listed is None:
        return replace(source, typed=tuple({**dict(source.typed), unit_id: fields}.items()))
    changed = tuple(
        name for name in get_args(UnitField) if getattr(fields, name) != getattr(entry.listed, name)
    )
    overrides = {key: value for key, value in source.overrides.items() if key != unit_id}
    if changed:
        overrides[unit_id] = Override(changed, fields)
    return replace(source, overrides=overrides)


def with_copy(source: Source, entry: Entry, new_id: str) -> Source:
    if entry.listed is None:
        return replace(source, typed=(*source.typed, (new_id, entry.fields)))
    place, saved = next(pair for pair in saved_units(source) if pair[1].unit_id == entry.unit.id)
    source = replace(source, copies=(*source.copies, (place, replace(saved, unit_id=new_id))))
    return with_unit(source, entries(source)[new_id], entry.fields)


def with_removed(source: Source, unit_id: str, *, removed: bool) -> Source:
    others = tuple(each for each in source.removed if each != unit_id)
    return replace(source, removed=(*others, unit_id) if removed else others)


def with_waiver(source: Source, problem: Problem, note: str, standing: list[Problem]) -> Source:
    """An empty note takes the waiver back. Those of problems that no longer stand are dropped."""
    kept = set(standing) - {problem}
    others = tuple(each for each in source.waivers if each.problem in kept)
    return replace(source, waivers=(*others, Waiver(problem, note)) if note else others)
