"""The list as the builder draws it: forces, their slots, and the lines that fill them."""

from dataclasses import dataclass, field
from decimal import Decimal
from urllib.parse import urlencode

from rosters.builder.detachments import is_compulsory
from rosters.builder.draft import Draft
from rosters.builder.offer import all_forces
from rosters.builder.slots import (
    Allowance,
    Slot,
    allowances,
    role_of_prime,
    roles_of,
    slots_of,
)
from rosters.engine.evaluation import Evaluation
from rosters.engine.tree import Node
from rosters.engine.writing import selections_in_order
from rosters.source.facts import plain_role
from rosters.source.resolve import tidy
from rulesdata.army import Army, Detachment, Unit, format_points
from rulesdata.phrases import counted
from rulesdata.problems import Severity

MOST_GEAR = 5
MOST_PIPS = 8

Mark = tuple[str, str]
"""A tag's class and its text."""


@dataclass(slots=True)
class Line:
    id: str
    name: str
    price: str
    facts: str
    marks: list[Mark]
    is_typed: bool = False


@dataclass(slots=True)
class Role:
    name: str
    lines: list[Line] = field(default_factory=list)
    standing: str = ""
    pips: list[str] = field(default_factory=list)
    """A class for each slot."""
    query: str = ""
    """That opens the offer for it, while a slot is free."""
    is_broken: bool = False


@dataclass(slots=True)
class Force:
    id: str
    name: str
    price: str
    faction: str = ""
    is_top: bool = True
    marks: list[Mark] = field(default_factory=list)
    allowances: list[Allowance] = field(default_factory=list)
    options: list[Line] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    can_remove: bool = False
    closes: list[tuple[str, str]] = field(default_factory=list)
    """Id and name of each force that takes detachments, and whose last this is."""

    @property
    def raisable(self) -> list[Allowance]:
        return [each for each in self.allowances if each.raised_by]


def listing(draft: Draft, army: Army) -> list[Force]:
    state, held = draft.state, army.all_detachments()
    nodes = list(all_forces(state, state.build))
    unwaived = (each for each in army.problems if not army.waiver_note(each))
    places = {each.subject for each in unwaived if each.severity == Severity.BREACH}
    lister = _Lister(draft, army, {node.top.id for node in state.nodes if node.id in places})
    file = draft.source.file
    saved = [force.id for force in file.all_forces()] if file else []
    by_id = dict(zip(saved, held, strict=False))
    forces = {node: lister.force(node, by_id.get(node.id) or Detachment("")) for node in nodes}
    for node in reversed(nodes):
        if node.option.menu.options:
            last = [node, *all_forces(state, node)][-1]
            forces[last].closes.append((node.id, forces[node].name))
    loose = [
        Force(
            "", each.name, _price(each), roles=_with_typed([], _typed(each)), marks=[("", "Typed")]
        )
        for each in held[len(saved) :]
    ]
    return [*forces.values(), *loose]


def _price(detachment: Detachment) -> str:
    parts = (p for e in detachment.walk() for p in (e.option_points, *(u.points for u in e.units)))
    return format_points(sum(parts, Decimal(0)))


class _Lister:
    def __init__(self, draft: Draft, army: Army, troubled: set[str]) -> None:
        self.state, self.source, self.troubled = draft.state, draft.source, troubled
        self.units = {unit.id: unit for unit in army.units}

    def force(self, node: Node, detachment: Detachment) -> Force:
        state, faction = self.state, node.catalogue
        is_top = node.parent is state.build
        is_own = node.parent is not None and faction is node.parent.catalogue
        force = Force(
            node.id,
            detachment.name or tidy(state.name(node)),
            _price(detachment),
            faction="" if is_own or faction is None else tidy(faction.name),
            is_top=is_top,
            marks=self._marks(node, node.option.lost),
            allowances=allowances(state, node),
            can_remove=not is_compulsory(state, node),
        )
        slots = slots_of(state, node)
        primes = {slot.id: slot for slot in slots if slot.is_prime}
        partners = {each.id: role_of_prime(each, slots) for each in primes.values()}
        for_units = roles_of(faction).of_units if faction else frozenset()
        lines: dict[str, list[Line]] = {}
        for line in selections_in_order(state, node):
            if unit := self.units.get(line.unit_id or line.id):
                lines.setdefault(line.primary, []).append(self._unit(line, unit, primes))
            else:
                force.options.append(self._option(line))
        typed = _seated(slots, _typed(detachment), lines)
        for slot in slots:
            own = lines.pop(slot.id, [])
            if slot.is_prime:
                if partners[slot.id] is None and slot.count:
                    force.roles.append(_role(node, slot, [], []))
            elif own or slot.count < slot.least or (slot.most and slot.id in for_units):
                mine = [primes[key] for key, partner in partners.items() if partner is slot]
                force.roles.append(_role(node, slot, mine, own))
        for role_id, own in lines.items():
            name = tidy(state.data.name_of(role_id)) or "No role"
            lacks = bool(node.option.slots and role_id)
            force.roles.append(Role(name, own, "no slot" if lacks else "", is_broken=lacks))
        _with_typed(force.roles, typed)
        return force

    def _marks(self, node: Node, is_lost: bool) -> list[Mark]:
        marks = [("breach", "Problem")] if node.id in self.troubled else []
        return [*marks, ("warning", "Not in the data")] if is_lost else marks

    def _unit(self, node: Node, unit: Unit, primes: dict[str, Slot]) -> Line:
        parts = list(node.walk())
        filled = {key for each in parts for key in each.categories if key in primes}
        marks = [("ember", _prime_word(primes[key])) for key in sorted(filled)]
        marks += self._marks(node, any(each.option.lost for each in parts))
        if unit.listed_points is not None:
            marks.append(("warning", f"Repriced from {format_points(unit.listed_points)}"))
        elif unit.id in self.source.overrides:
            marks.append(("warning", "Changed by hand"))
        facts = (unit.listed_name, _size(unit), _gear(self.state, parts[1:]))
        price = format_points(unit.points)
        return Line(node.id, unit.name, price, " · ".join(filter(None, facts)), marks)

    def _option(self, node: Node) -> Line:
        state = self.state
        price = state.totals(node).get(state.data.points_type)
        chosen = ", ".join(tidy(state.name(each)) for each in node.selections)
        chosen = chosen or ("None chosen" if node.menu.options else "")
        marks = self._marks(node, any(each.option.lost for each in node.walk()))
        name = tidy(node.custom_name or state.name(node))
        return Line(node.id, name, format_points(price) if price else "", chosen, marks)


