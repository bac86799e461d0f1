"""Each finding of the engine as a sentence: the thing, the figure, the limit and the way out."""

from collections.abc import Iterable, Iterator

from rosters.engine.checks import Finding, Measure
from rosters.engine.clauses import Conditions, Modifier, Query
from rosters.engine.evaluation import Evaluation
from rosters.engine.raw import Number
from rosters.engine.tree import Node
from rosters.source.resolve import tidy
from rulesdata.army import format_points
from rulesdata.phrases import joined

MOST_NAMED = 3


def sentence(state: Evaluation, finding: Finding) -> str:
    node, text = finding.subject, " ".join(finding.text.split())
    if finding.measure:
        return _measured(state, finding, finding.measure)
    if finding.kind == "hidden":
        return _hidden(state, node)
    if finding.kind == "no-slot":
        role = tidy(state.data.name_of(node.primary)) or "such"
        return (
            f"{_name(state, node.force or node)} has no {role} slot for {_name(state, node)}. "
            "Put it in a detachment that has one."
        )
    if finding.kind == "lost":
        return (
            f"{_placed(state, node)} is not in this army data, so it keeps its last price and "
            "stats and is not checked. Keep it, or remove it and choose afresh."
        )
    if finding.kind == "cost-limit":
        spent, limit = state.totals().get(text, 0), state.queries.limit(text)
        return (
            f"The army uses {_cost(state, text, spent)}, and may use {format_points(limit)}. "
            f"Cut {format_points(spent - limit)}."
        )
    if finding.kind == "unsettled":
        return (
            f"The army data's {text} depend on each other in a circle for this roster, so they "
            "may be wrong. Undo the change that began it, or check them by hand."
        )
    way_out = " Change what it names, or remove it." if finding.kind == "error" else ""
    return f"{_placed(state, node)}: {_stopped(text or 'The army data objects to it')}{way_out}"


def repairs_line(state: Evaluation, repairs: Iterable[tuple[Node, int]]) -> str:
    """What the data's automatic constraints did after an edit; empty if nothing."""
    net: dict[tuple[str, str], int] = {}
    for line, change in repairs:
        key = (_name(state, line), _name(state, line.parent or line))
        net[key] = net.get(key, 0) + change
    done = [
        f"added {name} to {holder}" if change > 0 else f"removed {name} from {holder}"
        for (name, holder), change in net.items()
        if change
    ]
    if len(done) > MOST_NAMED + 1:
        done[MOST_NAMED:] = [f"made {len(done) - MOST_NAMED} more such changes"]
    return f"To fit that change, the army data {joined(done)}." if done else ""


def _measured(state: Evaluation, finding: Finding, found: Measure) -> str:
    node, constraint = finding.subject, found.constraint
    holder = _holder(state, node, found)
    gap = format_points(max(found.count, found.bound) - min(found.count, found.bound))
    is_cost = constraint.field not in ("selections", "forces")
    count = _figure(found.count)
    if constraint.message:
        text = constraint.message.replace("{value}", format_points(found.bound))
        way_out = "Add" if constraint.type == "min" else "Remove"
        return f"{holder}: {_stopped(text)} It has {count}. {way_out} {gap}."
    if constraint.type == "min":
        verb = "Choose" if node.kind == "group" and not is_cost else "Add"
        wanted = _things(state, node, found, found.bound)
        if waiting := _waiting_on(state, node):
            return f"{holder} needs {wanted}, but none is on offer yet. That depends on {waiting}."
        return f"{holder} needs {wanted}, and has {count}. {verb} {gap}."

    ways = [f"Remove {format_points(_excess(found, is_cost)) if found.broken else 'one first'}"]
    if constraint.field == state.data.points_type:
        ways = [f"Cut {gap}"]
    if node.entry.id in {each.primary for each in found.scope.selections} - {""}:
        ways.append("use another detachment")
    way_out = joined([*ways, *_raisers(state, node, found)], ", or ")
    return f"{holder} {_too_many(state, node, found, is_cost)} {way_out}."


def _waiting_on(state: Evaluation, group: Node) -> str:
    """For a group with nothing on offer, what decides that."""
    if group.kind != "group" or group.parent is None:
        return ""
    members = [state.consider(group.parent, each) for each in group.option.menu.choices]
    if not all(map(state.hidden, members)):
        return ""
    modifiers = (each for member in members for each in member.entry.modifiers.get("hidden", ()))
    names = _named(state, (query for each in modifiers for query in _queries(each)))
    return f"other choices, such as one that brings {joined(names, ' or ')}" if names else ""


def _excess(found: Measure, is_cost: bool) -> Number:
    return found.count - (found.bound if is_cost else max(found.bound, 0))


