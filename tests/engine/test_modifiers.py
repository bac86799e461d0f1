"""New Recruit's modifiers, which no conformance spec covers."""

from decimal import Decimal

import pytest

from tests.engine.kit import Table, change, entry, game, model, profile, role, unit, when


@pytest.mark.parametrize(
    ("base", "modifiers", "expected"),
    [
        ("9", [change("ceil", "X", 10), change("increment", "X", 2)], "10"),
        ("7", [change("increment", "X", 1), change("ceil", "X", 10)], "8"),
        ("3+", [change("decrement", "X", 2), change("floor", "X", 2)], "2+"),
        ('6"', [change("increment", "X", 2)], '8"'),
        ("-1", [change("decrement", "X", 1)], "-2"),
        ("-", [change("increment", "X", 1)], "-"),
        ("D6-1", [change("increment", "X", 1, position=-1)], "D6-2"),
        ("2/4/6", [change("increment", "X", 1)], "3/4/6"),
        ("2/4/6", [change("increment", "X", 1, position=0)], "3/5/7"),
        ("2/4/6", [change("multiply", "X", 3, position=2)], "2/12/6"),
        ("2/4/6", [change("increment", "X", 1, position=4)], "2/4/6"),
        ("Heavy", [change("prepend", "X", "Very")], "Very Heavy"),
        ("Heavy", [change("append", "X", "Blast", join=", ")], "Heavy, Blast"),
        ("", [change("append", "X", "Blast", join=", ")], "Blast"),
        ("Blast", [change("append", "X", "Blast", skipIfPresent="Blast")], "Blast"),
        ("Line (X)", [change("replace", "X", 2, arg="X")], "Line (2)"),
        ("a a a", [change("replace", "X", "b", arg="a", position=-1)], "a a b"),
        ("a.c", [change("replace", "X", r"\1", arg=".")], r"a\1c"),
        ("", [change("replace", "X", "filled")], "filled"),
        ("kept", [change("replace", "X", "filled")], "kept"),
        ("4", [change("increment", "X", 1), change("set", "X", 6)], "7"),
        ("4", [change("modulo", "X", 3)], "4"),
    ],
)
def test_a_modifier_on_a_characteristic(base, modifiers, expected):
    table = Table(game(unit("squad", profiles=[profile("line", X=base, modifiers=modifiers)])))
    assert table.stats(table.add("squad")) == {"X": expected}


@pytest.mark.parametrize(("bonus", "expected"), [(0, "D6"), (2, "D6+2")])
def test_a_bonus_to_dice_is_appended_then_added_to_and_then_tidied(bonus, expected):
    modifiers = [
        change("replace", "A", arg="+0"),
        change("increment", "A", bonus, position=-1),
        change("append", "A", "+0", join=""),
    ]
    table = Table(game(unit("squad", profiles=[profile("line", A="D6", modifiers=modifiers)])))
    assert table.stats(table.add("squad")) == {"A": expected}


@pytest.mark.parametrize(
    ("type", "value", "expected"),
    [("divide", 2, "7.5"), ("divide", 0, "15"), ("multiply", "0.1", "1.5"), ("ceil", 12, "12")],
)
def test_costs_are_exact(type, value, expected):
    table = Table(game(unit("squad", points=15, modifiers=[change(type, "pts", value)])))
    table.add("squad")
    assert table.points == Decimal(expected)


def test_an_annotation_shows_beside_the_name():
    notes = [change("append", "annotation", each, join=", ") for each in ("Hot", "Loud")]
    table = Table(game(unit("gun", modifiers=notes)))
    assert table.line(table.add("gun")).name == "gun (Hot, Loud)"


def test_an_upgrade_moves_its_unit_to_another_slot_and_back():
    promotion = entry("star", modifiers=[change("set-primary", "category", "high", scope="unit")])
    data = game(unit("boss", promotion, categoryLinks=role("low")), categories=["low", "high"])
    table = Table(data)
    boss = table.add("boss")
    star = table.add("star", boss)
    assert (boss.primary, star.primary) == ("high", "")
    table.remove(star)
    assert boss.primary == "low"


@pytest.mark.parametrize(
    ("affects", "expected"),
    [
        ("profiles.Profile", "5 4 4 4"),
        ("entries.profiles.Profile", "4 5 4 4"),
        ("self.entries.profiles.Profile", "5 5 4 4"),
        ("self.entries.recursive.profiles.Profile", "5 5 5 4"),
        ("self.entries.recursive.profiles.Weapon", "4 4 4 5"),
        ("self.entries.recursive.pet.profiles.Profile", "4 4 5 4"),
        ("self.entries.recursive", "4 4 4 4"),
    ],
)
def test_affects_chooses_whose_profiles_change(affects, expected):
    def stats(kind="Profile"):
        return {"profiles": [profile("line", kind, S=4)]}

    drug = entry("drug", modifiers=[change("increment", "S", 1, scope="unit", affects=affects)])
    trooper = model("trooper", entry("pet", **stats()), entry("axe", **stats("Weapon")), **stats())
    table = Table(game(unit("squad", drug, trooper, **stats())))
    squad = table.add("squad")
    trooper = table.add("trooper", squad)
    lines = [squad, trooper, table.add("pet", trooper), table.add("axe", trooper)]
    table.add("drug", squad)
    assert " ".join(table.stats(line)["S"] for line in lines) == expected


@pytest.mark.parametrize("kind", ["error", "warning", "info"])
def test_the_data_raises_its_own_messages(kind):
    alone = change("add", kind, "Needs a boss", when("equalTo", 0, "boss", "roster"))
    table = Table(game(unit("guard", modifiers=[alone]), unit("boss")))
    table.add("guard")
    assert table.findings == [(kind, "Needs a boss")]
    assert table.settled.findings[0].is_breach == (kind == "error")
    table.add("boss")
    assert table.findings == []


def test_categories_that_chase_each_other_are_reported():
    flip = change("add", "category", "odd", when("equalTo", 0, "odd", "force"))
    table = Table(game(unit("squad", modifiers=[flip]), categories=["odd"]))
    table.add("squad")
    assert table.findings == [("unsettled", "categories")]
