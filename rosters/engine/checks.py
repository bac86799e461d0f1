"""What is wrong with a roster. Nothing here stops an edit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rosters.engine.clauses import Constraint
from rosters.engine.evaluation import Evaluation
from rosters.engine.queries import NO_LIMIT
from rosters.engine.raw import Number
from rosters.engine.tree import Node

Message = Literal["error", "warning", "info"]
MESSAGES: tuple[Message, ...] = ("error", "warning", "info")


@dataclass(frozen=True, slots=True)
class Measure:
    """How one constraint stands."""

    constraint: Constraint
    scope: Node
    count: Number
    bound: Number

    @property
    def broken(self) -> bool:
        return self.count < self.bound if self.constraint.type == "min" else self.count > self.bound


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Literal["min", "max", "hidden", "no-slot", "lost", "cost-limit", "unsettled"] | Message
    subject: Node
    """What it is about. A group, a slot or a missing option has an amount of 0."""
    measure: Measure | None = None
    text: str = ""
    """The data's own message, the id of the cost type, or what would not settle."""

    @property
    def is_breach(self) -> bool:
        """The rest are worth saying, but neither BattleScribe nor New Recruit counts them."""
        if self.kind == "hidden":
            return self.subject.kind != "force"
        return self.kind not in ("warning", "info", "lost")

    @property
    def place(self) -> Node:
        """The line of the roster where it can be mended."""
        return self.subject if self.subject.amount else self.subject.parent or self.subject


def counted_id(node: Node, constraint: Constraint) -> str:
    if constraint.shared or node.kind in ("category", "force"):
        return node.entry.id
    return node.option.key


def measure(state: Evaluation, node: Node, constraint: Constraint) -> Measure | None:
    """None where the constraint sets no limit, or its scope is not there."""
    bound = state.bound(node, constraint)
    scope = None if bound is None else state.queries.scope(node, constraint.scope)
    if bound is None or scope is None or constraint.type not in ("min", "max"):
        return None
    whole = scope is node or (node.kind == "force" and constraint.field == "selections")
    count = state.queries.total(scope, constraint, "any" if whole else counted_id(node, constraint))
    return Measure(constraint, scope, count, state.queries.resolved(scope, constraint, bound))


def measures(state: Evaluation, node: Node) -> list[Measure]:
    found = (measure(state, node, constraint) for constraint in node.entry.constraints)
    return [each for each in found if each]


def check(state: Evaluation) -> list[Finding]:
    findings = [Finding("unsettled", state.build, text=what) for what in state.unsettled]
    findings += (
        Finding("cost-limit", state.build, text=cost_type)
        for cost_type, total in state.totals().items()
        if NO_LIMIT != state.queries.limit(cost_type) < total
    )
    seen: set[tuple[Node, Node | str, str]] = set()
    for node in state.nodes[1:]:
        for finding in findings_at(state, node):
            if broken := finding.measure:
                # One breach, however many of the things that it counts would each report it.
                subject, constraint = finding.subject, broken.constraint
                key = (broken.scope, counted_id(subject, constraint), constraint.id)
                if key in seen:
                    continue
                seen.add(key)
            findings.append(finding)
    return findings


def findings_at(state: Evaluation, node: Node) -> Iterator[Finding]:
    """About one force or selection, and what it holds or lacks, but not about its children."""
    if node.option.lost:
        if node.parent and not node.parent.option.lost:
            yield Finding("lost", node)
    elif state.hidden(node):
        yield Finding("hidden", node)
    elif not state.has_slot(node):
        yield Finding("no-slot", node)
    yield from _breaches(state, node, present=True)
    taken = {each.option for each in (*node.selections, *node.forces)}
    groups = dict.fromkeys(group for each in node.selections for group in each.option.groups)
    for group in groups:
        yield from _breaches(state, state.consider(node, group), present=True)
    required = node.menu.required
    if node.kind == "force":
        required += node.option.menu.required
        yield from _slot_breaches(state, node)
    for option in required:
        if option not in taken and option not in groups:
            absent = state.consider(node, option)
            if state.has_slot(absent):
                yield from _breaches(state, absent, present=False)


def _slot_breaches(state: Evaluation, force: Node) -> Iterator[Finding]:
    used = {each for top in force.selections for node in top.walk() for each in node.categories}
    ruled = state.data.ruled_categories
    others = [ruled[each] for each in sorted(ruled.keys() & used - force.option.slot_ids)]
    for slot in (*force.option.slots, *others):
        present = slot.entry.id in used
        if present or slot.entry.may_be_required:
            yield from _breaches(state, state.consider(force, slot), present=present)


def _breaches(state: Evaluation, node: Node, *, present: bool) -> Iterator[Finding]:
    for constraint in node.entry.constraints:
        if present or constraint.type == "min":
            found = measure(state, node, constraint)
            if found and found.broken:
                if constraint.type == "max":
                    yield Finding("max", node, found)
                elif state.offered(node):
                    yield Finding("min", node, found)
    if present and (node.received or node.entry.modifiers):
        for kind in MESSAGES:
            if node.received or kind in node.entry.modifiers:
                for modifier, _ in state.applied(node, kind):
                    yield Finding(kind, node, text=modifier.value)
