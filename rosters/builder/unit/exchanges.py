"""Options that stand in for others, such as a pair of claws for a pistol and a sword.

Data writes these as limits that drop to 0 while the option is taken. So taking it gives up what it
closes, and dropping it brings back the defaults of what opens again.
"""

from collections.abc import Collection, Iterator
from math import ceil

from rosters.builder.unit.orders import MOST
from rosters.engine import edits
from rosters.engine.checks import Finding, findings_at
from rosters.engine.defaults import default_of
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.tree import Node


def already_wrong(state: Evaluation, unit: Node) -> set[Option]:
    """What was closed or empty before an edit is the player's own business."""
    return {finding.subject.option for finding in _closed_or_empty(state, unit)}


def exchange(
    state: Evaluation, unit: Node, spared: Collection[Option], new: Node | None
) -> tuple[list[Node], list[Node]]:
    """Removes and adds what an edit calls for, but for `spared`. Returns both lists of lines."""
    closed: dict[Node, None] = {}
    wanted: dict[tuple[Node, Option], int] = {}
    for finding in _closed_or_empty(state, unit):
        subject, parent = finding.subject, finding.subject.parent
        if subject.option in spared or parent is None or parent is new or not finding.measure:
            continue
        if finding.kind == "max":
            closed.update(dict.fromkeys(subject.selections if not subject.amount else [subject]))
        elif option := default_of(state, subject) if subject.kind == "group" else subject.option:
            wanted[parent, option] = min(ceil(finding.measure.bound), MOST)
    for line in closed:
        edits.remove(line)
    return list(closed), [edits.add(*place, amount) for place, amount in wanted.items()]


def _closed_or_empty(state: Evaluation, unit: Node) -> Iterator[Finding]:
    for node in unit.walk():
        for finding in findings_at(state, node):
            found, subject = finding.measure, finding.subject
            if not found or subject is unit or found.scope is not subject.parent:
                continue
            # The engine meets automatic limits by itself.
            is_plain = found.constraint.field == "selections" and not found.constraint.automatic
            if is_plain and not (found.bound if finding.kind == "max" else found.count):
                yield finding
