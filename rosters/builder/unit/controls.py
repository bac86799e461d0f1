"""A unit's options as a tree of controls, each of the kind that its constraints call for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from rosters.builder.unit.limits import (
    UNLIMITED,
    Limits,
    crowded_scope,
    limits_of,
    shared_limits,
)
from rosters.engine.checks import Finding, findings_at
from rosters.engine.evaluation import Evaluation
from rosters.engine.infos import annotated
from rosters.engine.options import Option
from rosters.engine.pricing import is_shown, whole_costs
from rosters.engine.raw import Number
from rosters.engine.tree import Node
from rosters.engine.writing import natural

Kind = Literal[
    "unit",  # The root.
    "group",  # A heading over other controls.
    "one",  # A group that takes one thing. Its choices can lie in nested groups.
    "choice",
    "tick",
    "count",
    "fixed",  # Compulsory, and taken.
    "models",  # An entry whose lines each have a count and gear of their own.
    "line",  # One of those lines.
    "withdrawn",  # Taken, but not on offer. It can only be removed.
    "lost",  # The army data has no entry for it. It can only be removed.
]
HEADINGS = ("unit", "group", "one", "models")


@dataclass(eq=False, slots=True)
class Control:
    kind: Kind
    node: Node
    """The line; or, with an amount of 0, the option or group as considered under its parent."""
    name: str
    amount: int = 0
    """For each one of its parent. Of a group or of "models", the total of its lines."""
    limits: Limits = UNLIMITED
    price: Number = 0
    """The points of one. An option's include what comes with it; a line's do not."""
    other_costs: tuple[tuple[str, Number], ...] = ()
    """The name and amount of each further cost that the data shows."""
    children: list["Control"] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """Those that are shown at this control."""
    for_one: bool = False
    """Taking it splits a model off, since the whole line may not have it."""
    can_be_empty: bool = False
    """Whether a "one" offers None."""
    is_inner: bool = False
    """Whether a "group" only sorts the choices of a "one"."""
    twin: Node | None = None
    """An earlier line that a "line" is identical to."""

    @property
    def option(self) -> Option:
        return self.node.option

    @property
    def is_quiet(self) -> bool:
        """Whether there is nothing to decide or mend in it."""
        settled = self.kind in ("fixed", "group") and not self.findings
        return settled and all(each.is_quiet for each in self.children)

    def walk(self) -> Iterator["Control"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def members(self) -> Iterator["Control"]:
        """Its own options, through groups."""
        for child in self.children:
            if child.kind in HEADINGS:
                yield from child.members()
            else:
                yield child


def controls_of(
    state: Evaluation, line: Node, findings: Iterable[Finding] | None = None
) -> Control:
    """`findings` must come from `state`. Those that lie outside `line` are ignored."""
    if findings is None:
        findings = (each for node in line.walk() for each in findings_at(state, node))
    reader = _Reader(state, [each for each in findings if each.place.top is line])
    unit = reader.control("unit", line)
    unit.children = reader.under(line)
    # What has no control of its own, such as a group with nothing on offer, shows at its line.
    places = {each.node: each for each in unit.walk()}
    for left in reader.findings.values():
        for finding in left:
            places.get(finding.place, unit).findings.append(finding)
    return unit


def gear_key(line: Node) -> tuple[Any, ...]:
    """Equal for lines that differ in nothing but their count."""
    gear = sorted((each.amount, gear_key(each)) for each in line.selections)
    lost = line.entry.name if line.option.lost else ""
    return line.option.path, lost, line.custom_name, line.custom_notes, tuple(gear)


class _Reader:
    def __init__(self, state: Evaluation, findings: list[Finding]) -> None:
        self.state = state
        self.findings: dict[Node, list[Finding]] = {}
        for finding in findings:
            self.findings.setdefault(finding.subject, []).append(finding)

    def control(self, kind: Kind, node: Node, limits: Limits = UNLIMITED) -> Control:
        state = self.state
        name = annotated(state.name(node).strip(), state.text(node, "annotation", ""))
        is_option, points = kind in ("choice", "tick", "count"), state.data.points_type
        costs = whole_costs(state, node) if is_option else state.unit_costs(node)
        others = tuple(
            (state.data.name_of(key), value)
            for key, value in costs.items()
            if value and key != points and is_shown(state, key, node)
        )
        control = Control(kind, node, name, node.amount, limits, costs.get(points, 0), others)
        control.findings = self.findings.pop(node, [])
        return control

    def under(self, line: Node) -> list[Control]:
        lost = [self.control("lost", each) for each in line.selections if each.option.lost]
        return self._options(line, line.menu.options, None, None) + lost

    def _options(
        self, parent: Node, options: Iterable[Option], one: Node | None, cap: int | None
    ) -> list[Control]:
        """`one` is the group round them that takes one thing, and `cap` their groups' maximum."""
        found: list[Control] = []
        for option in options:
            if option.entry.kind == "group":
                found += self._group(self.state.consider(parent, option), one, cap)
            else:
                found += self._entry(parent, option, one, cap)
        found.sort(key=_order)
        return [
            each
            for control in found
            for each in (control.children if _is_flat(control) else (control,))
        ]

    def _group(self, node: Node, one: Node | None, cap: int | None) -> list[Control]:
        assert node.parent
        if not node.selections and self.state.hidden(node):
            return []
        limits = limits_of(self.state, node)
        if one and limits.most == 0 and not node.selections:
            return []
        is_one = one is None and limits.most == 1
        options, cap = node.option.menu.options, _lower(cap, limits.cap)
        children = self._options(node.parent, options, node if is_one else one, cap)
        if not children:
            return []
        group = self.control("one" if is_one else "group", node, limits)
        group.amount, group.children = sum(each.amount for each in node.selections), children
        group.is_inner = one is not None
        if is_one:
            members = list(group.members())
            troubled = any(each.findings for each in members if each.amount)
            group.can_be_empty = not limits.least or troubled
            if len(members) == 1 and members[0].kind == "choice" and group.amount <= 1:
                # Nothing to choose between.
                is_settled = group.amount and not group.can_be_empty and not group.findings
                group.kind, members[0].kind = "group", "fixed" if is_settled else "tick"
                if is_settled:
                    own = self.state.unit_costs(members[0].node)
                    members[0].price = own.get(self.state.data.points_type, 0)
        return [group]

    def _entry(
        self, parent: Node, option: Option, one: Node | None, cap: int | None
    ) -> list[Control]:
        state = self.state
        lines = [each for each in parent.selections if each.option is option]
        node = lines[0] if lines else state.consider(parent, option)
        if state.hidden(node):
            return [self._filled("withdrawn", each, UNLIMITED) for each in lines]
        limits = limits_of(state, node)
        total, cap = sum(each.amount for each in lines), _lower(cap, limits.cap)
        troubled = any(each in self.findings for each in lines)
        kind: Kind
        if len(lines) > 1:
            return [self._models(lines, limits)]
        if one:
            kind = "choice"
        elif total and total == limits.least == limits.most and not troubled:
            kind = "fixed"
        elif cap is not None and max(cap, total, limits.least) <= 1:
            kind = "tick"
        else:
            kind = "count"
        control = self._filled(kind, node, limits)
        has_gear = not option.counted and not all(each.is_quiet for each in control.children)
        if has_gear and (kind == "count" or (kind == "fixed" and total > 1)):
            control.kind = "line"
            control.price = state.unit_costs(node).get(state.data.points_type, 0)
            return [Control("models", node, control.name, total, limits, children=[control])]
        if not lines and parent.number > 1:
            control.for_one = bool(crowded_scope(node, shared_limits(state, node, one)))
        return [control]

    def _filled(self, kind: Kind, node: Node, limits: Limits) -> Control:
        control = self.control(kind, node, limits)
        if node.amount:
            control.children = self.under(node)
        return control

    def _models(self, lines: list[Node], limits: Limits) -> Control:
        children = [self._filled("line", each, limits) for each in lines]
        firsts: dict[tuple[Any, ...], Node] = {}
        for child in children:
            first = firsts.setdefault(gear_key(child.node), child.node)
            child.twin = None if first is child.node else first
        total, head = sum(each.amount for each in lines), children[0]
        return Control("models", head.node, head.name, total, limits, children=children)


def _is_flat(control: Control) -> bool:
    """A group that the data wants no box round keeps its heading only to say what it asks."""
    limits, children = control.limits, control.children
    if control.kind != "group" or control.findings or limits.shared:
        return False
    if control.node.entry.get("flatten") != "true":
        return [each.name for each in children] == [control.name]
    return control.is_inner or len(children) == 1 or not (limits.least or limits.most is not None)


def _order(control: Control) -> tuple[Any, ...]:
    index = control.node.entry.sort_index
    return index is None, index or 0, control.node.kind == "group", natural(control.name)


def _lower(first: int | None, second: int | None) -> int | None:
    return min((each for each in (first, second) if each is not None), default=None)
