"""Tiny games, written inline, and a table to play them on."""

from rosters.engine import edits
from rosters.engine.data import GameData
from rosters.engine.defaults import settle
from rosters.engine.tree import Build
from rosters.engine.writing import write


def normal(value):
    """Python's numbers and booleans as the text that the engine reads."""
    if isinstance(value, dict):
        return {key: normal(each) for key, each in value.items()}
    if isinstance(value, list):
        return [normal(each) for each in value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def entry(id, *children, type="upgrade", points=None, **more):
    found = {"id": id, "name": id, "type": type, "selectionEntries": list(children), **more}
    return found if points is None else {**found, "costs": [{"typeId": "pts", "value": points}]}


def unit(id, *children, **more):
    return entry(id, *children, type="unit", **more)


def model(id, *children, **more):
    return entry(id, *children, type="model", **more)


def group(id, *children, **more):
    return {"id": id, "name": id, "selectionEntries": list(children), **more}


def link(id, target, **more):
    return {"id": id, "targetId": target, **more}


def role(category):
    return [{"targetId": category, "primary": True}]


def rule(type, value, id=None, scope="parent", **more):
    return {"id": id or type, "type": type, "value": value, "scope": scope, "shared": True, **more}


def when(type, value, child, scope, **more):
    deep = {"includeChildSelections": True}
    return {"type": type, "value": value, "childId": child, "scope": scope, **deep, **more}


def change(type, field, value="", *conditions, **more):
    return {"type": type, "field": field, "value": value, "conditions": list(conditions), **more}


def profile(id, kind="Profile", modifiers=(), **stats):
    cells = [{"name": name, "typeId": name, "$text": text} for name, text in stats.items()]
    found = {"id": id, "name": id, "typeName": kind, "characteristics": cells}
    return {**found, "modifiers": list(modifiers)}


def game(*roots, forces=None, categories=(), **catalogue):
    system = {
        "id": "game",
        "costTypes": [{"id": "pts", "name": "pts"}, {"id": "slots", "name": "Slots"}],
        "categoryEntries": [{"id": name, "name": name} for name in categories],
        "forceEntries": forces or [{"id": "army", "name": "army"}],
    }
    faction = {"id": "faction", "name": "faction", "selectionEntries": list(roots), **catalogue}
    return GameData([normal({"gameSystem": system}), normal({"catalogue": faction})])


class Table:
    def __init__(self, data, limit=None):
        self.build = Build(data)
        if limit is not None:
            self.build.limits["pts"] = limit
        faction = data.catalogues["faction"]
        self.force = edits.add(self.build, faction.forces.options[0], catalogue=faction)
        self.settle(self.force)

    def settle(self, *new):
        self.settled = settle(self.build, new)
        self.state = self.settled.state
        self.saved = write(self.state)

    def add(self, entry_id, parent=None, amount=1):
        parent = parent or self.force
        options = parent.menu.named_by(entry_id) or parent.option.menu.named_by(entry_id)
        node = edits.add(parent, options[0], amount)
        self.settle(node)
        return node

    def remove(self, node):
        edits.remove(node)
        self.settle()

    def line(self, node):
        tops = (top for force in self.saved.all_forces() for top in force.selections)
        return next(each for top in tops for each in top.walk() if each.id == node.id)

    def stats(self, node):
        return {each.name: each.text for each in self.line(node).profiles[0].characteristics}

    @property
    def points(self):
        return self.state.totals().get("pts", 0)

    @property
    def findings(self):
        return [(each.kind, each.text or each.subject.entry.id) for each in self.settled.findings]


def held(node):
    return {each.entry.id: each.amount for each in node.selections}
