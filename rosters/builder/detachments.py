"""The forces that could be added to an army, with their slots and what stands in their way."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from rosters.builder import locks
from rosters.builder.opening import charts
from rosters.builder.slots import (
    Slot,
    cost_measures,
    cost_name,
    raisers,
    reached_limit,
    slots_of,
)
from rosters.engine.checks import measures
from rosters.engine.data import Catalogue
from rosters.engine.evaluation import Evaluation
from rosters.engine.tree import Node
from rosters.source.resolve import tidy
from rulesdata.army import format_points


@dataclass
class Candidate:
    state: Evaluation
    node: Node
    """Only considered."""
    why_not: str = ""
    is_locked: bool = False
    """Hidden or at its limit, where otherwise only an allowance is lacking."""

    @property
    def name(self) -> str:
        return tidy(self.state.name(self.node))

    @cached_property
    def slots(self) -> list[Slot]:
        return slots_of(self.state, self.node)

    @property
    def slot_line(self) -> str:
        return " · ".join(f"{slot.most} {slot.name}" for slot in self.slots if slot.most)

    @property
    def cost(self) -> str:
        costs = self.state.unit_costs(self.node).items()
        return ", ".join(
            f"{cost_name(self.state, key)}: {format_points(value)}" for key, value in costs if value
        )

    @property
    def order(self) -> str:
        """What a button sends to add it."""
        parent, faction = self.node.parent, self.node.catalogue
        assert parent and faction
        return urlencode({"to": parent.id, "force": self.node.option.path, "faction": faction.id})


def detachments_for(
    state: Evaluation, parent: Node, faction: Catalogue | None = None
) -> list[Candidate]:
    """Of `faction`, or of the parent's own. Those on offer come first."""
    options = parent.option.menu.options
    return _judged(state, [state.consider(parent, each, faction) for each in options])


def charts_for(state: Evaluation, faction: Catalogue) -> list[Candidate]:
    return _judged(state, [state.consider(state.build, each, faction) for each in charts(faction)])


def _judged(state: Evaluation, nodes: list[Node]) -> list[Candidate]:
    found = []
    for node in nodes:
        if state.hidden(node):
            if (needs := locks.to_unhide(state, node)) is not None:
                found.append(Candidate(state, node, locks.sentence(needs), True))
        elif limit := reached_limit(state, node):
            found.append(Candidate(state, node, locks.limit_sentence(state, *limit), True))
        else:
            found.append(Candidate(state, node, _lacking(state, node)))
    return sorted(found, key=lambda each: (each.is_locked, bool(each.why_not)))


def _lacking(state: Evaluation, node: Node) -> str:
    costs = state.unit_costs(node)
    for force in node.above():
        for each in cost_measures(state, force):
            limit = each.constraint
            cost = costs.get(limit.field, 0)
            if limit.type == "max" and cost > 0 and each.count + cost > each.bound:
                names = raisers(state, force, limit)
                hint = f" For more, take {names[0]}." if names else ""
                return f"No allowance left for {cost_name(state, limit.field)}.{hint}"
    return ""


def is_compulsory(state: Evaluation, force: Node) -> bool:
    """Whether the army cannot do without it."""
    if force.parent is state.build and len(state.build.forces) == 1:
        return True
    return bool(force.entry.minimums) and any(
        each.constraint.type == "min"
        and each.constraint.field == "forces"
        and each.scope is not force
        and each.count <= each.bound
        for each in measures(state, force)
    )
