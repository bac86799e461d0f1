"""A force's slots and allowances, and whether a unit has room in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rosters.builder.leads import lead
from rosters.engine.checks import Measure, measure, measures
from rosters.engine.clauses import Constraint
from rosters.engine.data import Catalogue
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.raw import Number
from rosters.engine.tree import Node
from rosters.source.facts import plain_role
from rosters.source.resolve import tidy
from rulesdata.army import format_points
from rulesdata.phrases import joined


@dataclass(slots=True)
class Slot:
    id: str
    name: str
    node: Node
    count: int
    least: int
    most: int | None
    is_prime: bool
    """It is no unit's role: a unit fills it by taking an option of its category."""

    @property
    def is_free(self) -> bool:
        return self.most is None or self.count < self.most


@dataclass(frozen=True)
class Allowance:
    name: str
    standing: str
    is_broken: bool
    raised_by: str


@dataclass(frozen=True)
class Roles:
    """The categories that a faction's root entries can have as their primary one."""

    by_path: dict[str, frozenset[str]]
    all: frozenset[str]
    of_units: frozenset[str]


_roles = WeakKeyDictionary[Catalogue, Roles]()


def roles_of(faction: Catalogue) -> Roles:
    if faction not in _roles:
        choices = faction.menu.choices
        by_path = {option.path: _possible_roles(option) for option in choices}
        units = (by_path[option.path] for option in choices if is_unit_option(option))
        everything = frozenset[str]().union(*by_path.values())
        _roles[faction] = Roles(by_path, everything, frozenset[str]().union(*units))
    return _roles[faction]


def _possible_roles(option: Option) -> frozenset[str]:
    changes = option.entry.modifiers.get("category", ())
    moved = (each.value for each in changes if each.type == "set-primary")
    return frozenset((option.entry.primary, *moved))


def role_changers(unit: Option) -> Iterator[tuple[Option, Option, str]]:
    """Each option of one of a unit's options that gives the unit another role, and that role."""
    for outer in unit.menu.choices:
        for inner in outer.menu.choices if outer.entry.type == "upgrade" else ():
            changes = (each for each in inner.entry.reaching if each.type == "set-primary")
            yield from ((outer, inner, each.value) for each in changes)


def is_unit_option(option: Option) -> bool:
    return option.entry.type != "upgrade" or any(
        each.entry.type != "upgrade" for each in option.menu.choices
    )


def holds_units(force: Option) -> bool:
    """A chart with no slots of its own would take anything, but is meant to hold detachments."""
    return bool(force.slots) or not force.menu.options


def slots_of(state: Evaluation, force: Node) -> list[Slot]:
    """Those that are open or in use. `force` may be one that is only considered."""
    roles = roles_of(force.catalogue).all if force.catalogue else frozenset()
    in_role = Counter[str]()
    for line in force.selections:
        in_role[line.primary] += line.amount
    held = {each for line in force.selections for node in line.walk() for each in node.categories}
    found: dict[str, Slot] = {}
    for option in force.option.slots:
        entry, is_used = option.entry, option.entry.id in held
        if not is_used and _is_shut(option):
            continue
        node = state.consider(force, option)
        if not is_used and state.hidden(node):
            continue
        counts = [each for each in measures(state, node) if each.constraint.field == "selections"]
        tops = [each for each in counts if each.constraint.type == "max"]
        top = min(tops, key=lambda each: each.bound - each.count, default=None)
        is_prime = entry.id not in roles and not in_role[entry.id]
        count, most = (int(top.count), int(top.bound)) if top else (in_role[entry.id], None)
        if is_prime and not (top and top.constraint.deep):
            continue
        if is_prime and most is not None and count > 1 and not force.forces:
            # Where the data counts one unit twice, it raises the bound to match.
            twice = count - sum(_has(line, entry.id) * line.amount for line in force.selections)
            if 0 < twice < most:
                count, most = count - twice, most - twice
        if count or most is None or most > 0:
            least = max((int(e.bound) for e in counts if e.constraint.type == "min"), default=0)
            slot = Slot(entry.id, tidy(state.name(node)), node, count, least, most, is_prime)
            found.setdefault(entry.id, slot)
    return list(found.values())


