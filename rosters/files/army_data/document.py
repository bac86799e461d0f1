"""One data file in the normal form: the shape of New Recruit's JSON, with every scalar as text.

A key in `LISTS` holds a list of objects, `alias` a list of strings, and a key in `VALUES` a string.
Any other key holds a string or a list of objects. Only the root's `id` is sure to be there, and
empty lists and blank texts are left out.
"""

import io
import re
from sys import intern
from typing import Any
from xml.etree.ElementTree import Element

from rosters.files.army_data.vocabulary import LISTS, TEXTS, VALUES
from rosters.files.limits import MAX_DEPTH, MEGABYTE, Expected, FileRefused
from rosters.files.markup import parse_elements, parse_json, tag_of
from rosters.files.unpack import ZIP_MARKS, open_zip, plain_text, printable, read_member

Node = dict[str, Any]
Document = dict[str, Any]
"""`{"gameSystem": {...}}` or `{"catalogue": {...}}`."""

ROOTS = ("gameSystem", "catalogue")
SUFFIXES = (".gst", ".cat", ".gstz", ".catz", ".json")
# Legiones Astartes, the largest Heresy file, is 4 MB.
DATA_FILE = Expected(
    noun="data file",
    advice="Download the data again.",
    choose="Army data is .gst, .cat, .gstz, .catz or .json files.",
    max_elements=1_000_000,
    max_unpacked_bytes=40 * MEGABYTE,
)
# In these two, `repeats` is a number and not a list.
_COUNTERS = ("repeats", "localConditionGroups")
# In these, `value` is a number, which BattleScribe writes as 2.0 and New Recruit as 2.
_NUMERIC = frozenset(("conditions", "constraints", "costs", *_COUNTERS))
_WHOLE = re.compile(r"(-?[0-9]+)\.0+")


class NotArmyData(FileRefused):
    """A sound file of some other kind."""


def root_of(document: Document) -> Node:
    root: Node = next(iter(document.values()))
    return root


def read_document(data: bytes, filename: str = "") -> Document:
    """The content decides the format. `filename` only names the file in a refusal."""
    try:
        return _read(data)
    except FileRefused as refusal:
        if filename:
            raise type(refusal)(f"{printable(filename)}: {refusal}") from refusal
        raise


def check_file_size(size: int) -> None:
    if size > DATA_FILE.max_unpacked_bytes:
        limit = DATA_FILE.max_unpacked_bytes // MEGABYTE
        raise FileRefused(f"The file is larger than the limit of {limit} MB.")


def is_clutter(path: str) -> bool:
    """Hidden files and folders, and what archivers and package managers leave behind."""
    return bool(re.search(r"(^|[/\\])(\.[^./\\]|(__MACOSX|node_modules)[/\\])", path))


def _read(data: bytes) -> Document:
    check_file_size(len(data))
    if data.startswith(ZIP_MARKS):
        data = _only_member(data)
    text = plain_text(data, DATA_FILE).lstrip()
    tree: object
    if re.match(r"(<\?xml[^>]*>\s*)?<(!doctype html|html)", text, re.IGNORECASE):
        raise FileRefused(f"This is a web page, not a data file. {DATA_FILE.advice}")
    if text.startswith("<"):
        root = parse_elements(text, DATA_FILE)
        tree = {tag_of(root): _as_object(root)}
    elif text.startswith(("{", "[")):
        tree = parse_json(text, DATA_FILE)
    else:
        raise FileRefused(f"The file does not begin as XML or JSON does. {DATA_FILE.advice}")

    if isinstance(tree, dict) and "roster" in tree:
        raise NotArmyData("This is a roster, not army data. Import it under Rosters.")
    kinds = [kind for kind in ROOTS if isinstance(tree, dict) and isinstance(tree.get(kind), dict)]
    if not isinstance(tree, dict) or len(kinds) != 1:
        raise NotArmyData(f"The file is neither a game system nor a catalogue. {DATA_FILE.choose}")
    node = _normal(tree[kinds[0]], kinds[0], 1)
    if not node.get("id", "").strip():
        raise FileRefused(f"The file has no id. {DATA_FILE.advice}")
    return {kinds[0]: node}


