"""A selection tree as New Recruit writes it: one shape, spelt as JSON or as XML."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from rosters.files.unpack import printable
from rosters.source.saved import (
    Category,
    Characteristic,
    Cost,
    Node,
    SavedForce,
    SavedProfile,
    SavedRoster,
    SavedRule,
    SavedSelection,
)

Object = dict[str, Any]

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_TEXT_ELEMENTS = ("description", "customNotes")
# A JSON file may have brought keys that no XML attribute can be called.
_ATTRIBUTE = re.compile(r"(?!xml)[A-Za-z_][\w.-]*", re.ASCII | re.IGNORECASE)


def write_ros(saved: SavedRoster) -> bytes:
    root = Element("roster")
    _fill(root, _roster(saved))
    # A parser would turn a bare carriage return into a line feed.
    text = tostring(root, encoding="unicode").replace("\r", "&#13;")
    return printable(_DECLARATION + text).encode()


def write_rosz(saved: SavedRoster) -> bytes:
    buffer = io.BytesIO()
    # ZipInfo's fixed date makes the same roster give the same bytes.
    member = zipfile.ZipInfo(f"{file_stem(saved.name)}.ros")
    member.external_attr = 0o644 << 16
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, write_ros(saved), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_json(saved: SavedRoster) -> bytes:
    document = {"roster": _roster(saved)}
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=_json_number)
    return printable(text).encode()


def file_stem(name: str) -> str:
    """A roster's name without what some disk forbids in a file's."""
    words = re.sub(r'[\\/:*?"<>|]', " ", printable(name)).split()
    return " ".join(words)[:60].strip(". ") or "Roster"


def _json_number(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def _fill(element: Element, item: Object) -> None:
    for key, value in item.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for each in value:
                _fill(SubElement(holder, re.sub("ies$", "y", key).removesuffix("s")), each)
        elif key == "$text":
            element.text = value
        elif key in _TEXT_ELEMENTS:
            SubElement(element, key).text = value
        elif isinstance(value, Decimal):
            element.set(key, f"{value.normalize():f}")
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))


def _given(**values: object) -> Object:
    """The apps leave out an empty list or optional attribute."""
    return {key: value for key, value in values.items() if value not in ("", [])}


def _with_extra(attributes: Object, extra: dict[str, str], children: Object) -> Object:
    known = attributes.keys() | children.keys()
    rest = {key: each for key, each in extra.items() if _ATTRIBUTE.fullmatch(key)}
    return attributes | {key: each for key, each in rest.items() if key not in known} | children


def _revision(text: str) -> int | str:
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,8}", text) else text


def _roster(saved: SavedRoster) -> Object:
    attributes = {
        "id": saved.id,
        "name": saved.name,
        "battleScribeVersion": Decimal("2.03"),
        "generatedBy": "Hive War",
        "gameSystemId": saved.game_id,
        "gameSystemName": saved.game_name,
        "gameSystemRevision": _revision(saved.game_revision or "0"),
        "xmlns": NAMESPACE,
    }
    children = _given(
        customNotes=saved.custom_notes,
        costs=_costs(saved.costs),
        costLimits=_costs(saved.cost_limits),
        forces=[*map(_force, saved.forces)],
    )
    return _with_extra(attributes, saved.extra, children)


def _force(force: SavedForce) -> Object:
    attributes = _identity(force) | {
        "catalogueId": force.catalogue_id,
        "catalogueRevision": _revision(force.catalogue_revision or "0"),
        "catalogueName": force.catalogue_name,
    }
    children = _contents(force) | _given(
        publications=[{"id": key, "name": name} for key, name in force.publications],
        categories=[*map(_category, force.categories)],
        forces=[*map(_force, force.forces)],
    )
    return _with_extra(attributes, force.extra, children)


def _selection(selection: SavedSelection) -> Object:
    attributes = _identity(selection) | _given(
        entryGroupId=selection.entry_group_id, number=selection.number, type=selection.type
    )
    children = _contents(selection) | _given(categories=[*map(_category, selection.categories)])
    return _with_extra(attributes, selection.extra, children)


def _identity(node: Node) -> Object:
    named = {"id": node.id, "name": node.name, "entryId": node.entry_id}
    return named | _given(customName=node.custom_name)


def _contents(node: Node) -> Object:
    return _given(
        customNotes=node.custom_notes,
        rules=[*map(_rule, node.rules)],
        profiles=[*map(_profile, node.profiles)],
        selections=[*map(_selection, node.selections)],
        costs=_costs(node.costs),
    )


def _costs(costs: Iterable[Cost]) -> list[Object]:
    return [{"name": cost.name, "typeId": cost.type_id, "value": cost.value} for cost in costs]


def _category(category: Category) -> Object:
    attributes = {
        "id": category.id,
        "entryId": category.entry_id,
        "name": category.name,
        "primary": category.primary,
    }
    children = _given(
        rules=[*map(_rule, category.rules)], profiles=[*map(_profile, category.profiles)]
    )
    return _with_extra(attributes, category.extra, children)


def _rule(rule: SavedRule) -> Object:
    attributes = {"id": rule.id, "name": rule.name, "hidden": rule.hidden}
    return _with_extra(attributes, rule.extra, _given(description=rule.description))


def _profile(profile: SavedProfile) -> Object:
    attributes = {
        "id": profile.id,
        "name": profile.name,
        "hidden": profile.hidden,
        "typeId": profile.type_id,
        "typeName": profile.type_name,
    }
    children = _given(
        characteristics=[*map(_characteristic, profile.characteristics)],
        attributes=[*map(_characteristic, profile.attributes)],
    )
    return _with_extra(attributes, profile.extra, children)


def _characteristic(each: Characteristic) -> Object:
    return {"name": each.name, "typeId": each.type_id} | _given(**{"$text": each.text})