def _has(line: Node, category: str) -> bool:
    return any(category in each.categories for each in line.walk())


def _is_shut(slot: Option) -> bool:
    """A quick no for the many slots that nothing can ever open."""
    entry = slot.entry
    return any(
        each.type == "max" and each.value == 0 and each.id not in entry.modifiers
        for each in entry.constraints
    )


def role_of_prime(prime: Slot, slots: list[Slot]) -> Slot | None:
    """The data ties "Prime Troops" to Troops by nothing but its name."""
    named = (
        slot
        for slot in slots
        if not slot.is_prime and prime.name.casefold().endswith(plain_role(slot.name).casefold())
    )
    return max(named, key=lambda slot: (len(plain_role(slot.name)), slot.count), default=None)


def reached_limit(state: Evaluation, node: Node) -> tuple[Node, Measure] | None:
    """The maximum that one more of a considered unit or force would break, and whose it is."""
    assert node.parent
    ruled, slots = state.data.ruled_categories, node.parent.option.slot_ids
    kinds = (ruled[each] for each in node.categories if each in ruled and each not in slots)
    field = "forces" if node.kind == "force" else "selections"
    for holder in (node, *(state.consider(node.parent, e) for e in (*node.option.groups, *kinds))):
        for constraint in holder.entry.constraints:
            if constraint.type == "max" and constraint.field == field:
                found = measure(state, holder, constraint)
                if found and found.scope is not holder and found.count >= found.bound:
                    return holder, found
    return None


def cost_name(state: Evaluation, cost_type: str) -> str:
    return tidy(state.data.name_of(cost_type)).replace("(s)", "s")


def cost_measures(state: Evaluation, force: Node) -> list[Measure]:
    costs = (each for each in force.entry.constraints if each.field in state.data.cost_types)
    return [found for each in costs if (found := measure(state, force, each))]


def allowances(state: Evaluation, force: Node) -> list[Allowance]:
    found: dict[str, Allowance] = {}
    for each in cost_measures(state, force):
        constraint = each.constraint
        names = raisers(state, force, constraint)
        more = [f"one of {len(names) - 3} more"] if names[4:] else names[3:]
        raised = joined(names[:3] + more, " or ")
        if constraint.type == "min":
            standing = f"{format_points(each.count)}, needs {format_points(each.bound)}"
        elif each.bound < 0:
            standing = f"{format_points(each.count - each.bound)} over"
        elif not each.count and _counts_down(state, force, constraint):
            standing = f"{format_points(each.bound)} left"
        else:
            standing = f"{format_points(each.count)} of {format_points(each.bound)}"
        if each.broken or (constraint.type == "max" and (each.count or each.bound or raised)):
            name = cost_name(state, constraint.field)
            # Where one cost has two bounds, a broken one is the one to show.
            if each.broken or name not in found:
                found[name] = Allowance(name, standing, each.broken, raised)
    return list(found.values())


def _counts_down(state: Evaluation, force: Node, constraint: Constraint) -> bool:
    """Whether spending lowers the bound, rather than counting against it."""
    modifiers = force.entry.modifiers.get(constraint.id, ())
    guards = (each.guard for each in modifiers if each.type == "decrement" and each.guard)
    return any(each.field in state.data.cost_types for guard in guards for each in guard.repeats)


def raisers(state: Evaluation, force: Node, constraint: Constraint) -> list[str]:
    """What adds to a bound each time that it is taken."""
    gain: dict[str, Number] = {}
    for modifier in force.entry.modifiers.get(constraint.id, ()):
        sign = {"increment": 1, "decrement": -1}.get(modifier.type, 0)
        for repeat in modifier.guard.repeats if modifier.guard else ():
            if repeat.field == "selections":
                step = sign * (modifier.amount or 0) * repeat.repeats
                gain[repeat.child_id] = gain.get(repeat.child_id, 0) + step
    leads = (lead(state.data, key) for key, step in gain.items() if step > 0)
    return list(dict.fromkeys(filter(None, leads)))
