"""Every unit of an army's factions: where one tap would put it, or why it cannot go in yet."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode

from rosters.builder import locks
from rosters.builder.detachments import Candidate, charts_for, detachments_for
from rosters.builder.opening import is_notice
from rosters.builder.prices import starting_price
from rosters.builder.slots import (
    Slot,
    holds_units,
    is_unit_option,
    reached_limit,
    role_changers,
    roles_of,
    slots_of,
)
from rosters.engine.data import Catalogue
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.tree import Node
from rosters.engine.writing import forces_in_order, natural
from rosters.source.facts import plain_role
from rosters.source.resolve import tidy
from rulesdata.army import format_points

MOST_HOLDERS = 2


@dataclass
class Row:
    name: str
    role: str
    is_unit: bool
    price: str = ""
    order: str = ""
    """What its button sends: to add it, or with `why_not` to add it anyway."""
    why_not: str = ""
    holders: list[tuple[str, str, str]] = field(default_factory=list)
    """Forces that would hold it: the name, the order that adds both, and any catch."""


@dataclass
class Section:
    title: str
    rows: list[Row]
    faction: str = ""
    """Where the army has several."""

    @property
    def is_open(self) -> bool:
        return any(not row.why_not for row in self.rows)


def all_forces(state: Evaluation, parent: Node) -> Iterator[Node]:
    for force in forces_in_order(state, parent):
        yield force
        yield from all_forces(state, force)


class Room:
    """One force, present or considered, as a place for units."""

    def __init__(self, state: Evaluation, force: Node) -> None:
        self.state, self.force = state, force

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return {slot.id: slot for slot in slots_of(self.state, self.force)}

    def placed(self, links: list[Option]) -> list[Node]:
        """A unit's links as they would stand here, where the force knows their role."""
        assert self.force.catalogue
        known, roles = self.force.option.slot_ids, roles_of(self.force.catalogue).by_path
        near = (e for e in links if not known or "" in roles[e.path] or roles[e.path] & known)
        nodes = (self.state.consider(self.force, each) for each in near)
        return [node for node in nodes if self.state.has_slot(node)]

    def is_free_for(self, node: Node) -> bool:
        slot = self.slots.get(node.primary)
        return slot.is_free if slot else not (self.force.option.slots and node.primary)

    def fitting(self, links: list[Option]) -> Node | None:
        """The link that has a free slot here."""
        free = (node for node in self.placed(links) if self.is_free_for(node))
        return next((node for node in free if not self.state.hidden(node)), None)

    def best(self, links: list[Option]) -> Option:
        """The link to use when the unit is to go here, free slot or none."""
        nodes = sorted(
            self.placed(links), key=lambda e: (self.state.hidden(e), e.primary not in self.slots)
        )
        node = self.fitting(links) or next(iter(nodes), None)
        return node.option if node else links[0]


def _wants_more(holder: Candidate, unit: Node) -> bool:
    """Whether it must also have another unit, as a Warlord's detachment must have him."""
    return any(slot.least and slot.id != unit.primary for slot in holder.slots)


def rooms_in(state: Evaluation) -> list[Room]:
    forces = (each for each in all_forces(state, state.build) if each.catalogue)
    return [Room(state, each) for each in forces if holds_units(each.option) and not each.kept]


def offer(
    state: Evaluation, words: str = "", force: Node | None = None, slot: str = ""
) -> list[Section]:
    """By role. `force` and `slot` narrow it to what could go there."""
    rooms = [room for room in rooms_in(state) if force in (None, room.force)]
    factions = dict.fromkeys(room.force.catalogue for room in rooms if room.force.catalogue)
    sections = []
    for faction in factions:
        own = [room for room in rooms if room.force.catalogue is faction]
        found = _FactionOffer(state, faction, own, slot).sections(words.casefold().split())
        for section in found if len(factions) > 1 else ():
            section.faction = tidy(faction.name)
        sections += found
    return sections


