"""How many of an option or group may be taken, read from its constraints after modifiers."""

from dataclasses import dataclass
from math import ceil, floor

from rosters.engine.checks import Measure, measures
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.tree import Node


@dataclass(frozen=True, slots=True)
class Limits:
    least: int = 0
    most: int | None = None
    """Both for each one of the parent."""
    shared: tuple[Measure, ...] = ()
    """Those that count further afield, such as one in the unit or two in the army."""

    @property
    def cap(self) -> int | None:
        """The most that one parent could have, if nothing else had any."""
        bounds = [floor(each.bound) for each in self.shared if each.constraint.type == "max"]
        return min(bounds if self.most is None else [*bounds, self.most], default=None)


UNLIMITED = Limits()


def limits_of(state: Evaluation, node: Node) -> Limits:
    if not node.entry.constraints:
        return UNLIMITED
    least, maxima, shared = 0, [], []
    for found in measures(state, node):
        if found.constraint.field != "selections":
            continue
        if found.scope is node and node.kind != "group":
            continue  # It counts what the entry holds.
        if found.scope is not node and found.scope is not node.parent:
            shared.append(found)
        elif found.constraint.type == "min":
            least = max(least, ceil(found.bound))
        else:
            maxima.append(max(floor(found.bound), 0))
    return Limits(least, min(maxima, default=None), tuple(shared))


def exclusive_group(state: Evaluation, parent: Node, option: Option) -> Node | None:
    """The outermost group round `option` that takes only one thing."""
    groups = (state.consider(parent, group) for group in option.groups)
    return next((group for group in groups if limits_of(state, group).most == 1), None)


def crowded_scope(node: Node, shared: tuple[Measure, ...]) -> Node | None:
    """Where a limit would break if every model of the line took `node`, and not just one."""
    assert node.parent
    for found in shared:
        bearers = 1
        for line in node.above():
            if line is found.scope or line is node.top:
                break
            bearers *= line.amount
        if bearers > 1 and found.constraint.type == "max" and found.count + bearers > found.bound:
            return found.scope
    return None


def shared_limits(state: Evaluation, node: Node, exclusive: Node | None) -> tuple[Measure, ...]:
    """Its own and its groups', but for groups in which it would only replace something."""
    assert node.parent
    found = list(limits_of(state, node).shared)
    for option in node.option.groups:
        group = state.consider(node.parent, option)
        if not (exclusive and set(group.selections) & set(exclusive.selections)):
            found += limits_of(state, group).shared
    return tuple(found)


def asked(limits: Limits) -> str:
    least, most = limits.least, limits.most
    if most == 0:
        return "none allowed"
    if most is None:
        return f"at least {least}" if least else ""
    if least >= most:
        return f"choose {least}"
    return f"choose {least} to {most}" if least else f"up to {most}"


def span(limits: Limits) -> str:
    """The range of a count."""
    if limits.least and limits.least == limits.most:
        return f"exactly {limits.least}"
    return asked(limits).removeprefix("choose ")


def standing(limits: Limits) -> str:
    """Such as "2 of 3 in the unit", for the shared limit that has the least room."""
    short = [each for each in limits.shared if each.constraint.type == "min" and each.broken]
    if short:
        return f"at least {ceil(short[0].bound)} {_where(short[0].scope)}"
    maxima = [each for each in limits.shared if each.constraint.type == "max"]
    if not maxima:
        return ""
    tightest = min(maxima, key=lambda each: each.bound - each.count)
    return f"{tightest.count} of {max(floor(tightest.bound), 0)} {_where(tightest.scope)}"


def is_reached(limits: Limits) -> bool:
    return any(e.constraint.type == "max" and e.count >= e.bound for e in limits.shared)


def _where(scope: Node) -> str:
    if scope.kind == "roster":
        return "in the army"
    if scope.kind == "selection" and (scope is scope.top or scope.entry.type == "unit"):
        return "in the unit"
    return f"in the {scope.entry.name.strip()}"
