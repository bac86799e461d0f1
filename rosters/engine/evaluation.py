"""One state of a roster, worked out: categories first, then costs, and the rest on demand."""

from collections.abc import Iterator
from decimal import Decimal

from rosters.engine.changes import ARITHMETIC, changed_categories, changed_number, changed_text
from rosters.engine.clauses import Constraint, Reach
from rosters.engine.data import Catalogue
from rosters.engine.entries import Entry
from rosters.engine.options import Option
from rosters.engine.queries import NO_LIMIT, Queries
from rosters.engine.raw import Number, plain
from rosters.engine.tree import Applied, Build, Node

MOST_PASSES = 12


class Evaluation:
    """Good until the tree is next changed or evaluated, since it settles values on the nodes."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.data = build.data
        self.queries = Queries(build)
        self.nodes = list(build.walk())
        self._considered: dict[tuple[Node, Option, Catalogue | None], Node] = {}
        self._hidden: dict[Node, bool] = {}
        for node in self.nodes:
            node.reset()
        self._senders = [node for node in self.nodes if node.entry.reaching]
        self.unsettled: list[str] = []
        """"categories" or "costs", where they depend on each other in a circle."""
        self._settle_categories()
        self._settle_costs()

    def _settle_categories(self) -> None:
        movable = dict.fromkeys(each for each in self.nodes if "category" in each.entry.modifiers)
        for _ in range(MOST_PASSES):
            movable.update(dict.fromkeys(self._send()))
            # Every node is worked out before any is changed, so that their order does not matter.
            found = [(node, self._categories(node)) for node in movable]
            moved = [each for each in found if each[1] != (each[0].categories, each[0].primary)]
            if not moved:
                return
            for node, (categories, primary) in moved:
                _categorise(node, categories, primary)
            self.queries.forget()
        self.unsettled.append("categories")

    def _categories(self, node: Node) -> tuple[tuple[str, ...], str]:
        entry = node.entry
        return changed_categories(entry.categories, entry.primary, self.applied(node, "category"))

    def _settle_costs(self) -> None:
        movable = [node for node in self.nodes if node.entry.cost_fields or node.received]
        for _ in range(MOST_PASSES):
            found = [(node, self._costs(node)) for node in movable]
            moved = [(node, costs) for node, costs in found if costs != node.costs]
            for node, costs in moved:
                node.costs = costs
            if not moved or not self.queries.read_costs:
                return
            self.queries.forget()
            self._send()
        # Costs that feed each other run away, so the listed ones are the better answer.
        for node, _ in moved:
            node.costs = node.entry.costs
        self.queries.forget()
        self.unsettled.append("costs")

    def _costs(self, node: Node) -> dict[str, Number]:
        sent = (each.field for each, _ in node.received if each.field in self.data.cost_types)
        costs = dict(node.entry.costs)
        for field in {*node.entry.cost_fields, *sent}:
            if applied := self.applied(node, field):
                costs[field] = changed_number(costs.get(field, 0), applied)
        return costs

    def _send(self) -> list[Node]:
        """Delivers the modifiers that reach other things, and lists those that got any."""
        if not self._senders:
            return []
        deliveries = [
            (target, (modifier, times))
            for node in self._senders
            for modifier in node.entry.reaching
            if modifier.reach and (times := self.queries.times(node, modifier.guard))
            for target in self._reached(node, modifier.reach)
        ]
        for node in self.nodes:
            node.received = []
        for target, applied in deliveries:
            target.received.append(applied)
        return [target for target, _ in deliveries]

    def _reached(self, node: Node, reach: Reach) -> Iterator[Node]:
        anchor = self.queries.scope(node, reach.scope)
        found = [anchor] if anchor else []
        for each in found:
            if each is anchor or "recursive" in reach.flags:
                found += each.selections if "entries" in reach.flags else ()
                found += each.forces if "forces" in reach.flags or each is self.build else ()
        for each in found if "self" in reach.flags else found[1:]:
            if not reach.only or reach.only in each.ids:
                yield each

    def applied(self, node: Node, field: str, entry: Entry | None = None) -> list[Applied]:
        """The modifiers of one field that hold. `entry` is a profile or rule of the node's."""
        times = self.queries.times
        found = [
            (modifier, count)
            for modifier in (entry or node.entry).modifiers.get(field, ())
            if (count := times(node, modifier.guard))
        ]
        if node.received:
            found += (
                each
                for each in node.received
                if each[0].field == field and each[0].reach and _lands_on(each[0].reach, entry)
            )
            found.sort(key=lambda each: each[0].rank)
        return found

    def consider(self, parent: Node, option: Option, catalogue: Catalogue | None = None) -> Node:
        """An option as if it were placed under `parent`. It counts in no query."""
        node = self._considered.get((parent, option, catalogue))
        if node is None:
            node = Node(option, parent, 0, catalogue)
            if node.kind == "group":
                node.selections = [e for e in parent.selections if option in e.option.groups]
            elif node.kind == "selection" and "category" in node.entry.modifiers:
                _categorise(node, *self._categories(node))
            self._considered[parent, option, catalogue] = node
        return node

    def text(self, node: Node, field: str, base: str, entry: Entry | None = None) -> str:
        if not node.received and field not in (entry or node.entry).modifiers:
            return base
        return changed_text(base, self.applied(node, field, entry))

    def name(self, node: Node) -> str:
        return self.text(node, "name", node.entry.name)

    def own_hidden(self, node: Node, entry: Entry | None = None) -> bool:
        base = "true" if (entry or node.entry).hidden else "false"
        return self.text(node, "hidden", base, entry) == "true"

    def hidden(self, node: Node) -> bool:
        """Whether it is not on offer, by itself or through a group that it is in."""
        hidden = self._hidden.get(node)
        if hidden is None:
            groups, parent = node.option.groups, node.parent
            hidden = bool(groups and parent and self.hidden(self.consider(parent, groups[-1])))
            hidden = self._hidden[node] = hidden or self.own_hidden(node)
        return hidden

    def has_slot(self, node: Node) -> bool:
        """False for a force's own selection whose role the force has no place for."""
        force = node.parent
        if force is None or force.kind != "force" or not node.primary:
            return True
        # With no slots it takes anything, unless it is there to hold other forces.
        option = force.option
        return node.primary in option.slot_ids or not (option.slots or option.menu.options)

    def offered(self, node: Node) -> bool:
        return self.has_slot(node) and not self.hidden(node)

    def unit_costs(self, node: Node) -> dict[str, Number]:
        """Of one, without its children, whether it is selected or only considered."""
        return node.costs if node.amount or not node.entry.cost_fields else self._costs(node)

    def bound(self, node: Node, constraint: Constraint) -> Number | None:
        """A constraint's value after modifiers; None for no limit."""
        value = constraint.value
        if node.received or constraint.id in node.entry.modifiers:
            applied = self.applied(node, constraint.id)
            value = changed_number(value, applied)
            # An allowance that is overspent by exactly 1 has not become unlimited.
            if any(modifier.type in ARITHMETIC for modifier, _ in applied):
                return value
        return None if value == NO_LIMIT else value

    def totals(self, top: Node | None = None) -> dict[str, Decimal]:
        """By cost type, of the roster or of one node with all that is under it."""
        totals: dict[str, Number] = {}
        for node in top.walk() if top else self.nodes:
            if node.costs:
                number = node.number
                for cost_type, value in node.costs.items():
                    totals[cost_type] = totals.get(cost_type, 0) + value * number
        return {cost_type: Decimal(plain(value)) for cost_type, value in totals.items()}


def _categorise(node: Node, categories: tuple[str, ...], primary: str) -> None:
    node.categories, node.primary = categories, primary
    node.ids = node.option.ids.union(categories)
    if node.kind == "force" and node.catalogue:
        node.ids |= {node.catalogue.id}


def _lands_on(reach: Reach, entry: Entry | None) -> bool:
    if entry is None:
        return not reach.info
    if entry.kind == "profile":
        return reach.info == "profiles" and reach.profile_type in ("", entry.type_name)
    return entry.kind == "rule" and reach.info == "rules"
