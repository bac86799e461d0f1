"""Changing a roster. No edit is refused for breaking a rule; `settle` comes after any of them."""

from rosters.engine.data import Catalogue
from rosters.engine.options import Option
from rosters.engine.tree import Node, new_id


def add(parent: Node, option: Option, amount: int = 1, catalogue: Catalogue | None = None) -> Node:
    """A new line with nothing under it. Give it to `settle` for its defaults."""
    node = Node(option, parent, amount, catalogue, new_id())
    node.siblings.append(node)
    return node


def select(parent: Node, option: Option, amount: int = 1) -> tuple[Node, bool]:
    """More of an option, on the line that counts it if there is one. True for a new line."""
    if parent.kind == "selection" and option.counted:
        for node in parent.selections:
            if node.option is option:
                node.amount += amount
                return node, False
    return add(parent, option, amount), True


def remove(node: Node) -> None:
    node.siblings.remove(node)


def set_amount(node: Node, amount: int) -> None:
    if amount > 0:
        node.amount = amount
    else:
        remove(node)


def duplicate(node: Node) -> Node:
    assert node.parent
    copy = _copy(node, node.parent)
    node.siblings.append(copy)
    return copy


def split(node: Node) -> Node:
    """Takes one model out of a line of several, to carry gear of its own."""
    if node.amount < 2:
        return node
    single = duplicate(node)
    single.amount, node.amount = 1, node.amount - 1
    return single


def _copy(node: Node, parent: Node) -> Node:
    copy = Node(node.option, parent, node.amount, node.catalogue, new_id())
    copy.custom_name, copy.custom_notes, copy.kept = node.custom_name, node.custom_notes, node.kept
    copy.selections = [_copy(each, copy) for each in node.selections]
    copy.forces = [_copy(each, copy) for each in node.forces]
    return copy
