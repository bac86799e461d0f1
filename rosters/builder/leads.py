"""What a condition counts, in the words under which a player finds it."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from rosters.engine.data import GameData
from rosters.engine.raw import Raw, each
from rosters.source.resolve import tidy


@dataclass
class _Index:
    groups: dict[str, set[str]] = field(default_factory=dict)
    """By entry: the names of the groups that offer it."""
    bearers: dict[str, dict[str, Raw]] = field(default_factory=dict)
    """By category: the entries that have it, by name."""
    roles: set[str] = field(default_factory=set)


_indexes = WeakKeyDictionary[GameData, _Index]()


def lead(data: GameData, counted_id: str) -> str:
    """Such as “Duellist” (under “Prime Benefits”). Empty for what the data does not define."""
    name, entry = tidy(data.name_of(counted_id)), data.find(counted_id)
    if entry is None or not name:
        return f"“{name}”" if name else ""
    index, entry_id, kind = _index(data), entry.id, entry.type
    if entry.kind == "category":
        # Data counts an option through a category of its own, which no player ever sees.
        bearers = list(index.bearers.get(entry_id, {}).values())
        if len(bearers) != 1 or entry_id in index.roles:
            return f"“{name}”"
        only = bearers[0]
        name, entry_id, kind = tidy(only["name"]), only.get("id", ""), only.get("type", "")
    groups = index.groups.get(entry_id, set()) - {name, ""}
    if kind == "upgrade" and len(groups) == 1:
        return f"“{name}” (under “{min(groups)}”)"
    return f"“{name}”"


def _index(data: GameData) -> _Index:
    if data not in _indexes:
        index = _Index()
        for raw, kind in data.definitions():
            if kind == "group":
                name = tidy(raw.get("name", "")).rstrip(":")
                for child in (*each(raw, "selectionEntries"), *each(raw, "entryLinks")):
                    key = child.get("targetId") or child.get("id", "")
                    index.groups.setdefault(key, set()).add(name)
            elif kind in ("selection", None) and raw.get("name"):
                for link in each(raw, "categoryLinks"):
                    index.bearers.setdefault(link.get("targetId", ""), {})[raw["name"]] = raw
                    if link.get("primary") == "true":
                        index.roles.add(link.get("targetId", ""))
        _indexes[data] = index
    return _indexes[data]
