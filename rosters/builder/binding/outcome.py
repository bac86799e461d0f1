"""What binding did to a roster: the lines that it could not match, and the prices that moved."""

from dataclasses import dataclass, replace
from decimal import Decimal

from rosters.builder.draft import Draft
from rosters.engine.tree import Node
from rosters.source.document import Source
from rosters.source.importing import name_some
from rosters.source.resolve import resolve, saved_units, tidy
from rosters.source.saved import SavedRoster
from rulesdata.problems import Problem, Severity

NOT_MATCHED = "not-matched"


@dataclass(frozen=True)
class LostLine:
    """It stands for all that is under it."""

    id: str
    name: str
    place: str
    """Its unit, or else its detachment; empty for a top force."""
    points: Decimal

    def __str__(self) -> str:
        return f"{self.name} (in {self.place})" if self.place else self.name


def lost_lines(draft: Draft) -> list[LostLine]:
    def name(node: Node) -> str:
        return tidy(node.custom_name or draft.state.name(node))

    found = []
    for node in (each.subject for each in draft.findings if each.kind == "lost"):
        holder = node.parent if node.top is node else node.top
        place = name(holder) if holder and holder is not draft.build else ""
        points = draft.state.totals(node).get(draft.build.data.points_type, Decimal(0))
        found.append(LostLine(node.id, name(node), place, points))
    return found


def prices(source: Source) -> dict[str, Decimal]:
    """Each unit's own price, which an override may hide, and under "" the army's total."""
    file = source.file or SavedRoster()
    units = (unit for _, unit in saved_units(source) if unit.unit_id not in source.removed)
    return {unit.unit_id: file.price(unit) for unit in units} | {"": resolve(source).points}


def is_harmless(before: Source, after: Draft) -> bool:
    return prices(before) == prices(after.source) and not lost_lines(after)


def reported(draft: Draft) -> Source:
    """Its source, with a report that lists what this set of army data lacks."""
    report = [each for each in draft.source.report if each.code != NOT_MATCHED]
    if lost := list(dict.fromkeys(map(str, lost_lines(draft)))):
        message = (
            "Not in the army data, and kept with their prices and stats: "
            f"{name_some(lost, most=40)}."
        )
        report.append(Problem(NOT_MATCHED, Severity.WARNING, message))
    return replace(draft.source, report=tuple(report))