class _FactionOffer:
    def __init__(self, state: Evaluation, faction: Catalogue, rooms: list[Room], slot: str) -> None:
        self.state, self.faction, self.rooms, self.slot = state, faction, rooms, slot

    def sections(self, words: list[str]) -> list[Section]:
        units: dict[str, list[Option]] = {}
        for option in self.faction.menu.choices:
            units.setdefault(option.entry.id, []).append(option)
        by_role: dict[str, list[Row]] = {}
        for links in units.values():
            # The link to an ordinary slot has the shortest role, and speaks for the unit.
            links.sort(key=lambda each: len(self._role_name(each)))
            text = f"{links[0].entry.name} {self._role_name(links[0])}".casefold()
            if all(word in text for word in words) and (row := self._row(links)):
                by_role.setdefault(row.role if row.is_unit else "Other options", []).append(row)
        slots = (slot for room in self.rooms for slot in room.force.option.slots)
        order = list(dict.fromkeys(plain_role(tidy(slot.entry.name)) for slot in slots))
        sections = [
            Section(role, sorted(rows, key=lambda row: (bool(row.why_not), natural(row.name))))
            for role, rows in by_role.items()
        ]
        return sorted(
            sections,
            key=lambda each: (
                all(row.name.casefold().split() != words for row in each.rows),
                not each.rows[0].is_unit,
                order.index(each.title) if each.title in order else len(order),
            ),
        )

    def _role_name(self, option: Option) -> str:
        return tidy(self.state.data.name_of(option.entry.primary))

    def _row(self, links: list[Option]) -> Row | None:
        state = self.state
        if is_notice(links[0]):
            return None
        placed = [(room, node) for room in self.rooms for node in room.placed(links)]
        if self.slot:
            placed = [each for each in placed if each[1].primary == self.slot]
            if not placed:
                return None
        shown = [each for each in placed if not state.hidden(each[1])]
        free = [node for room, node in shown if room.is_free_for(node)]
        ready = next((node for node in free if not reached_limit(state, node)), None)
        role = plain_role(self._role_name(links[0])) or "No role"
        row = Row(tidy(links[0].entry.name), role, is_unit_option(links[0]))
        node = ready or self._explain(row, links, shown, placed, free)
        if node is None or node.parent is None or not (ready or row.is_unit):
            return None
        row.name = tidy(state.name(node))
        row.order = urlencode({"to": node.parent.id, "unit": node.option.path})
        price = starting_price(self.faction, node.option)
        row.price = format_points(price) if price else ""
        return row

    def _explain(
        self,
        row: Row,
        links: list[Option],
        shown: list[tuple[Room, Node]],
        placed: list[tuple[Room, Node]],
        free: list[Node],
    ) -> Node | None:
        """Where it would go anyway; None for a unit that this army can never have."""
        state = self.state
        # Rather a detachment that has such slots, though they are full, than one that has none.
        shown = sorted(shown, key=lambda each: each[1].primary not in each[0].slots)
        nodes = free or [node for _, node in shown or placed]
        node = nodes[0] if nodes else state.consider(self._main_room.force, links[0])
        if not state.hidden(node) and (limit := reached_limit(state, node)):
            row.why_not = locks.limit_sentence(state, *limit)
            return node
        row.holders = list(self._holders(links))
        if state.hidden(node) and not row.holders:
            needs = locks.to_unhide(state, node)
            row.why_not = locks.sentence(needs)
            return None if needs is None else node
        row.why_not = f"No free {row.role} slot."
        if not row.holders:
            row.why_not += self._to_open(links, [each for _, each in shown])
            row.why_not += self._by_option(node)
        return node

    @cached_property
    def _main_room(self) -> Room:
        return max(self.rooms, key=lambda room: len(room.force.option.slots))

    @cached_property
    def _candidates(self) -> list[tuple[Candidate, Room]]:
        state = self.state
        forces = (each for each in all_forces(state, state.build) if each.catalogue is self.faction)
        found = [each for force in forces for each in detachments_for(state, force)]
        # A top force without bounds would hold anything, and so is no help.
        found += (e for e in charts_for(state, self.faction) if any(s.most for s in e.slots))
        found.sort(key=lambda each: (each.is_locked, bool(each.why_not)))
        return [(each, Room(state, each.node)) for each in found if each.node.option.slots]

    def _holders(self, links: list[Option]) -> Iterator[tuple[str, str, str]]:
        fits = [
            (candidate, node)
            for candidate, room in self._candidates
            if not candidate.is_locked and (node := room.fitting(links))
        ]
        fits.sort(key=lambda each: _wants_more(*each))
        for candidate, node in fits[:MOST_HOLDERS]:
            order = f"{candidate.order}&{urlencode({'unit': node.option.path})}"
            yield candidate.name, order, candidate.why_not

    def _by_option(self, unit: Node) -> str:
        """Of an option of its own that moves it to a role with a free slot."""
        room = next((each for each in self.rooms if each.force is unit.parent), None)
        for outer, inner, role in role_changers(unit.option):
            if room and (slot := room.slots.get(role)) and slot.is_free:
                names = ", then ".join(f"“{tidy(each.entry.name)}”" for each in (outer, inner))
                return f" To use a {slot.name} slot, add it anyway and choose {names}."
        return ""

    def _to_open(self, links: list[Option], shown: list[Node]) -> str:
        """Of a detachment that is still locked, or of a slot that is still hidden."""
        present = {room.force.option for room in self.rooms}
        for candidate, room in self._candidates:
            if room.force.option not in present and room.fitting(links):
                return f" {candidate.name} would hold it. {candidate.why_not}"
        for node in shown:
            assert node.parent
            option = next(e for e in node.parent.option.slots if e.entry.id == node.primary)
            slot = self.state.consider(node.parent, option)
            if self.state.hidden(slot) and (needs := locks.to_unhide(self.state, slot)):
                return f" {locks.sentence(needs)}"
        return ""
