"""What a set of army data refers to but lacks, and what it uses that the engine does not know."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rosters.files.army_data import Document, root_of
from rosters.files.army_data.vocabulary import LISTS, VALUES

Kind = Literal["dangling", "missing", "unknown"]
Node = dict[str, Any]

MOST_EXAMPLES = 5
MOST_UNKNOWN = 50

_LINKS = {
    "catalogueLinks": "Links to catalogues",
    "categoryLinks": "Links to categories",
    "entryLinks": "Links to units and options",
    "forceEntryLinks": "Links to detachments",
    "infoLinks": "Links to rules and profiles",
}
_QUERIES = ("conditions", "constraints", "localConditionGroups", "repeats")
_KEYS = (LISTS | VALUES | {"alias"}) - {"associations"}
_ENTRY_TYPES = {"unit", "model", "upgrade"}
_COMPARISONS = {"atLeast", "atMost", "greaterThan", "lessThan", "equalTo", "notEqualTo"}
_TYPES = {
    "conditionGroups": {"and", "or", "count"},
    "conditions": _COMPARISONS | {"instanceOf", "notInstanceOf", "before"},
    "constraints": {"min", "max"},
    "entryLinks": {"selectionEntry", "selectionEntryGroup"},
    "infoLinks": {"profile", "rule", "infoGroup"},
    "localConditionGroups": _COMPARISONS,
    "modifierGroups": {"and"},
    "modifiers": {
        "set", "increment", "decrement", "multiply", "divide", "ceil", "floor",
        "append", "prepend", "replace", "add", "remove", "set-primary", "unset-primary",
    },
    "selectionEntries": _ENTRY_TYPES,
    "sharedSelectionEntries": _ENTRY_TYPES,
}  # fmt: skip
_SCOPES = _ENTRY_TYPES | {
    "self", "parent", "ancestor", "force", "roster",
    "primary-category", "primary-catalogue", "model-or-unit", "root-entry",
}  # fmt: skip
_QUERY_WORDS = {
    "scope": _SCOPES | {f"{scope}-self" for scope in _SCOPES},
    "field": {"selections", "forces"},
    "childId": _ENTRY_TYPES | {"any", "roster"},
}
_MODIFIER_WORDS = {
    "scope": _QUERY_WORDS["scope"],
    "field": {
        "name", "hidden", "category", "page", "description", "annotation", "readme",
        "defaultAmount", "defaultSelectionEntryId", "error", "warning", "info",
    },
}  # fmt: skip
# Editors make ids of hexadecimal groups, which tells a lost id from a new word.
_ID = re.compile(r"(sys-)?[0-9a-f]{1,12}(-[0-9a-f]{1,12})+(-min|-max)*|.*\d.*", re.IGNORECASE)


@dataclass(frozen=True)
class Finding:
    kind: Kind
    """A link with no target, another use of an id that is not there, or an unknown construct."""
    what: str
    count: int
    examples: list[str]
    """Some of the places, each as "file: entry"."""


def audit(documents: Sequence[Document]) -> list[Finding]:
    ids = {node["id"] for each in documents for _, node, _ in _nodes(each) if "id" in node}
    places: dict[tuple[Kind, str], list[tuple[str, str]]] = defaultdict(list)
    for document in documents:
        file = root_of(document).get("name", "")
        for within, node, name in _nodes(document):
            for fault in _faults(within, node, ids):
                places[fault].append((file, name))
    findings = [
        Finding(kind, what, len(found), _examples(found)) for (kind, what), found in places.items()
    ]
    findings.sort(key=lambda finding: (finding.kind, -finding.count, finding.what))
    listed = sum(finding.kind != "unknown" for finding in findings) + MOST_UNKNOWN
    if rest := sum(finding.count for finding in findings[listed:]):
        findings[listed:] = [Finding("unknown", "Others", rest, [])]
    return findings


def _nodes(document: Document) -> Iterator[tuple[str, Node, str]]:
    """Each node, with the key of its list and the nearest name at or above it."""
    waiting = [("", root_of(document), "")]
    while waiting:
        within, node, name = waiting.pop()
        name = node.get("name") or name
        yield within, node, name
        for key, value in node.items():
            if key in LISTS and key in _KEYS and isinstance(value, list):
                waiting.extend((key, member, name) for member in value)


def _faults(within: str, node: Node, ids: set[str]) -> Iterator[tuple[Kind, str]]:
    for key in node.keys() - _KEYS:
        sort = "Element" if isinstance(node[key], list) else "Attribute"
        yield "unknown", f"{sort} “{key[:60]}”"
    if within in _LINKS and node.get("targetId") not in ids:
        yield "dangling", _LINKS[within]
    if within in _TYPES and "type" in node and node["type"] not in _TYPES[within]:
        yield "unknown", f"Type “{node['type'][:60]}” in {within}"
    if within == "modifiers" or within in _QUERIES:
        for key, words in (_MODIFIER_WORDS if within == "modifiers" else _QUERY_WORDS).items():
            value = node.get(key, "").removeprefix("limit::")
            if not value or value in words or value in ids:
                continue
            if key == "childId" or _ID.fullmatch(value[:100]):
                yield "missing", f"The {key} of {within}"
            else:
                yield "unknown", f"{key.capitalize()} “{value[:60]}” in {within}"


def _examples(places: list[tuple[str, str]]) -> list[str]:
    named = {f"{file.strip()[:80]}: {name.strip()[:80]}" for file, name in places}
    return sorted(named)[:MOST_EXAMPLES]