def _only_member(data: bytes) -> bytes:
    with open_zip(io.BytesIO(data), DATA_FILE) as archive:
        # Not is_dir(), which trips over an empty name.
        files = [m for m in archive.infolist() if not m.filename.endswith("/")]
        files = [m for m in files if not is_clutter(m.filename)]
        files = [m for m in files if m.filename.lower().endswith(SUFFIXES)] or files
        if len(files) != 1:
            raise FileRefused(f"The zip holds {len(files):,} files, and should hold one.")
        return read_member(archive, files[0], DATA_FILE)


def _as_object(element: Element) -> Node:
    """The element as New Recruit would write it in JSON."""
    # Attributes in a namespace, such as a schema's location, are about the file and not the game.
    found: Node = {key: value for key, value in element.items() if not key.startswith("{")}
    for child in element:
        key = tag_of(child)
        if key in TEXTS:
            found[key] = "".join(child.itertext())
            continue
        if key == "alias":
            members: list[Any] = ["".join(child.itertext())]
        elif key in LISTS or (len(child) and not child.attrib):
            members = [_as_object(member) for member in child]
        else:
            members = [_as_object(child)]
        if not isinstance(found.setdefault(key, []), list):
            raise _misshapen(key, found, "one value or a list, and not both")
        found[key] += members
    if element.text:
        found["$text"] = element.text
    return found


def _normal(node: Node, within: str, depth: int) -> Node:
    # XML spends two levels on each of these.
    if depth > MAX_DEPTH // 2:
        raise FileRefused(DATA_FILE.too_deep)
    found: Node = {}
    for key, value in node.items():
        if value is None or value == [] or key.startswith("xmlns"):
            continue
        key = _text(key)
        is_list = key in LISTS and not (key == "repeats" and within in _COUNTERS)
        if key == "alias":
            names = value if isinstance(value, list) else [value]
            if not all(isinstance(name, str | bool) for name in names):
                raise _misshapen(key, node, "a list of names")
            if names := [text for name in names if (text := _text(name)).strip()]:
                found[key] = names
        elif isinstance(value, str | bool):
            text = _text(value)
            if is_list and text.strip():
                raise _misshapen(key, node, "a list")
            if (key == "value" and within in _NUMERIC) or key == "defaultCostLimit":
                text = whole[1] if (whole := _WHOLE.fullmatch(text)) else text
            if text.strip() or not (is_list or key in TEXTS):
                found[key] = text
        elif key in VALUES and not is_list:
            raise _misshapen(key, node, "one value")
        elif members := _members(node, key, value, depth):
            found[key] = members
    return found


def _members(node: Node, key: str, value: Any, depth: int) -> list[Node]:
    members = [each for each in (value if isinstance(value, list) else [value]) if each is not None]
    if key in LISTS and not all(isinstance(member, dict) for member in members):
        raise _misshapen(key, node, "a list of objects")
    return [
        _normal(member if isinstance(member, dict) else _wrapped(member), key, depth + 1)
        for member in members
    ]


def _wrapped(value: object) -> Node:
    """A bare member of a list that the format does not have."""
    return {"items" if isinstance(value, list) else "$text": value}


def _text(value: str | bool) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not value.isprintable():
        # An XML parser changes line ends, so JSON's must change too.
        value = printable(value.replace("\r\n", "\n").replace("\r", "\n"))
    return intern(value)


def _misshapen(key: str, node: Node, wanted: str) -> FileRefused:
    name = node.get("name")
    place = f" of “{printable(name).strip()[:80]}”" if isinstance(name, str) else ""
    return FileRefused(f"The file is damaged: “{key[:80]}”{place} should be {wanted}.")
