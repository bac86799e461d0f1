"""Carries out an order on a unit's tree, and says what it did."""

from dataclasses import dataclass

from rosters.builder.unit.controls import gear_key
from rosters.builder.unit.exchanges import already_wrong, exchange
from rosters.builder.unit.limits import crowded_scope, exclusive_group, shared_limits
from rosters.builder.unit.orders import BadOrder, Order, key_of
from rosters.engine import edits
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.tree import Node

MOST_IN_A_UNIT = 9_999
"""Of one thing. Counts multiply through the lines above them."""


class Conflict(Exception):
    """The page that gave the order no longer shows how things stand."""


@dataclass(frozen=True)
class Outcome:
    words: str = ""
    """Such as "took Vexilla". Empty if it was so already."""
    new: tuple[Node, ...] = ()
    """Lines that are to get their defaults."""
    opened: Node | None = None
    """A line that the player will want to see into."""


def carry_out(state: Evaluation, unit: Node, order: Order) -> Outcome:
    line = _line(unit, order.line)
    if order.verb in ("choose", "take", "clear"):
        return _with_exchanges(state, line, order)
    if line is unit:
        raise BadOrder("That can only be done to a part of the unit.")
    if order.verb == "size":
        return _size(state, line, order)
    if order.verb == "split":
        return _split(state, line, order)
    return _merge(state, line, _line(unit, order.what))


def _with_exchanges(state: Evaluation, line: Node, order: Order) -> Outcome:
    option = _option(line, order.what, "group" if order.verb == "clear" else "selection")
    spared = {option, *option.groups, *already_wrong(state, line.top)}
    if order.verb == "choose":
        done = _choose(state, line, option)
    elif order.verb == "take":
        done = _take(state, line, option, order)
    else:
        done = _clear(state, state.consider(line, option))
    if not done.words or (order.was and order.amount):
        return done
    state, words = Evaluation(state.build), done.words
    gone, back = exchange(state, line.top, spared, next(iter(done.new), None))
    words += f", giving up {_names(state, gone)}" if gone else ""
    words += f", and took {_names(state, back)}" if back else ""
    return Outcome(words, (*done.new, *back))


def _line(unit: Node, line_id: str) -> Node:
    for node in unit.walk():
        if node.id == line_id:
            return node
    raise Conflict("That is no longer in the unit.")


def _option(line: Node, key: str, kind: str) -> Option:
    for path, option in line.menu.by_path.items():
        if option.entry.kind == kind and key_of(path) == key:
            return option
    raise Conflict("That option is no longer on offer.")


def _name(state: Evaluation, node: Node) -> str:
    return state.name(node).strip()


def _names(state: Evaluation, lines: list[Node]) -> str:
    return " and ".join(dict.fromkeys(_name(state, each) for each in lines))


def _choose(state: Evaluation, parent: Node, option: Option) -> Outcome:
    group = exclusive_group(state, parent, option)
    held = [each for each in parent.selections if each.option is option]
    rivals = [each for each in (group.selections if group else held) if each not in held[:1]]
    if not held:
        return _add(state, parent, option, 1, group, rivals)
    if not rivals and held[0].amount == 1:
        return Outcome()
    for rival in rivals:
        edits.remove(rival)
    held[0].amount = 1
    return Outcome(f"kept only one {_name(state, held[0])}")


def _take(state: Evaluation, parent: Node, option: Option, order: Order) -> Outcome:
    held = [each for each in parent.selections if each.option is option]
    if len(held) == 1:
        return _size(state, held[0], order)
    total = sum(each.amount for each in held)
    if total == order.amount:
        return Outcome()
    if held or order.was:
        raise Conflict(f"{_name(state, state.consider(parent, option))} has changed.")
    return _add(state, parent, option, order.amount, None, [])


def _add(
    state: Evaluation,
    parent: Node,
    option: Option,
    amount: int,
    group: Node | None,
    rivals: list[Node],
) -> Outcome:
    wanted = state.consider(parent, option)
    name = _name(state, wanted)
    if state.hidden(wanted):
        raise Conflict(f"{name} is no longer on offer.")
    words = f"took {amount} × {name}" if amount > 1 else f"took {name}"
    if rivals:
        words += f" in place of {_names(state, rivals)}"
    places = [parent.selections.index(each) for each in rivals]
    if scope := crowded_scope(wanted, shared_limits(state, wanted, group)):
        parent = _alone(parent, scope)
    parent.selections = [e for index, e in enumerate(parent.selections) if index not in places]
    new = edits.add(parent, option, amount)
    _check_size(new)
    return Outcome(words, (new,))


def _alone(line: Node, scope: Node) -> Node:
    """One model of `line`, split off at each level up to `scope`."""
    if line is scope or line is line.top:
        return line
    assert line.parent
    index = line.siblings.index(line)
    return edits.split(_alone(line.parent, scope).selections[index])


def _clear(state: Evaluation, group: Node) -> Outcome:
    names = _names(state, group.selections)
    for line in group.selections:
        edits.remove(line)
    return Outcome(f"removed {names}" if names else "")


def _size(state: Evaluation, line: Node, order: Order) -> Outcome:
    name = _name(state, line)
    if line.amount == order.amount:
        return Outcome()
    _check_seen(name, line, order)
    edits.set_amount(line, order.amount)
    if order.amount > order.was:
        _check_size(line)
    return Outcome(f"set {name} to {order.amount}" if order.amount else f"removed {name}")


def _split(state: Evaluation, line: Node, order: Order) -> Outcome:
    name = _name(state, line)
    _check_seen(name, line, order)
    if line.amount < 2:
        return Outcome()
    return Outcome(f"split one {name} off", opened=edits.split(line))


def _merge(state: Evaluation, line: Node, twin: Node) -> Outcome:
    name = _name(state, line)
    if twin is line or twin.parent is not line.parent or gear_key(twin) != gear_key(line):
        raise Conflict(f"Those lines of {name} no longer have the same gear.")
    twin.amount += line.amount
    edits.remove(line)
    return Outcome(f"merged two lines of {name}")


def _check_seen(name: str, line: Node, order: Order) -> None:
    if line.amount != order.was:
        raise Conflict(f"The count of {name} is now {line.amount}, not {order.was}.")


def _check_size(line: Node) -> None:
    if any(each.number > MOST_IN_A_UNIT for each in line.walk()):
        raise BadOrder(f"A unit cannot hold more than {MOST_IN_A_UNIT:,} of one thing.")
