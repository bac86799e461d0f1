"""What an option would add to the bill, and which kinds of cost a player is to see."""

from weakref import WeakKeyDictionary

from rosters.engine.clauses import Modifier
from rosters.engine.data import GameData
from rosters.engine.defaults import defaults_under
from rosters.engine.entries import Entry
from rosters.engine.evaluation import Evaluation
from rosters.engine.raw import Number
from rosters.engine.tree import Node

_hiding = WeakKeyDictionary[GameData, dict[str, tuple[bool, list[Modifier]]]]()


def whole_costs(state: Evaluation, node: Node) -> dict[str, Number]:
    """Of one, with all that is under it; or, if it is only considered, all that would come."""
    costs = dict(state.unit_costs(node))
    if node.amount:
        parts = [(each, each.amount) for each in node.selections]
    else:
        coming = defaults_under(state, node) if node.menu.options else ()
        parts = [(state.consider(node, option), amount) for option, amount in coming]
    for part, amount in parts:
        for cost_type, value in whole_costs(state, part).items():
            costs[cost_type] = costs.get(cost_type, 0) + value * amount
    return costs


def is_shown(state: Evaluation, cost_type: str, line: Node) -> bool:
    """Data hides a cost type, and reveals it for the forces that use it."""
    data = state.data
    if data not in _hiding:
        entries = {key: Entry(data, "category", (raw,)) for key, raw in data.cost_types.items()}
        _hiding[data] = {key: (each.hidden, _hiders(each)) for key, each in entries.items()}
    is_hidden, modifiers = _hiding[data].get(cost_type, (True, []))
    for modifier in modifiers:
        if state.queries.times(line.force or line, modifier.guard):
            is_hidden = modifier.value == "true"
    return not is_hidden


def _hiders(entry: Entry) -> list[Modifier]:
    reaching = (each for each in entry.reaching if each.field == "hidden")
    return [*entry.modifiers.get("hidden", ()), *reaching]
