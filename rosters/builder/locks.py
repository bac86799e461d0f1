"""Why something is not on offer yet, read from the conditions of the modifiers that decide it."""

from collections.abc import Iterable

from rosters.builder.leads import lead
from rosters.engine.checks import Measure
from rosters.engine.clauses import Conditions, Guard, Modifier, Query
from rosters.engine.evaluation import Evaluation
from rosters.engine.raw import Number
from rosters.engine.tree import Node
from rosters.source.resolve import tidy
from rulesdata.army import format_points

MOST_WAYS = 3

Needs = str | None
"""Words such as "with Traitor"; empty where there are none, and None where nothing would do."""


def to_unhide(state: Evaluation, node: Node) -> Needs:
    """None for what is another faction's, or is hidden for good."""
    assert node.parent
    layers = (*(state.consider(node.parent, group) for group in node.option.groups), node)
    return _all(_to_show(state, each) for each in layers if state.own_hidden(each))


def _to_show(state: Evaluation, node: Node) -> Needs:
    modifiers = node.entry.modifiers.get("hidden", [])
    hiding = [each for each, _ in state.applied(node, "hidden") if each.value == "true"]
    needs = [_to_stop(state, node, each.guard) for each in hiding]
    showing = [each for each in modifiers if each.value == "false"]
    if node.entry.hidden and not any(state.queries.times(node, each.guard) for each in showing):
        needs.append(_any(_to_start(state, node, each.guard) for each in showing))
    return _all(needs)


def to_raise(state: Evaluation, node: Node, found: Measure) -> Needs:
    """For a maximum that has been reached."""
    modifiers = node.entry.modifiers.get(found.constraint.id, [])
    ways = []
    for modifier in modifiers:
        applies = state.queries.times(node, modifier.guard)
        if _raises(modifier, found) and not applies:
            ways.append(_to_start(state, node, modifier.guard))
        elif applies and modifier.type == "set" and modifier.amount == 0:
            ways.append(_to_stop(state, node, modifier.guard))
    return _any(ways)


def _raises(modifier: Modifier, found: Measure) -> bool:
    amount = modifier.amount or 0
    if modifier.type == "set":
        return amount > found.bound or amount < 0
    return modifier.type == "increment" and amount > 0


def _to_start(state: Evaluation, node: Node, guard: Guard | None) -> Needs:
    needs = []
    while guard:
        if guard.conditions:
            needs.append(_group(state, node, guard.conditions, True))
        if guard.repeats:
            needs.append(_any(_words(state, each, True, 1) for each in guard.repeats))
        guard = guard.outer
    return _all(needs)


def _to_stop(state: Evaluation, node: Node, guard: Guard | None) -> Needs:
    ways = []
    while guard:
        if guard.conditions:
            ways.append(_group(state, node, guard.conditions, False))
        guard = guard.outer
    return _any(ways)


def _group(state: Evaluation, node: Node, group: Conditions, want: bool) -> Needs:
    queries = state.queries
    if queries.all_hold(node, group) == want:
        return ""
    needs = [_query(state, e, want) for e in group.queries if queries.holds(node, e) != want]
    needs += (
        _group(state, node, each, want)
        for each in group.groups
        if queries.all_hold(node, each) != want
    )
    if not needs:
        return ""
    every_one = group.least == group.size if want else group.least <= 1
    return _all(needs) if every_one else _any(needs)


def _query(state: Evaluation, query: Query, want: bool) -> Needs:
    kind, value = query.type, query.value
    if query.child_id in state.data.catalogues and kind.endswith("nstanceOf"):
        return None
    if kind.endswith("nstanceOf"):
        return _words(state, query, want == (kind == "instanceOf"), 1)
    if query.field.startswith("limit::") and value < 0:
        return "with no limit" if want == (kind == "equalTo") else "with a limit"
    if kind in ("equalTo", "notEqualTo"):
        return _words(state, query, (want == (kind == "equalTo")) == (value > 0), max(value, 1))
    edge = value + 1 if kind in ("greaterThan", "atMost") else value
    return _words(state, query, want == (kind in ("atLeast", "greaterThan")), edge)


def _words(state: Evaluation, query: Query, more: bool, edge: Number) -> Needs:
    """Of having at least `edge` of what the query counts, or of having fewer."""
    data = state.data
    amount = f"{'at least' if more else 'under'} {format_points(edge)}"
    if query.field.startswith("limit::"):
        return f"with a limit of {amount}"
    if query.field in data.cost_types:
        unit = "points" if query.field == data.points_type else tidy(data.name_of(query.field))
        return f"with {amount} {unit}"
    name = lead(data, query.child_id)
    if not name:
        # What the data does not define can never be taken.
        return None if more and query.child_id not in ("any", "unit", "model") else ""
    if edge == 1:
        return f"{'with' if more else 'without'} {name}"
    return f"with {amount} of {name}"


def _all(needs: Iterable[Needs]) -> Needs:
    needs = list(needs)
    return None if None in needs else " and ".join(dict.fromkeys(filter(None, needs)))


def _any(ways: Iterable[Needs]) -> Needs:
    possible = [each for each in ways if each is not None]
    named = list(dict.fromkeys(filter(None, possible)))
    named.sort(key=lambda way: way.count("“"))  # A unit is easier to find than an option of one.
    return " or ".join(named[:MOST_WAYS]) if possible else None


def sentence(needs: Needs) -> str:
    return f"Needs an army {needs}." if needs else "The army data does not offer it to this army."


def limit_sentence(state: Evaluation, holder: Node, found: Measure) -> str:
    if found.bound <= 0:
        return sentence(to_raise(state, holder, found))
    where = "the army" if found.scope is state.build else tidy(state.name(found.scope))
    what = "" if holder.kind in ("selection", "force") else f" “{tidy(state.name(holder))}”"
    return f"Already at its limit: {format_points(found.bound)}{what} in {where}."
