"""Plays a conformance spec's steps on the engine. What it checks is the tree that we export."""

import re
from decimal import Decimal

import yaml

from rosters.engine import edits
from rosters.engine.data import GameData
from rosters.engine.defaults import settle
from rosters.engine.reading import read
from rosters.engine.tree import Build
from rosters.engine.writing import write
from rosters.files import read_source
from rosters.files.export import write_ros
from rosters.files.markup import parse_xml
from rosters.source.saved import SavedRoster
from tests.corpus.spec_state import compare_state

DEFAULTS = {
    "selectionEntries": {"type": "unit"},
    "sharedSelectionEntries": {"type": "unit"},
    "catalogueLinks": {"importRootEntries": "true"},
}


def load_spec(path):
    # The base loader keeps every scalar as text: exact numbers, and `on` as a key.
    return yaml.load(path.read_text(encoding="utf-8"), Loader=yaml.CBaseLoader)


def with_defaults(value, key=""):
    if isinstance(value, list):
        return [with_defaults(each, key) for each in value]
    if not isinstance(value, dict):
        return value
    found = {name: with_defaults(each, name) for name, each in value.items()}
    if key == "characteristics":
        found["$text"] = found.pop("value", "")
    return {**DEFAULTS.get(key, {}), **found}


def game_data(spec):
    setup, name = with_defaults(spec["setup"]), spec["id"]
    catalogues = setup.get("catalogues", [])
    documents = [{"gameSystem": {"id": name, "name": name, **setup["gameSystem"]}}]
    for number, catalogue in enumerate(catalogues, 1):
        default = name if len(catalogues) == 1 else f"{name}-{number}"
        documents.append({"catalogue": {"name": default, **catalogue}})
    return GameData(documents)


class Run:
    def __init__(self, spec, variant="base"):
        self.spec, self.variant = spec, variant
        self.data = game_data(spec)
        self.build = Build(self.data)
        self.like = SavedRoster(name=spec["id"])
        self.outputs = {}
        self.settled = settle(self.build)

    def play(self):
        """Lists what differs from the spec."""
        differences = []
        for number, step in enumerate(self.spec["steps"], 1):
            if self.variant in step.get("skipEngines", ()):
                continue
            if "action" in step:
                self.act(self.varied(step))
            elif "expectedState" in step:
                saved = write(self.settled.state, self.like)
                found = compare_state(self.varied(step["expectedState"]), saved, self.settled)
                differences += (f"step {number}: {each}" for each in found)
        return differences

    def varied(self, base):
        return {**base, **base.get("engines", {}).get(self.variant, {})}

    def act(self, step):
        step = {key: self.filled(value) for key, value in step.items()}
        new = getattr(self, step["action"])(step)
        self.settled = settle(self.build, [new] if new and self.fresh else [])
        if new and "id" in step:
            outputs = {"forceId": new.id, "selectionId": new.id}
            for node in list(new.walk())[1:]:
                for name in (node.entry.id, node.option.path):
                    outputs[f"selections.{name}"] = node.id
            self.outputs[step["id"]] = outputs

    def filled(self, value):
        match = isinstance(value, str) and re.fullmatch(r"\$\{\{ steps\.([^.]+)\.(.+) }}", value)
        return self.outputs[match[1]][match[2]] if match else value

    def node(self, step, key):
        return self.build.find(step[key])

    def option(self, menu, entry_id):
        return menu.by_path.get(entry_id) or menu.named_by(entry_id)[0]

    def catalogue(self, step):
        return self.data.catalogues[step.get("catalogueId") or next(iter(self.data.catalogues))]

    def added(self, node, fresh=True):
        self.fresh = fresh
        return node

    def addForce(self, step):
        catalogue = self.catalogue(step)
        option = self.option(catalogue.forces, step["forceEntryId"])
        return self.added(edits.add(self.build, option, catalogue=catalogue))

    def addChildForce(self, step):
        parent = self.node(step, "forceId")
        catalogue = self.catalogue(step) if "catalogueId" in step else None
        option = self.option(parent.option.menu, step["forceEntryId"])
        return self.added(edits.add(parent, option, catalogue=catalogue))

    def removeForce(self, step):
        edits.remove(self.node(step, "forceId"))

    def duplicateForce(self, step):
        return self.added(edits.duplicate(self.node(step, "forceId")), fresh=False)

    def selectEntry(self, step, key="forceId"):
        parent = self.node(step, key)
        return self.added(*edits.select(parent, self.option(parent.menu, step["entryId"])))

    def selectChildEntry(self, step):
        return self.selectEntry(step, "selectionId")

    def deselectSelection(self, step):
        node = self.node(step, "selectionId")
        edits.set_amount(node, node.amount - 1)

    def setSelectionCount(self, step):
        edits.set_amount(self.node(step, "selectionId"), int(step["count"]))

    def duplicateSelection(self, step):
        return self.added(edits.duplicate(self.node(step, "selectionId")), fresh=False)

    def setCostLimit(self, step):
        self.build.limits[step["costTypeId"]] = Decimal(step["value"])

    def setCustomization(self, step):
        if "categoryEntryId" in step:
            return
        node = self.node(step, "selectionId" if "selectionId" in step else "forceId")
        node.custom_name = step.get("customName", node.custom_name)
        node.custom_notes = step.get("customNotes", node.custom_notes)

    def loadRoster(self, step):
        if "<force " in step["content"]:
            self.like = read_source(step["content"].encode()).file
        else:
            # The product refuses to import a roster with nothing in it.
            self.like = SavedRoster(name=parse_xml(step["content"])["roster"]["name"])
        self.build = read(self.data, self.like)

    def reload(self, step):
        self.loadRoster({"content": write_ros(write(self.settled.state, self.like)).decode()})
