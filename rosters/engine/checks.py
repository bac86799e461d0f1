"""What is wrong with a roster. Nothing here stops an edit."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Literal

from rosters.engine.clauses import Constraint
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.queries import NO_LIMIT
from rosters.engine.raw import Number
from rosters.engine.tree import Node

Message = Literal["error", "warning", "info"]
MESSAGES: tuple[Message, ...] = ("error", "warning", "info")


@dataclass(slots=True)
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
    if constraint.field == "selections":
        whole = node.kind == "force" or (scope is node and constraint.scope == "self")
    else:
        whole = scope is node
    query = constraint
    is_chart = node.kind == "force" and bool(node.option.menu.options)
    if is_chart and not whole and constraint.field == state.data.points_type:
        # A chart's points are all in its detachments, whatever the constraint says of depth.
        query = copy(constraint)
        query.deep = query.forces = True
    count = state.queries.total(scope, query, "any" if whole else counted_id(node, constraint))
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
    yield from _breaches(state, node)
    used = dict.fromkeys(group for each in node.selections for group in each.option.groups)
    required = node.menu.required
    if node.kind == "force":
        used.update(dict.fromkeys(_used_categories(state, node)))
        required += node.option.menu.required
        required += tuple(slot for slot in node.option.slots if slot.entry.minimums)
    for option in used:
        yield from _breaches(state, state.consider(node, option))
    used.update((each.option, None) for each in (*node.selections, *node.forces))
    for option in required:
        if option not in used and _is_wanted(state, node, option):
            yield from _shortfalls(state, state.consider(node, option))


def _used_categories(state: Evaluation, force: Node) -> list[Option]:
    used = {each for top in force.selections for node in top.walk() for each in node.categories}
    ruled = state.data.ruled_categories
    others = [ruled[each] for each in sorted(ruled.keys() & used - force.option.slot_ids)]
    return [slot for slot in force.option.slots if slot.entry.id in used] + others


def _is_wanted(state: Evaluation, parent: Node, option: Option) -> bool:
    """A quick no for the many options whose minimum only rises for some other army."""
    entry, times = option.entry, state.queries.times
    for constraint in entry.minimums:
        if constraint.value > 0 or entry.kind == "force":
            return True
        for modifier in entry.modifiers[constraint.id]:
            guard = modifier.guard
            if guard is None or not guard.wide or times(parent, guard):
                return True
    return False


def _shortfalls(state: Evaluation, absent: Node) -> Iterator[Finding]:
    if state.offered(absent):
        for constraint in absent.entry.minimums:
            if (found := measure(state, absent, constraint)) and found.broken:
                yield Finding("min", absent, found)


def _breaches(state: Evaluation, node: Node) -> Iterator[Finding]:
    for constraint in node.entry.constraints:
        if (found := measure(state, node, constraint)) and found.broken:
            if constraint.type == "max":
                yield Finding("max", node, found)
            elif state.offered(node):
                yield Finding("min", node, found)
    for kind in MESSAGES:
        if node.received or kind in node.entry.modifiers:
            for modifier, _ in state.applied(node, kind):
                yield Finding(kind, node, text=modifier.value)
