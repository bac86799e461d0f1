"""New Recruit's scopes and conditions, and forces that cost and are limited."""

import pytest

from tests.engine.kit import (
    Table,
    change,
    entry,
    game,
    link,
    model,
    profile,
    role,
    rule,
    unit,
    when,
)


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ("self", 1),
        ("upgrade-self", 1),
        ("upgrade", 3),
        ("parent", 3),
        ("model", 7),
        ("model-or-unit", 7),
        ("unit", 15),
        ("root-entry", 31),
        ("battery", 31),
        ("nowhere", 0),
    ],
)
def test_each_scope_counts_what_is_under_it(scope, expected):
    each = change("increment", "pts", 1, repeats=[when("", 1, "mark", scope)])
    marks = {"entryLinks": [link("to-mark", "mark")]}
    probe = entry("probe", modifiers=[each], **marks)
    crew = unit("crew", model("gunner", entry("gun", probe, **marks), **marks), **marks)
    table = Table(game(unit("battery", crew, **marks), sharedSelectionEntries=[entry("mark")]))
    node = None
    for name, amount in {"battery": 16, "crew": 8, "gunner": 4, "gun": 2, "probe": 1}.items():
        node = table.add(name, node)
        table.add("mark", node, amount)
    assert table.points == expected


def test_a_line_of_models_is_judged_model_by_model_and_its_unit_as_a_whole():
    flag = entry("flag", constraints=[rule("max", 1), when("max", 2, "", "unit", id="few")])
    table = Table(game(unit("squad", model("trooper", flag))))
    troopers = table.add("trooper", table.add("squad"), 2)
    table.add("flag", troopers)
    assert table.findings == []
    troopers.amount = 3
    table.settle()
    (finding,) = table.settled.findings
    assert (finding.measure.constraint.id, finding.measure.count) == ("few", 3)


def test_a_profile_counts_its_own_selection_among_its_ancestors():
    renamed = change("set", "S", 5, when("instanceOf", 1, "squad", "ancestor"))
    table = Table(game(unit("squad", profiles=[profile("line", S=4, modifiers=[renamed])])))
    assert table.stats(table.add("squad")) == {"S": "5"}


@pytest.mark.parametrize("scope", ["force", "parent", "ancestor", "primary-catalogue"])
@pytest.mark.parametrize(("child", "holds"), [("faction", True), ("army", True), ("other", False)])
def test_a_force_is_an_instance_of_its_entry_and_its_catalogue(scope, child, holds):
    free = change("set", "pts", 0, when("instanceOf", 1, child, scope))
    table = Table(game(unit("squad", points=10, modifiers=[free])))
    table.add("squad")
    assert table.points == (0 if holds else 10)


def test_the_third_copy_of_a_unit_is_dearer():
    earlier = [when("before", 1, "any", "self"), when("instanceOf", 1, "tank", "self")]
    local = {**when("atLeast", 2, "any", "parent"), "conditions": earlier}
    dearer = change("increment", "pts", 20, conditionGroups=[{"localConditionGroups": [local]}])
    table = Table(game(unit("tank", points=100, modifiers=[dearer]), unit("other")))
    table.add("other")
    tanks = [table.add("tank") for _ in range(4)]
    assert [tank.costs["pts"] for tank in tanks] == [100, 100, 120, 120]


def test_a_count_group_needs_enough_of_its_members():
    members = [when("atLeast", 1, name, "force") for name in "abc"]
    group = {"type": "count", "min": 2, "conditions": members}
    boss = unit("boss", modifiers=[change("set", "pts", 5, conditionGroups=[group])])
    table = Table(game(boss, *map(unit, "abc")))
    table.add("boss")
    points = []
    for name in "cab":
        table.add(name)
        points.append(table.points)
    assert points == [0, 5, 5]


def chart(**more):
    allowance = when("max", 0, "", "self", id="allowed", field="slots", includeChildForces=True)
    raised = when("", 1, "boss", "force", includeChildForces=True)
    half = {"id": "half", "name": "half", "costs": [{"typeId": "slots", "value": "0.5"}]}
    return {
        "id": "army",
        "constraints": [allowance],
        "modifiers": [change("increment", "allowed", 1, repeats=[raised])],
        "forceEntries": [half],
        **more,
    }


def test_forces_cost_an_allowance_that_units_raise():
    table = Table(game(unit("boss"), forces=[chart()]))
    first = table.add("half")
    assert table.findings == [("max", "army")]
    table.add("boss", first)
    table.add("half")
    assert table.findings == []
    table.add("half")
    assert [str(each.measure.count) for each in table.settled.findings] == ["1.5"]


def test_a_force_link_adds_its_own_constraints():
    once = link("to-half", "half", constraints=[rule("max", 1, field="forces")])
    table = Table(game(forces=[{"id": "allies", "forceEntryLinks": [once]}, chart()]))
    assert table.add("half").option.path == "to-half::half"
    assert table.findings == []
    table.add("half")
    assert table.findings == [("max", "half")]


@pytest.mark.parametrize(
    ("limit", "points", "passes"),
    [(3000, 750, True), (3000, 751, False), (3000, 1300, False), (None, 1300, True)],
)
def test_a_share_of_the_limit_is_not_lifted_by_overspending_it_by_one(limit, points, passes):
    has_limit = when("notEqualTo", -1, "any", "roster", field="limit::pts")
    quarter = when("", 4, "any", "roster", field="limit::pts")
    spent = when("", 1, "lord", "roster", field="pts")
    army = {
        "id": "army",
        "constraints": [rule("max", 0, "share", "roster", field="slots")],
        "modifiers": [
            change("increment", "share", 1, repeats=[quarter]),
            change("decrement", "share", 1, has_limit, repeats=[spent]),
        ],
    }
    gun = entry("gun", points=50, constraints=[rule("min", 1)])
    titan = unit("titan", gun, points=points - 50, categoryLinks=role("lord"))
    table = Table(game(titan, forces=[army], categories=["lord"]), limit)
    table.add("titan")
    assert table.findings == ([] if passes else [("max", "army")])


@pytest.mark.parametrize(
    "holds", [{"categoryLinks": [link("slot", "troops")]}, {"forceEntries": [{"id": "inner"}]}]
)
def test_a_unit_in_a_force_with_no_slot_for_its_role_is_reported(holds):
    army = {"id": "army", **holds}
    data = game(
        unit("tank", categoryLinks=role("armour")),
        entry("oath", categoryLinks=role("armour"), constraints=[rule("min", 1)]),
        forces=[army],
        categories=["troops", "armour"],
    )
    table = Table(data)
    assert (table.force.selections, table.findings) == ([], [])
    table.add("tank")
    assert table.findings == [("no-slot", "tank")]