def _too_many(state: Evaluation, node: Node, found: Measure, is_cost: bool) -> str:
    things, bound = _things(state, node, found, found.count), _figure(max(found.bound, 0))
    if found.bound < 0 and (is_cost or not found.count):
        # Data that counts by lowering the limit leaves no figure but the difference.
        over = _things(state, node, found, found.count - found.bound)
        takers = joined(_named(state, _causes(node, found.constraint.id, "decrement")))
        return f"is over its allowance by {over}" + (f", counting {takers}." if takers else ".")
    if is_cost:
        return f"uses {things}, and may use {bound}."
    if node.option in found.scope.option.slots and found.scope.kind == "force":
        slots = "no slot" if found.bound <= 0 else f"{bound} slot{'' if found.bound == 1 else 's'}"
        return f"has {things}, and {slots} for {'it' if found.count == 1 else 'them'}."
    return f"has {things}, and may have {bound}."


def _holder(state: Evaluation, node: Node, found: Measure) -> str:
    """Whose limit it is."""
    scope = found.scope
    if node.kind == "force" and found.constraint.field != "forces":
        return _name(state, node)
    if scope.kind == "roster":
        return "The army"
    if scope.kind == "selection" and scope.number > 1:
        return f"Each {_placed(state, scope)}"
    return _placed(state, scope)


def _things(state: Evaluation, node: Node, found: Measure, amount: Number) -> str:
    field, name, figure = found.constraint.field, _name(state, node), format_points(amount)
    whole = found.scope is node or (node.kind == "force" and field != "forces")
    if field not in ("selections", "forces"):
        return _cost(state, field, amount) + ("" if whole else f" on {name}")
    choices = "choice" if amount == 1 else "choices"
    if node.kind == "group":
        return f"{figure} {choices} from “{name.rstrip(':')}”"
    if whole:
        return f"{figure} {choices}"
    return f"{figure} {name} {choices}" if node.kind == "category" else f"{figure} × {name}"


def _cost(state: Evaluation, cost_type: str, amount: Number) -> str:
    is_points = cost_type == state.data.points_type
    name = "point(s)" if is_points else tidy(state.data.name_of(cost_type)) or "of a cost"
    return f"{format_points(amount)} {name.replace('(s)', '' if amount == 1 else 's')}"


def _raisers(state: Evaluation, node: Node, found: Measure) -> Iterator[str]:
    causes = list(_causes(node, found.constraint.id, "increment"))
    if names := _named(state, causes):
        yield f"raise the limit with {joined(names, ' or ')}"
    for field in dict.fromkeys(each.field for each in causes):
        if field == f"limit::{state.data.points_type}":
            has_limit = state.queries.limit(state.data.points_type) >= 0
            yield "agree a higher points limit" if has_limit else "set the roster's points limit"
        elif field == state.data.points_type:
            yield "add points to the rest of the army"


def _causes(node: Node, field: str, change: str) -> Iterator[Query]:
    """What there must be more of for a modifier to change the field in that way."""
    for modifier in node.entry.modifiers.get(field, ()):
        sets_higher = modifier.type == "set" and change == "increment" and modifier.amount
        if (modifier.type == change or sets_higher) and modifier.guard:
            yield from modifier.guard.repeats or (
                each for each in _queries(modifier) if each.type in ("atLeast", "greaterThan")
            )


def _hidden(state: Evaluation, node: Node) -> str:
    entries = (node.entry, *(group.entry for group in node.option.groups))
    modifiers = (each for entry in entries for each in entry.modifiers.get("hidden", ()))
    names = _named(state, (query for each in modifiers for query in _queries(each)))
    names = [name for name in names if name != _name(state, node)]
    depends = f" That depends on {joined(names)}." if names else ""
    way_out = " Remove it, or change what rules it out." if node.amount else ""
    return f"{_placed(state, node)} is not on offer to the army as it stands.{depends}{way_out}"


def _queries(modifier: Modifier) -> Iterator[Query]:
    waiting: list[Conditions] = []
    guard = modifier.guard
    while guard:
        waiting += [guard.conditions] if guard.conditions else []
        guard = guard.outer
    for conditions in waiting:
        yield from conditions.queries
        waiting += conditions.groups


def _named(state: Evaluation, queries: Iterable[Query]) -> list[str]:
    names = (
        "more models" if each.child_id == "model" else tidy(state.data.name_of(each.child_id))
        for each in queries
    )
    found = list(dict.fromkeys(filter(None, names)))
    return [*found[:MOST_NAMED], "others"] if len(found) > MOST_NAMED else found


def _name(state: Evaluation, node: Node) -> str:
    # The game's name and not the player's, so that renaming a unit leaves its waivers standing.
    return tidy(state.name(node)) or "An unnamed entry"


def _placed(state: Evaluation, node: Node) -> str:
    name, top = _name(state, node), _name(state, node.top)
    return name if name == top else f"{name} in {top}"


def _figure(amount: Number) -> str:
    return format_points(amount) if amount else "none"


def _stopped(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
