"""A roster as the engine holds it: a tree of choices, with nothing worked out."""

import secrets
from collections.abc import Iterator

from rosters.engine.clauses import Modifier
from rosters.engine.data import Catalogue, GameData
from rosters.engine.options import Menu, Option
from rosters.engine.raw import Number
from rosters.source.saved import SavedForce, SavedSelection

Applied = tuple[Modifier, int]
"""A modifier whose conditions hold, and how many times it applies."""

NOTHING = Menu(())


class Node:
    """The roster, a force or a selection; or, with an amount of 0, one that is only considered."""

    __slots__ = (
        "amount", "catalogue", "categories", "costs", "custom_name", "custom_notes", "entry",
        "force", "forces", "id", "ids", "kept", "kind", "option", "parent", "primary", "received",
        "selections", "unit_id",
    )  # fmt: skip

    def __init__(
        self,
        option: Option,
        parent: "Node | None",
        amount: int = 0,
        catalogue: Catalogue | None = None,
        id: str = "",
    ) -> None:
        self.option = option
        self.entry = option.entry
        self.kind = option.entry.kind
        self.parent = parent
        self.force: Node | None = self if self.kind == "force" else parent and parent.force
        """Itself, or the nearest one above. So `reading.move` makes a moved line afresh."""
        self.amount = amount
        """For each one of its parent."""
        self.catalogue: Catalogue | None = catalogue or (parent.catalogue if parent else None)
        self.id = id
        self.unit_id = self.custom_name = self.custom_notes = ""
        self.selections: list[Node] = []
        self.forces: list[Node] = []
        self.kept: SavedSelection | SavedForce | None = None
        """The saved line, where the data has no entry for it."""
        self.reset()

    def __repr__(self) -> str:
        return f"<{self.amount} × {self.entry.name}>"

    def reset(self) -> None:
        """Back to the entry's own values. An Evaluation then settles these."""
        entry = self.entry
        self.categories = entry.categories
        self.primary = entry.primary
        self.costs: dict[str, Number] = entry.costs
        self.received: list[Applied] = []
        self.ids = self.option.base_ids
        if self.kind == "force" and self.catalogue:
            self.ids |= {self.catalogue.id}

    @property
    def number(self) -> int:
        """The total, through its parents."""
        return self.amount * (self.parent.number if self.parent else 1)

    @property
    def menu(self) -> Menu:
        """The selections on offer under it. A force's child forces are `option.menu`."""
        if self.kind == "force":
            return self.catalogue.menu if self.catalogue else NOTHING
        return self.option.menu

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.forces[::-1]
            waiting += node.selections[::-1]

    def above(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    @property
    def top(self) -> "Node":
        """The force's own selection that this is, or is part of."""
        node = self
        while node.parent and node.parent.kind == "selection":
            node = node.parent
        return node

    @property
    def siblings(self) -> list["Node"]:
        """The parent's list that holds it."""
        assert self.parent
        return self.parent.forces if self.kind == "force" else self.parent.selections


class Build(Node):
    """The root."""

    __slots__ = ("data", "limits")

    def __init__(self, data: GameData) -> None:
        super().__init__(data.root, None, 1, id="roster")
        self.data = data
        self.limits: dict[str, Number] = {}
        """The player's, by cost type. A negative one lifts the data's default."""

    def find(self, node_id: str) -> Node | None:
        return next((node for node in self.walk() if node.id == node_id), None)


def new_id() -> str:
    return secrets.token_hex(6)
