"""Scopes, counts and conditions, remembered for as long as the tree stays as it is."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import chain
from math import ceil, floor
from typing import Any

from rosters.engine.clauses import Conditions, Guard, Query
from rosters.engine.options import Option
from rosters.engine.raw import Number, number_or
from rosters.engine.tree import Build, Node

NO_LIMIT = -1

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
}
_ANCESTORS = ("ancestor", "ancestor-self")
_TYPES = {
    "unit": ("unit",),
    "model": ("model",),
    "upgrade": ("upgrade",),
    "model-or-unit": ("model", "unit"),
}


class Queries:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.forget()

    def forget(self) -> None:
        self._tallies: dict[tuple[Node, bool, bool], dict[str, int]] = {}
        self._sums: dict[tuple[Node, str, str, bool, bool], Number] = {}
        self._guards: dict[tuple[Guard, Node], int] = {}
        self._slots: dict[tuple[Node, str], Node] = {}
        self._order: dict[Node, int] = {}
        self.read_costs = False

    def scope(self, node: Node, scope: str) -> Node | None:
        if scope == "force" or scope == "primary-catalogue":
            return node.force
        if scope == "roster":
            return self.build
        if scope == "parent":
            return node.parent
        if scope == "self":
            return node
        name = scope.removesuffix("-self")
        if types := _TYPES.get(name):
            own = node if node.entry.type in types else None
            if own and name != scope:
                return own
            return next((each for each in node.above() if each.entry.type in types), own)
        if name == "root-entry":
            return node.top
        if name == "primary-category":
            return self._slot(node.top)
        if name != scope:
            return self.scope(node, name)
        return next((each for each in (node, *node.above()) if scope in each.ids), None)

    def _slot(self, top: Node) -> Node | None:
        force, category = top.force, self.build.data.find(top.primary)
        if force is None or category is None:
            return None
        if (force, top.primary) not in self._slots:
            slot = self._slots[force, top.primary] = Node(Option(category), force)
            slot.selections = [each for each in force.selections if each.primary == top.primary]
        return self._slots[force, top.primary]

    def limit(self, cost_type: str) -> Number:
        default = self.build.data.cost_types.get(cost_type, {}).get("defaultCostLimit")
        limit = self.build.limits.get(cost_type, number_or(default, NO_LIMIT))
        return limit if limit >= 0 else NO_LIMIT

    def total(self, scope: Node, query: Query, child_id: str) -> Number:
        """For each one of `scope`, so that a line of eight models is judged as each model is."""
        field = query.field
        if field == "selections":
            return self._tally(scope, query.deep, query.forces).get(child_id, 0)
        if field.startswith("limit::"):
            return self.limit(field[7:])
        key = (scope, field, child_id, query.deep, query.forces)
        if key not in self._sums:
            if field == "forces":
                forces = _forces(scope, query.forces)
                self._sums[key] = sum(child_id in force.ids for force in forces)
            else:
                self.read_costs = True
                self._sums[key] = _cost(scope, query, child_id)
        return self._sums[key]

    def _tally(self, scope: Node, deep: bool, forces: bool) -> dict[str, int]:
        tally = self._tallies.get((scope, deep, forces))
        if tally is not None:
            return tally
        tally, singles = {}, []
        waiting = [(scope, 1)]
        for parent, times in waiting:
            for node in parent.selections:
                number = node.amount * times
                if number == 1:
                    singles.append(node.ids)
                else:
                    for each in node.ids:
                        tally[each] = tally.get(each, 0) + number
                if deep and node.selections:
                    waiting.append((node, number))
            if forces or parent is self.build:
                waiting += ((force, 1) for force in parent.forces)
        # Most lines are single, and a Counter adds those up in C.
        counted = self._tallies[scope, deep, forces] = Counter(tally)
        counted.update(chain.from_iterable(singles))
        return counted

    def _measure(self, scope: Node | None, query: Query) -> tuple[Number, Number]:
        """The sum, and what it is held against."""
        if scope is None:
            return 0, query.value
        return self.total(scope, query, query.child_id), self.resolved(scope, query, query.value)

    def resolved(self, scope: Node, query: Query, value: Number) -> Number:
        """A percentage as an amount."""
        return Decimal(value * self.total(scope, query, "any")) / 100 if query.percent else value

    def holds(self, node: Node, query: Query, asker: Node | None = None) -> bool:
        kind = query.type
        if kind == "instanceOf" or kind == "notInstanceOf":
            if query.scope in _ANCESTORS:
                found = any(query.child_id in each.ids for each in _ancestors(node, query))
            else:
                scope = self.scope(node, query.scope)
                found = scope is not None and query.child_id in scope.ids
            return found == (kind == "instanceOf")
        if compare := COMPARISONS.get(kind):
            if query.scope in _ANCESTORS:
                return any(compare(*self._measure(e, query)) for e in _ancestors(node, query))
            return compare(*self._measure(self.scope(node, query.scope), query))
        return kind == "before" and asker is not None and self._before(node, asker)

    def _before(self, node: Node, asker: Node) -> bool:
        if not self._order:
            self._order = {each: index for index, each in enumerate(self.build.walk())}
        # One that is only considered would be added last.
        return self._order[node] < self._order.get(asker, len(self._order))

    def all_hold(self, node: Node, group: Conditions, asker: Node | None = None) -> bool:
        held, left = 0, group.size
        open_ended = group.most >= group.size
        for query in group.queries:
            held += self.holds(node, query, asker)
            left -= 1
            if held + left < group.least or (open_ended and held >= group.least):
                return held >= group.least
        for inner in group.groups:
            held += self.all_hold(node, inner, asker)
            left -= 1
            if held + left < group.least or (open_ended and held >= group.least):
                return held >= group.least
        held += sum(self._local(node, query, inner) for query, inner in group.local)
        return group.least <= held <= group.most

    def _local(self, node: Node, query: Query, inner: Conditions) -> bool:
        """Counts the things in scope of which the inner conditions are true."""
        scope, compare = self.scope(node, query.scope), COMPARISONS.get(query.type)
        if scope is None or compare is None:
            return False
        found = (each for each in _within(scope, query) if self.all_hold(each, inner, node))
        return compare(sum(each.amount for each in found), query.value)

    def times(self, node: Node, guard: Guard | None) -> int:
        """How often a modifier applies."""
        if guard is None:
            return 1
        if guard.wide and node.force:
            node = node.force
        times = self._guards.get((guard, node))
        if times is None:
            times = self.times(node, guard.outer) if guard.outer else 1
            if times and guard.conditions and not self.all_hold(node, guard.conditions):
                times = 0
            if times and guard.repeats:
                times *= self._repeats(node, guard)
            self._guards[guard, node] = times
        return times

    def _repeats(self, node: Node, guard: Guard) -> int:
        times = 0
        for repeat in guard.repeats:
            total, step = self._measure(self.scope(node, repeat.scope), repeat)
            if step > 0 and total > 0:
                times += (ceil if repeat.round_up else floor)(
                    Decimal(total) / step
                ) * repeat.repeats
        return max(times, 0)


def _ancestors(node: Node, query: Query) -> Iterator[Node]:
    if query.scope != "ancestor":
        yield node
    yield from node.above()


def _forces(scope: Node, nested: bool) -> Iterator[Node]:
    for force in scope.forces:
        yield force
        if nested:
            yield from _forces(force, nested)


def _children(node: Node, query: Query) -> list[Node]:
    selections = node.selections if query.deep or node.kind != "selection" else []
    return [*selections, *node.forces] if query.forces or node.kind == "roster" else selections


def _within(scope: Node, query: Query) -> Iterator[Node]:
    waiting = list(scope.selections if scope.kind == "selection" else _children(scope, query))
    for node in waiting:
        waiting += _children(node, query)
        if node.kind == "selection":
            yield node


def _cost(scope: Node, query: Query, child_id: str) -> Number:
    """What matches brings the cost of all that is under it, and counts once."""

    def under(node: Node, children: list[Node], matched: bool) -> Number:
        matched = matched or child_id in node.ids
        own = node.costs.get(query.field, 0) if matched else 0
        return own + sum(
            each.amount * under(each, _children(each, query), matched) for each in children
        )

    return under(
        scope, scope.selections if scope.kind == "selection" else _children(scope, query), False
    )
