"""Small, invented roster files. `small_rosz()` is ready to upload; the rest build variations.

A roster is built in New Recruit's JSON shape, and written as JSON, XML or a zip.
"""

import io
import json
import zipfile
from xml.etree import ElementTree

from django.core.files.uploadedfile import SimpleUploadedFile

from rulesdata.army_checks import army_rules

NAME = "Gate Watch"
POINTS = 335
_SINGULAR = {"categories": "category"}


def cost(value, name="Point(s)", type_id="pts-id"):
    return {"name": name, "typeId": type_id, "value": value}


def profile(name, kind, **characteristics):
    values = [
        {"name": key.replace("_", " "), "typeId": f"{key}-id", "$text": text}
        for key, text in characteristics.items()
    ]
    return {"name": name, "typeName": kind, "typeId": f"{kind}-id", "characteristics": values}


def selection(name, *children, kind="upgrade", number=1, points=None, rules=(), **more):
    return {
        "name": name,
        "entryId": f"link::{name}",
        "type": kind,
        "number": number,
        "costs": [] if points is None else [cost(points)],
        "rules": [{"name": rule, "description": f"What {rule} does."} for rule in rules],
        "selections": list(children),
        **more,
    }


def model(name, *children, wounds="1", type_line="Infantry", **more):
    line = profile(name, "Profile", Type=type_line, M="7", W=wounds, SAV="3+")
    return selection(name, *children, kind="model", **{"profiles": [line], **more})


def unit(name, role, points, *children, **more):
    categories = [{"name": "Other", "primary": False}, {"name": role, "primary": True}]
    children = children or [model(name)]
    return selection(name, *children, kind="unit", points=points, categories=categories, **more)


def captain(points=100):
    return unit("Captain", "High Command", points, model("Captain", wounds="3"))


def squad(troopers=9):
    gun = profile("Rivet gun", "Ranged Weapon", R="24", FP="2", RS="4", Special_Rules='Blast (3")')
    return unit(
        "Line Squad",
        "Troops - Watch Only",
        20,
        model(
            "Sergeant", selection("Maul", points=15), wounds="2", type_line="Infantry (Sergeant)"
        ),
        model(
            "Trooper",
            selection("Rivet gun", number=troopers, profiles=[gun], entryGroupId="link::guns"),
            number=troopers,
            points=10 * troopers,
        ),
        rules=["Line (2)"],
    )


def carrier():
    line = profile("Carrier", "Vehicle", Type="Vehicle (Transport)", M="12", HP="5")
    return unit("Carrier", "Transport", 110, model("Carrier", profiles=[line], rules=["Bulky (9)"]))


def roster(*units, name=NAME, total=None, limit=None, game_id=None, **more):
    """With no units given: a Captain, a Line Squad and a Carrier, for POINTS in all."""
    if not units:
        units, total = (captain(), squad(), carrier()), total or POINTS
    faction = {"catalogueId": "cat-id", "catalogueName": "  Watch", "catalogueRevision": 3}
    primary = {"name": army_rules().primary.name, "entryId": "primary-id", **faction}
    chart = {
        "name": "Chart",
        "entryId": "chart-id",
        "selections": [selection("Allegiance", selection("Loyalist"))],
        "forces": [{**primary, "selections": list(units)}],
        **faction,
    }
    return {
        "name": name,
        "gameSystemId": game_id or army_rules().game_id,
        "gameSystemName": "An invented game",
        "costs": [] if total is None else [cost(total)],
        "costLimits": [] if limit is None else [cost(limit)],
        "forces": [chart],
        **more,
    }


def as_json(document):
    return json.dumps({"roster": document}, ensure_ascii=False).encode()


def as_xml(document):
    root = _element("roster", document)
    root.set("xmlns", "http://www.battlescribe.net/schema/rosterSchema")
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


def _element(tag, fields):
    element = ElementTree.Element(tag)
    for key, value in fields.items():
        if key == "$text":
            element.text = value
        elif key in ("description", "customNotes"):
            ElementTree.SubElement(element, key).text = value
        elif isinstance(value, list):
            items = [_element(_SINGULAR.get(key, key[:-1]), item) for item in value]
            ElementTree.SubElement(element, key).extend(items)
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def small_rosz(*units, **options):
    return zipped({"roster.ros": as_xml(roster(*units, **options))})


def upload(data=None, name="gate-watch.rosz"):
    return SimpleUploadedFile(name, small_rosz() if data is None else data)
