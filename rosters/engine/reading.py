"""Matches a roster file's tree to army data. A line that has no entry there is kept as it is."""

from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from rosters.engine.data import GameData
from rosters.engine.entries import Entry, Kind
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Menu, Option
from rosters.engine.raw import as_text, plain
from rosters.engine.tree import NOTHING, Build, Node, new_id
from rosters.source.saved import SavedForce, SavedRoster, SavedSelection


def read(data: GameData, saved: SavedRoster) -> Build:
    build = Build(data)
    build.limits = {cost.type_id: plain(cost.value) for cost in saved.cost_limits}
    reader = _Reader(build)
    for force in saved.forces:
        reader.force(build, force)
    reader.resolve_doubts()
    return build


def move(build: Build, line: Node, force: Node, saved: SavedSelection) -> None:
    """Reads a force's own line afresh in another force, from `saved`. Its ids stay."""
    line.siblings.remove(line)
    reader = _Reader(build)
    reader.ids.update(each.id for each in build.walk())
    reader.selection(force, saved)
    reader.resolve_doubts()


class _Reader:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.ids = {build.id}
        self.doubts: list[tuple[Node, SavedSelection, list[Option]]] = []

    def force(self, parent: Node, saved: SavedForce) -> None:
        catalogue = self.build.data.catalogues.get(saved.catalogue_id)
        menu = parent.option.menu if parent.kind == "force" else catalogue and catalogue.forces
        options = _candidates(menu or NOTHING, saved) if catalogue else []
        node = self._line(parent, saved, options[0] if options else None, 1)
        node.catalogue = catalogue
        for selection in saved.selections:
            self.selection(node, selection)
        for force in saved.forces:
            self.force(node, force)

    def selection(self, parent: Node, saved: SavedSelection) -> None:
        if saved.number < 1:
            return
        options = _candidates(parent.menu, saved)
        amount = max(saved.number // parent.number, 1)
        node = self._line(parent, saved, options[0] if options else None, amount)
        node.unit_id = saved.unit_id
        if len(options) > 1:
            self.doubts.append((node, saved, options))
        self._children(node, saved)

    def _children(self, node: Node, saved: SavedSelection) -> None:
        if node.number > 1 and any(each.number % node.number for each in saved.selections):
            self._deal(node, saved)
            return
        for child in saved.selections:
            self.selection(node, child)

    def _deal(self, node: Node, saved: SavedSelection) -> None:
        """Three plasma guns among ten models: the line is split, so that each part is uniform."""
        assert node.parent
        count, outer = node.amount, node.parent.number
        cuts = sorted({0, count, *(each.number // outer % count for each in saved.selections)})
        for start, end in pairwise(cuts):
            part = node if start == 0 else self._line(node.parent, saved, node.option, 1)
            part.amount, part.kept = end - start, node.kept
            for child in saved.selections:
                per, extra = divmod(max(child.number // outer, 1), count)
                number = (per + (start < extra)) * part.number
                self.selection(part, _scaled(child, number))

    def _line(
        self, parent: Node, saved: SavedSelection | SavedForce, option: Option | None, amount: int
    ) -> Node:
        # Ids go into addresses and forms, and a file's may be missing, odd or repeated.
        usable = saved.id.replace("-", "").isalnum() and saved.id.isascii() and len(saved.id) < 40
        node_id = saved.id if usable and saved.id not in self.ids else new_id()
        self.ids.add(node_id)
        node = Node(option or _lost(self.build.data, saved), parent, amount, id=node_id)
        node.custom_name, node.custom_notes = saved.custom_name, saved.custom_notes
        node.kept = None if option else saved
        node.siblings.append(node)
        return node

    def resolve_doubts(self) -> None:
        """Where a line's link has gone and several lead to its entry, the one on offer is meant."""
        if not self.doubts:
            return
        state, better = Evaluation(self.build), []
        for node, saved, options in self.doubts:
            assert node.parent
            shown = (e for e in options if not state.hidden(state.consider(node.parent, e)))
            if (option := next(shown, node.option)) is not node.option:
                better.append((node, saved, option))
        for node, saved, option in better:
            node.option, node.entry, node.selections = option, option.entry, []
            self.ids -= {each.id for child in saved.selections for each in child.walk()}
            self._children(node, saved)


def _candidates(menu: Menu, saved: SavedSelection | SavedForce) -> list[Option]:
    exact = menu.by_path.get(saved.entry_id)
    if exact and exact.entry.kind != "group":
        return [exact]
    ids = saved.entry_id.split("::")
    found = menu.named_by(ids[-1])
    known = {*ids, *getattr(saved, "entry_group_id", "").split("::")}
    return sorted(found, key=lambda option: -len(known & option.ids))


def _lost(data: GameData, saved: SavedSelection | SavedForce) -> Option:
    """An entry made from the line itself, so that it still costs and counts what it did."""
    number = saved.number if isinstance(saved, SavedSelection) else 1
    kind: Kind = "selection" if isinstance(saved, SavedSelection) else "force"
    prefix, joint, entry_id = saved.entry_id.rpartition("::")
    raw = {
        "id": entry_id,
        "name": saved.name,
        "type": getattr(saved, "type", ""),
        "costs": [
            {"typeId": cost.type_id, "value": as_text(cost.value / number)} for cost in saved.costs
        ],
        "categoryLinks": [
            {"targetId": each.entry_id, "primary": str(each.primary).lower()}
            for each in (saved.categories if kind == "selection" else ())
        ],
    }
    return Option(Entry(data, kind, (raw,)), prefix + joint, lost=True)


def _scaled(saved: SavedSelection, number: int) -> SavedSelection:
    share = Decimal(number) / max(saved.number, 1)
    return replace(
        saved,
        number=number,
        costs=tuple(replace(cost, value=cost.value * share) for cost in saved.costs),
        selections=tuple(_scaled(each, round(each.number * share)) for each in saved.selections),
    )
