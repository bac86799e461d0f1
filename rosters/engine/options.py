"""An option is an entry in one place: under a force or another option, and inside its groups."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from rosters.engine.entries import Entry
from rosters.engine.raw import Raw, each

if TYPE_CHECKING:
    from rosters.engine.data import GameData

MAX_DEPTH = 24
"""Real data nests 10 deep. Links that loop would nest for ever."""


class Option:
    def __init__(
        self, entry: Entry, prefix: str = "", above: "Option | None" = None, *, lost: bool = False
    ) -> None:
        self.entry = entry
        self.prefix = prefix
        self.path = prefix + "::".join((*entry.link_ids, entry.id))
        """The `entryId` of roster files."""
        self.depth: int = above.depth + 1 if above else 0
        inside = above is not None and above.entry.kind == "group"
        self.groups: tuple[Option, ...] = (*above.groups, above) if above and inside else ()
        """Outermost first."""
        self.lost = lost
        """Made from a saved line that the data has no entry for."""

    def __repr__(self) -> str:
        return f"<option {self.entry.name}>"

    @cached_property
    def key(self) -> str:
        """What a constraint counts when it is not shared: this entry through these links alone."""
        return f"@{self.path}"

    @cached_property
    def ids(self) -> frozenset[str]:
        """All that a query can find a selection of this option by, but for its categories."""
        ids = {"any", self.entry.type}
        for option in (*self.groups, self):
            ids.update((option.key, option.entry.id, *option.entry.link_ids))
        return frozenset(ids)

    @cached_property
    def base_ids(self) -> frozenset[str]:
        return self.ids.union(self.entry.categories)

    @cached_property
    def menu(self) -> "Menu":
        if self.depth >= MAX_DEPTH:
            return Menu(())
        entry, options = self.entry, []
        for index, layer in enumerate(entry.layers):
            # A link's id prefixes what is reached through its target, not its own children.
            links = entry.link_ids[: len(entry.link_ids) - index]
            prefix = self.prefix + "".join(f"{link}::" for link in links)
            inner = forces_in if entry.kind == "force" else entries_in
            for child in inner(entry.data, layer):
                if child.kind != "group" or not self._inside(child):
                    options.append(Option(child, "" if inner is forces_in else prefix, self))
        return Menu(options)

    @cached_property
    def slots(self) -> tuple["Option", ...]:
        """A force's categories, in its own order."""
        return tuple(map(Option, self.entry.category_links))

    @cached_property
    def slot_ids(self) -> frozenset[str]:
        return frozenset(slot.entry.id for slot in self.slots)

    def _inside(self, group: Entry) -> bool:
        return any(option.entry.target is group.target for option in (*self.groups, self))

    @cached_property
    def counted(self) -> bool:
        """Whether several make one line with a count, as none can have gear of its own."""
        return all(
            each.entry.hidden or (each.entry.collective and each.counted)
            for each in self.menu.choices
        )


class Menu:
    """The options under one parent. Under a force entry, they are its child forces."""

    def __init__(self, options: Iterable[Option]) -> None:
        self.options = tuple(options)

    def walk(self) -> Iterator[Option]:
        """Through groups, each after its members."""
        for option in self.options:
            if option.entry.kind == "group":
                yield from option.menu.walk()
            yield option

    @cached_property
    def choices(self) -> tuple[Option, ...]:
        return tuple(option for option in self.walk() if option.entry.kind != "group")

    @cached_property
    def by_path(self) -> dict[str, Option]:
        """Groups too."""
        return {option.path: option for option in reversed(list(self.walk()))}

    @cached_property
    def required(self) -> tuple[Option, ...]:
        return tuple(option for option in self.walk() if option.entry.minimums)

    def named_by(self, entry_id: str) -> list[Option]:
        """The choices with this entry or link id, those that need no link first."""
        return self._by_id.get(entry_id, []) if entry_id else []

    @cached_property
    def _by_id(self) -> dict[str, list[Option]]:
        found: dict[str, list[Option]] = {}
        for option in sorted(self.choices, key=lambda option: bool(option.entry.link_ids)):
            for known_as in (option.entry.id, *option.entry.link_ids):
                found.setdefault(known_as, []).append(option)
        return found


def entries_in(data: "GameData", raw: Raw) -> Iterator[Entry]:
    yield from (data.entry(child, "selection") for child in each(raw, "selectionEntries"))
    yield from (data.entry(child, "group") for child in each(raw, "selectionEntryGroups"))
    linked = map(data.linked, each(raw, "entryLinks"))
    yield from (entry for entry in linked if entry and entry.kind in ("selection", "group"))


def forces_in(data: "GameData", raw: Raw) -> Iterator[Entry]:
    yield from (data.entry(child, "force") for child in each(raw, "forceEntries"))
    linked = map(data.linked, each(raw, "forceEntryLinks"))
    yield from (entry for entry in linked if entry and entry.kind == "force")
