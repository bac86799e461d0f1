"""Profiles and rules as one selection or force has them, after modifiers."""

from collections.abc import Iterable

from rosters.engine.changes import changed_text
from rosters.engine.entries import Entry
from rosters.engine.evaluation import Evaluation
from rosters.engine.raw import each
from rosters.engine.tree import Applied, Node
from rosters.source.saved import Characteristic, SavedProfile, SavedRule

Infos = tuple[tuple[SavedProfile, ...], tuple[SavedRule, ...]]
_MOST_VARIANTS = 64


def infos_of(state: Evaluation, node: Node, entries: Iterable[Entry]) -> Infos:
    """Hidden ones are left out."""
    profiles: list[SavedProfile] = []
    rules: list[SavedRule] = []
    waiting = list(entries)
    for entry in waiting:
        if state.own_hidden(node, entry):
            continue
        if entry.kind == "infos":
            waiting += (inner for inner in entry.infos if inner not in waiting)
        elif isinstance(shown := _shown(state, node, entry), SavedProfile):
            profiles.append(shown)
        else:
            rules.append(shown)
    return tuple(profiles), tuple(rules)


def _shown(state: Evaluation, node: Node, entry: Entry) -> SavedProfile | SavedRule:
    fields: Iterable[str] = entry.modifiers
    if node.received:
        fields = dict.fromkeys((*fields, *(modifier.field for modifier, _ in node.received)))
    changes = {field: applied for field in fields if (applied := state.applied(node, field, entry))}
    # The same few variants recur all through an army, and from one edit to the next.
    key = tuple(applied for field in changes.values() for applied in field)
    shown: SavedProfile | SavedRule | None = entry.shown.get(key)
    if shown is None:
        shown = _write(entry, changes)
        if len(entry.shown) < _MOST_VARIANTS:
            entry.shown[key] = shown
    return shown


def _write(entry: Entry, changes: dict[str, list[Applied]]) -> SavedProfile | SavedRule:
    def text(field: str, base: str) -> str:
        return changed_text(base, changes.get(field, ()))

    target = entry.target
    name = annotated(text("name", entry.name), text("annotation", ""))
    place = source_of(text("page", target.get("page", "")), target.get("publicationId", ""))
    if entry.kind == "rule":
        description = text("description", target.get("description", ""))
        return SavedRule(name, description, entry.id, extra=place)
    characteristics = tuple(
        Characteristic(
            raw.get("name", ""),
            text(raw.get("typeId", ""), raw.get("$text") or raw.get("value", "")),
            raw.get("typeId", ""),
        )
        for raw in each(target, "characteristics")
    )
    return SavedProfile(
        name, entry.type_name, characteristics, (), entry.id, target.get("typeId", ""), extra=place
    )


def annotated(name: str, annotation: str) -> str:
    return f"{name} ({annotation})" if annotation else name


def source_of(page: str, publication: str) -> dict[str, str]:
    """Where it is printed, as a roster file's attributes."""
    found = {"publicationId": publication, "page": page}
    return {key: value for key, value in found.items() if value}
