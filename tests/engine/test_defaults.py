"""What the engine chooses by itself, and what it leaves to the player."""

import pytest

from rosters.engine import edits
from tests.engine.kit import Table, change, entry, game, group, held, link, model, rule, unit, when


@pytest.mark.parametrize(("amount", "expected"), [("3", {"grenade": 3}), ("1,3", {}), ("0", {})])
def test_a_default_amount_needs_no_minimum(amount, expected):
    table = Table(game(unit("squad", entry("grenade", defaultAmount=amount))))
    assert held(table.add("squad")) == expected


@pytest.mark.parametrize(
    ("default", "expected"),
    [
        ("to-axe", "axe"),
        ("axe", "axe"),
        pytest.param("other-units-axe", "axe", id="copied-from-another-unit"),
        pytest.param("gone", "knife", id="dangling-with-one-free-choice"),
        ("none", None),
        ("", None),
    ],
)
def test_a_groups_default(default, expected):
    weapons = group(
        "weapons",
        entry("knife"),
        entryLinks=[link("to-axe", "axe")],
        constraints=[rule("min", 1)],
        defaultSelectionEntryId=default,
    )
    other = unit("other", entryLinks=[link("other-units-axe", "axe")])
    squad = unit("squad", selectionEntryGroups=[weapons])
    table = Table(game(squad, other, sharedSelectionEntries=[entry("axe", points=5)]))
    assert held(table.add("squad")) == ({expected: 1} if expected else {})
    assert table.findings == ([] if expected else [("min", "weapons")])


def test_modifiers_change_defaults_and_a_lone_choice_makes_itself():
    one = {"constraints": [rule("min", 1)]}
    swap = change("set", "defaultSelectionEntryId", "b")
    groups = [
        group("ab", entry("a"), entry("b"), defaultSelectionEntryId="a", modifiers=[swap], **one),
        group("cd", entry("c", hidden=True), entry("d"), defaultSelectionEntryId="c", **one),
        group("shut", entry("e", **one), hidden=True, **one),
    ]
    extra = entry("f", modifiers=[change("set", "defaultAmount", 2)])
    table = Table(game(unit("squad", extra, selectionEntryGroups=groups)))
    assert (held(table.add("squad")), table.findings) == ({"b": 1, "d": 1, "f": 2}, [])


def test_a_compulsory_child_force_comes_with_its_parent():
    primary = {"id": "primary", "constraints": [rule("min", 1, field="forces")]}
    table = Table(game(forces=[{"id": "army", "forceEntries": [primary, {"id": "spare"}]}]))
    assert [force.entry.id for force in table.force.forces] == ["primary"]


def exchange(automatic):
    """A rite takes the rifle away, and opens a choice in its place."""
    rite = when("atLeast", 1, "rite", "roster")

    def exactly(before, after, hidden):
        bounds = [rule(kind, before, automatic=automatic) for kind in ("min", "max")]
        moved = [change("set", kind, after, rite) for kind in ("min", "max")]
        shown = change("set", "hidden", not hidden, rite)
        return {"constraints": bounds, "modifiers": [*moved, shown], "hidden": hidden}

    scraps = group(
        "scraps",
        entry("club"),
        entry("rock"),
        defaultSelectionEntryId="club",
        **exactly(0, 1, True),
    )
    trooper = model(
        "trooper", entry("rifle", **exactly(1, 0, False)), selectionEntryGroups=[scraps]
    )
    table = Table(game(unit("squad", trooper), entry("rite")))
    return table, table.add("trooper", table.add("squad"), 9)


def test_automatic_constraints_are_met_after_each_edit():
    table, troopers = exchange(automatic=True)
    rite = table.add("rite")
    assert (held(troopers), table.findings) == ({"club": 1}, [])
    assert [(line.entry.id, by) for line, by in table.settled.repairs] == [
        ("rifle", -1),
        ("club", 1),
    ]
    table.remove(rite)
    assert (held(troopers), table.findings) == ({"rifle": 1}, [])


def test_other_constraints_are_only_reported():
    table, troopers = exchange(automatic=False)
    table.add("rite")
    assert held(troopers) == {"rifle": 1}
    assert sorted(table.findings) == [("hidden", "rifle"), ("max", "rifle"), ("min", "scraps")]


def test_a_model_that_is_split_off_keeps_its_gear_and_the_price():
    trooper = model("trooper", entry("rifle", points=2), points=10)
    table = Table(game(unit("squad", trooper)))
    troopers = table.add("trooper", table.add("squad"), 9)
    table.add("rifle", troopers)
    single = edits.split(troopers)
    table.settle()
    assert [table.line(each).selections[0].number for each in (troopers, single)] == [8, 1]
    assert table.points == 108


def test_data_that_requires_itself_comes_to_an_end():
    twice = [link(name, "doll", constraints=[rule("min", 1, shared=False)]) for name in "ab"]
    loop = group("loop", entryLinks=[link("again", "loop")])
    data = game(
        unit("squad", entryLinks=[*twice, link("in", "loop"), link("lost", "nothing")]),
        sharedSelectionEntries=[entry("doll", entryLinks=twice)],
        sharedSelectionEntryGroups=[loop],
    )
    table = Table(data)
    table.add("squad")
    assert len(table.state.nodes) < 5000
    assert ("min", "doll") in table.findings
