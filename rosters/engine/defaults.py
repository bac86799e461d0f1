"""What the engine chooses by itself: a new line's defaults, and repairs after an edit."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import ceil

from rosters.engine import edits
from rosters.engine.checks import Finding, check, counted_id, measure
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.raw import number_or
from rosters.engine.tree import Build, Node

MOST_ROUNDS = 16
MOST_LINES = 2_000
"""That one edit may add by itself. Only data that requires itself comes near."""
MOST_AMOUNT = 10_000
MOST_COPIES = 100


@dataclass
class Settled:
    state: Evaluation
    findings: list[Finding]
    repairs: list[tuple[Node, int]] = field(default_factory=list)
    """Each line that an automatic constraint changed, and by how many."""


def settle(build: Build, new: Iterable[Node] = (), *, repair: bool = True) -> Settled:
    """Gives `new` lines their defaults, and then meets the constraints marked automatic."""
    fresh, repairs, added = list(new), list[tuple[Node, int]](), 0
    for _ in range(MOST_ROUNDS):
        # A level at a time, since a default can depend on those chosen above and beside it.
        state = Evaluation(build)
        wanted = [(node, list(defaults_under(state, node))) for node in fresh]
        fresh = [
            line
            for node, options in wanted
            for option, amount in options
            for line in _add(node, option, amount)
        ]
        if (added := added + len(fresh)) > MOST_LINES:
            break
        if fresh:
            continue
        findings = check(state)
        mended = _repair(state, findings, fresh) if repair else []
        if not mended:
            return Settled(state, findings, repairs)
        repairs += mended
    state = Evaluation(build)
    return Settled(state, check(state), repairs)


def _add(parent: Node, option: Option, amount: int) -> list[Node]:
    if parent.kind == "selection":
        return [edits.add(parent, option, min(amount, MOST_AMOUNT))]
    return [edits.add(parent, option) for _ in range(min(amount, MOST_COPIES))]


def defaults_under(state: Evaluation, parent: Node) -> Iterator[tuple[Option, int]]:
    """What a new line starts with, and how many of each. It may be only considered."""
    options = list(parent.menu.walk())
    if parent.kind == "force":
        options += parent.option.menu.options
    planned = Counter[str]()
    for option in options:
        entry = option.entry
        preset = entry.get("defaultAmount") or "defaultAmount" in entry.modifiers
        if not (entry.minimums or preset):
            continue
        node = state.consider(parent, option)
        if not state.offered(node):
            continue
        amount = max(_shortfall(state, node, planned), _preset(state, node) if preset else 0)
        choice = default_of(state, node) if node.kind == "group" else option
        if amount > 0 and choice:
            planned.update(dict.fromkeys(choice.ids, amount))
            yield choice, amount


def _shortfall(state: Evaluation, node: Node, planned: Counter[str]) -> int:
    wanted = "forces" if node.kind == "force" else "selections"
    short = 0
    for constraint in node.entry.constraints:
        counts = constraint.type == "min" and constraint.field == wanted and not constraint.percent
        if counts and (found := measure(state, node, constraint)) and found.scope is not node:
            have = found.count + planned[counted_id(node, constraint)]
            short = max(short, ceil(found.bound - have))
    return short


def _preset(state: Evaluation, node: Node) -> int:
    text = state.text(node, "defaultAmount", node.entry.get("defaultAmount"))
    return int(number_or(text, 0))


def default_of(state: Evaluation, group: Node) -> Option | None:
    """The entry that a group starts with; None where the player has a choice to make."""
    field, parent, menu = "defaultSelectionEntryId", group.parent, group.option.menu
    default = state.text(group, field, group.entry.get(field))
    assert parent

    def on_offer(options: Iterable[Option]) -> list[Node]:
        considered = (state.consider(parent, option) for option in options)
        return [node for node in considered if not state.hidden(node)]

    named = menu.named_by(default)
    # A group that was copied from another unit often still names that unit's link.
    if not named and (target := state.data.find(default)):
        named = menu.named_by(target.id)
    if shown := on_offer(named):
        return shown[0].option
    choices = on_offer(menu.choices)
    if len(choices) > 1 and default not in ("", "none"):
        points = state.data.points_type
        choices = [node for node in choices if not state.unit_costs(node).get(points)]
    return choices[0].option if len(choices) == 1 else None


def _repair(
    state: Evaluation, findings: list[Finding], fresh: list[Node]
) -> list[tuple[Node, int]]:
    repairs: list[tuple[Node, int]] = []
    touched: set[Node] = set()
    # Too many first, and one repair for each parent: it may well mend the parent's others.
    for finding in sorted(findings, key=lambda each: each.kind != "max"):
        found, node, parent = finding.measure, finding.subject, finding.subject.parent
        if not (found and found.constraint.automatic and parent and parent not in touched):
            continue
        if found.constraint.field != "selections" or parent.kind != "selection":
            continue
        gap = ceil(max(found.count - found.bound, found.bound - found.count))
        if finding.kind == "max":
            line = node.selections[-1] if node.kind == "group" else node
            change = -min(gap, line.amount)
            edits.set_amount(line, line.amount + change)
        elif node.amount:
            line, change = node, gap
            line.amount += gap
        elif choice := default_of(state, node) if node.kind == "group" else node.option:
            line, is_new = edits.select(parent, choice, change := min(gap, MOST_AMOUNT))
            fresh += [line] if is_new else []
        else:
            continue
        touched.add(parent)
        repairs.append((line, change))
    return repairs
