"""Which control an option gets, and what an order does, on data small enough to read."""

from rosters.builder.unit.changes import carry_out
from rosters.builder.unit.controls import controls_of
from rosters.builder.unit.drawing import Drawing
from rosters.builder.unit.orders import Order, key_of
from rosters.engine import edits
from rosters.engine.data import GameData
from rosters.engine.defaults import settle
from rosters.engine.tree import Build
from tests.builder.menders import menders


def entry(name, *children, least=None, most=None, scope="parent", kind="upgrade", **more):
    rule = {"field": "selections", "scope": scope, "shared": "true"}
    rule["includeChildSelections"] = str(scope != "parent").lower()
    return {
        "id": name,
        "name": name,
        "type": kind,
        "constraints": [
            {"id": f"{name}-{side}", "type": side, "value": str(value), **rule}
            for side, value in (("min", least), ("max", most))
            if value is not None
        ],
        "selectionEntries": [each for each in children if each["type"] != "group"],
        "selectionEntryGroups": [each for each in children if each["type"] == "group"],
        **more,
    }


def group(name, *children, **more):
    return entry(name, *children, kind="group", **more)


def when_taken(name, **fields):
    taken = {"type": "atLeast", "value": "1", "scope": "parent", "childId": name}
    return [
        {"type": "set", "field": field, "value": value, "conditions": [taken]}
        for field, value in fields.items()
    ]


class Squad:
    def __init__(self, *options, **more):
        system = {"id": "game", "forceEntries": [{"id": "force", "name": "Force"}], **more}
        book = {"id": "book", "selectionEntries": [entry("Squad", *options, kind="unit")]}
        data = GameData([{"gameSystem": system}, {"catalogue": book}])
        self.build, faction = Build(data), data.factions[0]
        force = edits.add(self.build, faction.forces.options[0], catalogue=faction)
        self.line = edits.add(force, force.menu.options[0])
        self.settled = settle(self.build, [self.line])

    @property
    def controls(self):
        return controls_of(self.settled.state, self.line, self.settled.findings)

    def kinds(self):
        return [(each.name, each.kind) for each in self.controls.walk()][1:]

    def held(self):
        return sorted((each.entry.name, each.number) for each in self.line.walk())

    def order(self, verb, name, was=0, amount=0):
        node = next(each for each in self.controls.walk() if each.name == name).node
        order = Order(verb, node.parent.id, key_of(node.option.path), was, amount)
        outcome = carry_out(self.settled.state, self.line, order)
        self.settled = settle(self.build, outcome.new)
        return outcome.words


def test_constraints_decide_the_control_and_the_data_its_place():
    squad = Squad(
        group("Blade", entry("Axe"), group("Swords", entry("Sabre"), flatten="true"), most=1),
        entry("Shells", most=3),
        entry("Banner", most=1),
        entry("Knife", least=1, most=1, sortIndex="1"),
        group("Secrets", entry("Relic", hidden="true")),
    )
    assert squad.kinds() == [
        ("Knife", "fixed"),
        ("Banner", "tick"),
        ("Shells", "count"),
        ("Blade", "one"),
        ("Axe", "choice"),
        ("Sabre", "choice"),
    ]
    squad.order("choose", "Axe")
    assert squad.order("choose", "Sabre") == "took Sabre in place of Axe"
    assert squad.order("clear", "Blade") == "removed Sabre"


def test_an_option_that_closes_a_group_replaces_its_gear_until_it_is_dropped():
    closing = when_taken("Claws", **{"Hand-min": "0", "Hand-max": "0"})
    hand = group("Hand", entry("Sword"), entry("Axe"), least=1, most=1, modifiers=closing)
    squad = Squad({**hand, "defaultSelectionEntryId": "Sword"}, entry("Claws", most=1))
    assert squad.order("take", "Claws", 0, 1) == "took Claws, giving up Sword"
    assert not squad.settled.findings
    assert squad.order("take", "Claws", 1, 0) == "removed Claws, and took Sword"
    assert squad.held() == [("Squad", 1), ("Sword", 1)]


def test_a_scarce_option_splits_every_level_above_it():
    gunner = entry("Gunner", entry("Scope", most=1, scope="Squad"), least=2, most=2, kind="model")
    squad = Squad(entry("Crew", gunner, least=3, most=4))
    squad.order("take", "Scope", 0, 1)
    assert squad.held() == [
        *[("Crew", 1), ("Crew", 2), ("Gunner", 1), ("Gunner", 1), ("Gunner", 4)],
        *[("Scope", 1), ("Squad", 1)],
    ]
    assert not squad.settled.findings


def test_each_problem_names_the_controls_that_mend_it():
    squad = Squad(
        group("Gun", entry("Rifle"), entry("Carbine"), least=1, most=1),
        group("Oath", entry("Unsworn", hidden="true"), least=1),
        entry("Cloak", most=1, modifiers=when_taken("Banner", hidden="true")),
        entry("Banner", most=1),
    )
    squad.order("take", "Cloak", 0, 1)
    squad.order("take", "Banner", 0, 1)
    unit, findings = squad.controls, squad.settled.findings
    ways = {e.subject.entry.name: [(c.name, c.kind) for c in menders(unit, e)] for e in findings}
    assert ways == {
        "Gun": [("Carbine", "choice"), ("Rifle", "choice")],
        "Cloak": [("Cloak", "withdrawn")],
        "Oath": [],
    }
    assert sum(len(each.findings) for each in unit.walk()) == len(findings)


def costs(**values):
    return [{"typeId": key, "value": str(value)} for key, value in values.items()]


def test_an_option_is_priced_with_what_it_must_bring():
    guns = entry("Gun", entry("Sight", least=1, costs=costs(pts=1)), least=2, costs=costs(pts=7))
    turret = entry("Turret", guns, entry("Lamp", costs=costs(pts=50)), most=1, costs=costs(pts=5))
    squad = Squad(turret, costTypes=[{"id": "pts", "name": "pts"}])
    assert squad.controls.children[0].price == 5 + 2 * (7 + 1)
    squad.order("take", "Turret", amount=1)
    assert squad.controls.children[0].price == squad.settled.state.totals()["pts"] == 21


def test_an_option_shows_the_other_costs_that_the_data_reveals():
    here = {"type": "instanceOf", "scope": "self", "childId": "force"}
    reveal = {"type": "set", "field": "hidden", "value": "false", "conditions": [here]}
    types = [
        {"id": "pts", "name": "pts"},
        {"id": "favour", "name": "Favour(s)", "hidden": "true", "modifiers": [reveal]},
        {"id": "tally", "name": "Tally", "hidden": "true"},
    ]
    squad = Squad(entry("Relic", most=1, costs=costs(favour=2, tally=1)), costTypes=types)
    html = Drawing(squad.settled.state, squad.controls, (), "").html()
    assert "2 Favours" in html and "Tally" not in html
