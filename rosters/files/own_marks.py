"""What the roster formats have no place for: one attribute, which only Hive War reads.

An export writes it where it is needed. An import turns it back into typed units and overrides.
"""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Literal, cast

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from rosters.files.limits import MAX_COST
from rosters.files.unpack import printable
from rosters.source.document import (
    MAX_MODELS,
    MAX_NAME,
    MAX_NOTES,
    Override,
    Source,
    UnitField,
    UnitFields,
)
from rosters.source.importing import name_some
from rosters.source.resolve import Entry, entries
from rosters.source.saved import Cost, SavedForce, SavedRoster, SavedSelection
from rulesdata.problems import Problem, Severity

ATTRIBUTE = "hiveWar"

_OneLine = AfterValidator(lambda text: " ".join(printable(text).split()))
_Name = Annotated[str, Field(max_length=MAX_NAME), _OneLine]
_Words = Annotated[str, Field(max_length=MAX_NOTES), _OneLine]
_Small = Annotated[int, Field(ge=1, le=99)]
_Points = Annotated[Decimal, Field(ge=-MAX_COST, le=MAX_COST, decimal_places=2)]


class OwnFields(BaseModel):
    """Only those that are set count. A file is anyone's work, so each has its bounds."""

    role: _Name = ""
    models: Annotated[int, Field(ge=1, le=MAX_MODELS)] = 1
    wounds: _Small | None = None
    type_line: _Words = ""
    bulky: _Small | None = None
    line: _Small | None = None
    keywords: Annotated[tuple[_Words, ...], Field(max_length=MAX_NOTES)] = ()


class Mark(BaseModel):
    format: Literal[1] = 1


class UnitMark(Mark):
    typed: bool = False
    fields: OwnFields = OwnFields()
    listed_points: _Points | None = None
    listed_role: _Words | None = None
    """The primary category's name before the player changed the role; None if it had none."""


class RosterMark(Mark):
    faction: _Name
    allegiance: _Name


def own_fields(mine: UnitFields, base: UnitFields) -> OwnFields:
    values = {name: getattr(mine, name) for name in OwnFields.model_fields}
    changed = {name: value for name, value in values.items() if value != getattr(base, name)}
    return OwnFields.model_construct(**changed)


def marked(extra: dict[str, str], mark: Mark) -> dict[str, str]:
    # Only what has been set is written, and the format always must be.
    mark = mark.model_copy(update={"format": mark.format})
    return {**extra, ATTRIBUTE: mark.model_dump_json(exclude_unset=True)}


def repriced(file: SavedRoster, unit: SavedSelection, price: Cost) -> SavedSelection:
    """The unit's own cost takes up the difference, so its options keep their prices."""
    own = (file.points_in(unit.costs) or 0) + price.value - file.price(unit)
    others = (cost for cost in unit.costs if cost.type_id != price.type_id)
    return replace(unit, costs=(replace(price, value=own), *others))


def with_marks_read(source: Source) -> Source:
    """A newly imported source, with the player's own edits beside the tree again."""
    file = source.file
    assert file is not None
    if ATTRIBUTE not in file.extra and all(ATTRIBUTE not in each.extra for each in file.units()):
        return source
    reader = _Reader(file, entries(source))
    details = source.details
    if ATTRIBUTE in file.extra:
        try:
            mark = RosterMark.model_validate_json(file.extra[ATTRIBUTE])
            details = replace(details, faction=mark.faction, allegiance=mark.allegiance)
        except ValidationError:
            reader.damaged.append("the roster")
    forces = tuple(map(reader.force, file.forces))
    # A typed unit has no stat line, and is not missing one.
    stale = ("no-stats",) if reader.typed else ()
    report = [problem for problem in source.report if problem.code not in stale]
    if reader.damaged:
        message = (
            f"Hive War's own notes on {name_some(reader.damaged)} were not understood, so the "
            "rest of the file stands as it is."
        )
        report.append(Problem("not-understood", Severity.WARNING, message))
    return replace(
        source,
        details=details,
        file=replace(file, forces=forces, extra=_unmarked(file.extra)),
        report=tuple(report),
        overrides=reader.overrides,
        typed=tuple(reader.typed.items()),
    )


def _unmarked(extra: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in extra.items() if key != ATTRIBUTE}


class _Reader:
    def __init__(self, file: SavedRoster, found: dict[str, Entry]) -> None:
        self.file, self.found = file, found
        self.typed: dict[str, UnitFields] = {}
        self.overrides: dict[str, Override] = {}
        self.damaged: list[str] = []

    def force(self, force: SavedForce) -> SavedForce:
        selections = tuple(filter(None, map(self.selection, force.selections)))
        return replace(force, selections=selections, forces=tuple(map(self.force, force.forces)))

    def selection(self, unit: SavedSelection) -> SavedSelection | None:
        """None for a typed unit, which leaves the tree."""
        if not unit.unit_id or ATTRIBUTE not in unit.extra:
            return unit
        text, unit = unit.extra[ATTRIBUTE], replace(unit, extra=_unmarked(unit.extra))
        try:
            mark = UnitMark.model_validate_json(text)
        except ValidationError:
            self.damaged.append(unit.name)
            return unit
        read, own = self.found[unit.unit_id].fields, mark.fields.model_dump(exclude_unset=True)
        if mark.typed:
            plain = UnitFields(
                read.name, points=read.points, notes=read.notes, detachment=read.detachment
            )
            self.typed[self._id_of_typed(unit)] = replace(plain, **own)
            return None
        changed = cast(list[UnitField], list(own))
        if "role" in own:
            unit = _with_role(unit, mark.listed_role)
        points = next((each for each in unit.costs if each.type_id == self.file.points_type), None)
        if points and mark.listed_points is not None:
            changed.append("points")
            unit = repriced(self.file, unit, replace(points, value=mark.listed_points))
        if changed:
            self.overrides[unit.unit_id] = Override(tuple(changed), replace(read, **own))
        return unit

    def _id_of_typed(self, unit: SavedSelection) -> str:
        """It keeps its id, so importing an export over its own roster does not double it."""
        is_ours = len(unit.id) == len(unit.unit_id) and set(unit.id) <= set("0123456789abcdef")
        return unit.id if is_ours and unit.id not in self.typed else unit.unit_id


def _with_role(unit: SavedSelection, name: str | None) -> SavedSelection:
    categories = list(unit.categories)
    place = next((at for at, each in enumerate(categories) if each.primary), None)
    if place is not None:
        listed = [] if name is None else [replace(categories[place], name=name)]
        categories[place : place + 1] = listed
    return replace(unit, categories=tuple(categories))
