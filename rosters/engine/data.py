"""One game's files, indexed by id. Nothing is compiled or expanded until it is asked for."""

from collections.abc import Iterable
from functools import cached_property

from rosters.engine.entries import Entry, Kind
from rosters.engine.options import Menu, Option, entries_in, forces_in
from rosters.engine.raw import Raw, each, flag
from rosters.source.saved import USUAL_POINTS_TYPE, is_points

_KINDS: dict[str, Kind] = {
    "categoryEntries": "category",
    "forceEntries": "force",
    "sharedForceEntries": "force",
    "sharedSelectionEntries": "selection",
    "selectionEntries": "selection",
    "sharedSelectionEntryGroups": "group",
    "selectionEntryGroups": "group",
    "sharedProfiles": "profile",
    "profiles": "profile",
    "sharedRules": "rule",
    "rules": "rule",
    "sharedInfoGroups": "infos",
    "infoGroups": "infos",
}
_LINKS = ("entryLinks", "forceEntryLinks")
_MOST_LINKS = 8


class GameData:
    def __init__(self, documents: Iterable[Raw]) -> None:
        documents = list(documents)
        systems = [each["gameSystem"] for each in documents if "gameSystem" in each]
        if len(systems) != 1:
            raise ValueError(f"Army data needs one game system, and this has {len(systems)}.")
        self.system: Raw = systems[0]
        self.id: str = self.system.get("id", "")
        self.name: str = self.system.get("name", "").strip()
        files = [each["catalogue"] for each in documents if "catalogue" in each]
        self.catalogues = {raw.get("id", ""): Catalogue(self, raw) for raw in files}
        self._targets: dict[str, tuple[Raw, Kind | None]] = {}
        self._entries: dict[int, Entry | None] = {}
        self.cost_types: dict[str, Raw] = {}
        self.publications: dict[str, str] = {}
        self.profile_types: dict[str, str] = {}
        for raw in (self.system, *files):
            self._index(raw)
            for cost_type in each(raw, "costTypes"):
                if cost_type.get("id"):
                    self.cost_types.setdefault(cost_type["id"], cost_type)
            self.publications.update(_names(raw, "publications"))
            self.profile_types.update(_names(raw, "profileTypes"))

    def _index(self, raw: Raw) -> None:
        for key, children in raw.items():
            if key in _KINDS or key in _LINKS:
                for child in children:
                    if child.get("id"):
                        self._targets.setdefault(child["id"], (child, _KINDS.get(key)))
                    self._index(child)

    @cached_property
    def factions(self) -> tuple["Catalogue", ...]:
        """In the data's own order, which it sets with spaces before the names."""
        playable = (each for each in self.catalogues.values() if not flag(each.raw, "library"))
        return tuple(sorted(playable, key=lambda each: each.raw.get("name", "")))

    @cached_property
    def points_type(self) -> str:
        """The id of the cost type that counts as points."""
        named = (key for key, raw in self.cost_types.items() if is_points(raw.get("name", "")))
        return next(named, next(iter(self.cost_types), USUAL_POINTS_TYPE))

    @cached_property
    def root(self) -> Option:
        return Option(Entry(self, "roster", ({"id": "roster", "name": self.name},)))

    @cached_property
    def ruled_categories(self) -> dict[str, Option]:
        """Categories with constraints of their own, which hold in forces with no slot for them."""
        return {
            category_id: Option(self.entry(raw, kind))
            for category_id, (raw, kind) in self._targets.items()
            if kind == "category" and raw.get("constraints")
        }

    def entry(self, raw: Raw, kind: Kind) -> Entry:
        if (entry := self._entries.get(id(raw))) is None:
            entry = self._entries[id(raw)] = Entry(self, kind, (raw,))
        return entry

    def linked(self, link: Raw) -> Entry | None:
        """None for a link that dangles."""
        if id(link) not in self._entries:
            self._entries[id(link)] = self._follow(link)
        return self._entries[id(link)]

    def _follow(self, link: Raw) -> Entry | None:
        layers = [link]
        while len(layers) <= _MOST_LINKS and (
            found := self._targets.get(layers[0].get("targetId", ""))
        ):
            layers.insert(0, found[0])
            if found[1]:
                return Entry(self, found[1], tuple(layers))
        return None

    def find(self, entry_id: str) -> Entry | None:
        raw, kind = self._targets.get(entry_id, (None, None))
        if raw is None:
            return None
        return self.entry(raw, kind) if kind else self.linked(raw)

    def definitions(self) -> Iterable[tuple[Raw, Kind | None]]:
        """Every entry with its kind, and every link with None."""
        return self._targets.values()

    def name_of(self, any_id: str) -> str:
        """Of whatever a query can name: an entry, a category, a catalogue or a cost type."""
        if any_id in self.catalogues:
            return self.catalogues[any_id].name
        if any_id in self.cost_types:
            return str(self.cost_types[any_id].get("name", "")).strip()
        entry = self.find(any_id)
        return entry.name.strip() if entry else ""


class Catalogue:
    def __init__(self, data: GameData, raw: Raw) -> None:
        self.data = data
        self.raw = raw
        self.id: str = raw.get("id", "")
        self.name: str = raw.get("name", "").strip()

    def __repr__(self) -> str:
        return f"<catalogue {self.name}>"

    def _linked(self, *, roots: bool) -> list[Raw]:
        """Its own file and those that it links to, or only those that it takes root entries of."""
        found = {self.id: self.raw}
        waiting = [self.raw]
        for raw in waiting:
            for link in each(raw, "catalogueLinks"):
                other = self.data.catalogues.get(link.get("targetId", ""))
                wanted = flag(link, "importRootEntries") or not roots
                if other and wanted and other.id not in found:
                    found[other.id] = other.raw
                    waiting.append(other.raw)
        return waiting

    @cached_property
    def menu(self) -> Menu:
        """The root entries that a force of this catalogue offers."""
        own = (self.data.system, self.raw)
        entries = [entry for raw in own for entry in entries_in(self.data, raw)]
        for raw in self._linked(roots=True)[1:]:
            entries += (
                entry
                for entry in entries_in(self.data, raw)
                if entry.layers[-1].get("import") != "false"
            )
        return Menu(map(Option, entries))

    @cached_property
    def forces(self) -> Menu:
        """The top-level forces that it can be taken in."""
        files = (self.data.system, *self._linked(roots=True))
        return Menu(Option(entry) for raw in files for entry in forces_in(self.data, raw))

    @cached_property
    def infos(self) -> tuple[Entry, ...]:
        """The rules at the root of the files, which every force has."""
        return Entry(self.data, "infos", (self.data.system, *self._linked(roots=True))).infos


def _names(raw: Raw, key: str) -> dict[str, str]:
    return {item.get("id", ""): item.get("name", "") for item in each(raw, key)}
