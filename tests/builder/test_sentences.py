"""The words for each construct of army data, on games a few lines long."""

from dataclasses import replace

from rosters.builder.draft import finish, open_build
from rosters.builder.problems import problems_of
from rosters.builder.sentences import sentence
from rosters.source.document import Details, Source
from tests.engine.kit import Table, change, entry, game, group, model, rule, unit, when


def said(table):
    return [sentence(table.state, each) for each in table.settled.findings]


def test_a_limit_on_each_model_of_a_line():
    gun = entry("Gun", constraints=[rule("max", 1)])
    table = Table(game(unit("Squad", model("Trooper", gun))))
    table.add("Gun", table.add("Trooper", table.add("Squad"), 5), 3)
    assert said(table) == ["Each Trooper in Squad has 3 × Gun, and may have 1. Remove 2."]


def test_a_group_that_is_empty_and_one_that_grows_with_the_squad():
    per_five = change("increment", "max", 1, repeats=[when("", 5, "model", "parent")])
    heavy = group("Heavy", entry("Cannon"), constraints=[rule("max", 0)], modifiers=[per_five])
    oath = group("Oath:", entry("Zeal"), entry("Calm"), constraints=[rule("min", 1)])
    table = Table(game(unit("Squad", selectionEntryGroups=[heavy, oath])))
    table.add("Cannon", table.add("Squad"))
    assert said(table) == [
        "Squad has 1 choice from “Heavy”, and may have none. "
        "Remove 1, or raise the limit with more models.",
        "Squad needs 1 choice from “Oath”, and has none. Choose 1.",
    ]


def test_an_allowance_that_is_counted_down_below_nothing():
    spend = change("decrement", "max", 1, repeats=[when("", 1, "Tank", "force")])
    cap = rule("max", 1, scope="self", field="slots")
    army = {"id": "army", "name": "Host", "constraints": [cap], "modifiers": [spend]}
    table = Table(game(unit("Tank"), forces=[army]))
    for _ in range(3):
        table.add("Tank")
    assert said(table) == ["Host is over its allowance by 2 Slots, counting Tank. Remove 2."]


def test_a_hidden_choice_names_what_it_depends_on():
    feud = change("set", "hidden", True, when("atLeast", 1, "Witch", "roster"))
    table = Table(game(unit("Witch"), unit("Priest", modifiers=[feud])))
    table.add("Priest")
    table.add("Witch")
    assert said(table) == [
        "Priest is not on offer to the army as it stands. That depends on Witch. "
        "Remove it, or change what rules it out."
    ]


def test_the_datas_own_messages():
    relic = entry("Relic", constraints=[rule("max", 1, message="No more than {value} relics")])
    table = Table(game(unit("Hero", relic, modifiers=[change("add", "warning", "Legends only")])))
    table.add("Relic", table.add("Hero"), 2)
    assert said(table) == [
        "Hero: Legends only.",
        "Hero: No more than 1 relics. It has 2. Remove 1.",
    ]


def test_a_limit_on_another_cost_and_costs_in_a_circle():
    flip = change("set", "pts", 0, when("atLeast", 5, "any", "roster", field="pts"))
    table = Table(game(unit("Hero", points=5, modifiers=[flip])))
    table.add("Hero")
    assert "costs depend on each other in a circle" in said(table)[0]

    table = Table(game(unit("Fort", costs=[{"typeId": "slots", "value": 3}])))
    table.build.limits["slots"] = 1
    table.add("Fort")
    assert said(table) == ["The army uses 3 Slots, and may use 1. Cut 2."]


def test_a_line_that_the_data_has_lost_is_a_warning_at_that_line():
    table = Table(game(unit("Hero", entry("Relic", points=5))))
    relic = table.add("Relic", table.add("Hero"))
    source = replace(Source(Details("Old")), file=table.saved)
    (problem,) = problems_of(finish(source, open_build(source, game(unit("Hero")))))
    assert (problem.code, problem.severity, problem.subject) == ("data-lost", "warning", relic.id)
    assert problem.message.startswith("Relic in Hero is not in this army data, so it keeps")