def _typed(detachment: Detachment) -> list[Unit]:
    return [unit for unit in detachment.units if unit.origin == "typed"]


def _typed_line(unit: Unit) -> Line:
    return Line(unit.id, unit.name, format_points(unit.points), _size(unit), [("", "Typed")], True)


def _seated(slots: list[Slot], typed: list[Unit], lines: dict[str, list[Line]]) -> list[Unit]:
    """Counts typed units into the slots of their role. Returns those that have none."""
    left = []
    for unit in typed:
        fits = (e for e in slots if not e.is_prime and plain_role(e.name) == unit.role)
        if slot := min(fits, key=lambda each: (not each.is_free, len(each.name)), default=None):
            slot.count += 1
            lines.setdefault(slot.id, []).append(_typed_line(unit))
        else:
            left.append(unit)
    return left


def _with_typed(roles: list[Role], typed: list[Unit]) -> list[Role]:
    for unit in typed:
        name = unit.role or "No role"
        role = next((each for each in roles if plain_role(each.name) == name), None)
        if role is None:
            roles.append(role := Role(name))
        role.lines.append(_typed_line(unit))
    return roles


def _size(unit: Unit) -> str:
    return counted(unit.models, "model")


def _gear(state: Evaluation, parts: list[Node]) -> str:
    """What was paid for, then what has a profile."""
    points = state.data.points_type
    gear = [each for each in parts if each.entry.type == "upgrade"]
    paid = [each for each in gear if each.costs.get(points)]
    armed = [each for each in gear if any(info.kind == "profile" for info in each.entry.infos)]
    names = list(dict.fromkeys(tidy(state.name(each)) for each in dict.fromkeys(paid + armed)))
    return ", ".join(names[:MOST_GEAR]) + ("…" if names[MOST_GEAR:] else "")


def _prime_word(prime: Slot) -> str:
    return prime.name.partition(" ")[0]


def _role(force: Node, slot: Slot, primes: list[Slot], lines: list[Line]) -> Role:
    role = Role(slot.name, lines)
    if slot.most is not None:
        role.standing = f"{slot.count} of {slot.most}"
    if slot.count < slot.least:
        role.standing = f"needs {slot.least}"
    for prime in primes:
        role.standing += f" · {_prime_word(prime)} {prime.count} of {prime.most}"
    over = (each.most is not None and each.count > each.most for each in (slot, *primes))
    role.is_broken = slot.count < slot.least or any(over)
    if slot.most and slot.most <= MOST_PIPS:
        special = min(sum(each.most or 0 for each in primes), slot.most)
        taken = min(sum(each.count for each in primes), special)
        plain = slot.most - special
        # Units beyond the ordinary slots stand in Prime ones, though they have no benefit yet.
        spilled = min(max(slot.count - taken - plain, 0), special - taken)
        filled = min(max(slot.count - taken, 0), plain)
        role.pips = ["prime full"] * taken + ["prime held"] * spilled
        role.pips += ["prime"] * (special - taken - spilled)
        role.pips += ["full"] * filled + [""] * (plain - filled)
    if slot.is_free and not slot.is_prime:
        role.query = urlencode({"force": force.id, "slot": slot.id})
    return role
