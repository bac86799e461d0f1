from dataclasses import replace
from itertools import combinations_with_replacement

import pytest

from rulesdata.hive_war.check import asset_budget, asset_spent, check_loadout
from rulesdata.hive_war.loadout import Pick, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.problems import Severity, breaches
from tests.loadouts.notation import FREE, army, gun, imported, picks, terms, typed

DEFENDING = terms("desperate-defence", role="defender")


def broken(loadout, under):
    return sorted(problem.code for problem in breaches(check_loadout(loadout, under)))


def said(code, loadout, under=DEFENDING, force=None):
    return [problem for problem in check_loadout(loadout, under, force) if problem.code == code]


@pytest.mark.parametrize(("density", "legal"), [("ash", 19), ("rubble", 136), ("inferno", 944)])
def test_the_number_of_legal_stratagem_selections(density, legal):
    under = terms(density=density)
    selections = (
        slugs
        for size in range(5)
        for slugs in combinations_with_replacement(pack().stratagems, size)
    )
    assert sum(not broken(picks(*slugs), under) for slugs in selections) == legal


@pytest.mark.parametrize(
    ("limit", "base"), [(0, 2), (1500, 2), (1501, 5), (3500, 5), (3501, 8), (5000, 8), (5001, 10)]
)
def test_the_budget_is_the_limits_base_plus_the_densitys_bonus(limit, base):
    budgets = [asset_budget(terms(density=each, limit=limit)) for each in pack().densities]
    assert budgets == [base + 2, base + 3, base + 4]


def test_an_agreed_base_replaces_the_limits_even_when_it_is_zero():
    assert asset_budget(terms(base_asset_points=0)) == 3
    assert asset_budget(terms(limit=None, base_asset_points=7)) == 10


def test_the_budget_can_be_spent_to_the_last_point_and_no_further():
    full = ["ammo-cache"] * 4
    assert asset_spent(picks(*full)) == 8
    assert broken(picks(*full), terms()) == []
    [problem] = said("asset-budget", picks(*full, "vantage-point"))
    assert "cost 9 Asset Points and the budget is 8" in problem.message


@pytest.mark.parametrize(
    ("under", "is_legal"),
    [
        (DEFENDING, True),
        (terms("the-gauntlet", role="attacker"), False),
        (terms("the-gauntlet", role="attacker", role_assets="anybody"), False),
        (terms(), False),
        (terms(role="defender"), False),
        (terms(role_assets="anybody"), True),
        (terms(None, role="defender"), True),
        (terms(None, role="attacker"), False),
        (replace(terms(None), no_roles=True), False),
    ],
)
def test_who_may_take_a_defenders_asset(under, is_legal):
    assert broken(picks("frag-minefield"), under) == ([] if is_legal else ["asset-role"])


def test_a_later_asset_needs_its_switch():
    assert broken(picks("neutron-bomb"), DEFENDING) == ["asset-later"]
    assert broken(picks("neutron-bomb"), terms(None, role="defender", later_assets=True)) == []


def test_assets_repeat_and_stratagems_do_not_unless_switched():
    twice = picks("ammo-cache", "ammo-cache", "demolition", "demolition")
    assert broken(twice, terms(density="inferno")) == ["stratagem-repeated"]
    switched = terms(density="inferno", repeat_assets=False, repeat_stratagems=True)
    assert broken(twice, switched) == ["asset-repeated"]


def test_the_category_limit_is_lifted_at_inferno_alone():
    three = ["demolition", "booby-traps", "master-snipers"]
    assert broken(picks(*three), terms(density="inferno")) == ["stratagem-category"]
    assert broken(picks(*three), terms(density="inferno", inferno_category="unlimited")) == []
    assert broken(picks(*three[:2]), terms(inferno_category="unlimited")) == ["stratagem-category"]


def test_two_doubled_categories_are_both_named():
    four = picks("demolition", "booby-traps", "deep-strike", "infiltrate")
    [problem] = said("stratagem-category", four, terms(density="inferno"))
    assert "2 from Dirty Tricks and 2 from Deployment" in problem.message


def test_the_free_stratagem_is_outside_the_allowance_the_category_and_the_repeat_rule():
    assert broken(picks(FREE, "fortified-position", "demolition"), DEFENDING) == []


@pytest.mark.parametrize(
    "under",
    [
        terms(),
        terms("desperate-defence", role="attacker"),
        terms("the-gauntlet", role="defender"),
        terms("the-gauntlet"),
        terms(None, role="attacker"),
    ],
)
def test_nobody_else_gets_the_free_stratagem(under):
    assert broken(picks(FREE), under) == ["free-stratagem"]


def test_there_is_only_one_free_stratagem():
    assert broken(picks(FREE, replace(FREE, id="second")), DEFENDING) == ["free-stratagem"]


def test_a_defender_can_prepare_the_free_stratagem():
    [note] = said("free-undecided", picks(FREE), terms(None, role="defender"))
    assert note.severity is Severity.ADVICE
    assert "Desperate Defence only" in note.message


def test_undecided_terms_give_advice_and_no_breach():
    loadout = picks(*["disruption-emitter"] * 9, "demolition", "booby-traps", FREE)
    assert {(p.code, p.severity) for p in check_loadout(loadout, Terms())} == {
        (f"{what}-undecided", Severity.ADVICE) for what in ("budget", "role", "allowance", "free")
    }


def test_reminders_stop_when_everything_is_spent():
    reminders = [problem.code for problem in check_loadout(picks(), DEFENDING)]
    assert reminders == ["assets-unspent", "stratagems-unspent", "free-unclaimed"]
    full = picks(*["ammo-cache"] * 4, "demolition", "sacred-ground", FREE)
    assert check_loadout(full, DEFENDING) == []


def test_each_turret_without_a_weapon_is_a_warning():
    armed = Pick("armed", "automated-turret", pack().assets["automated-turret"].weapons[0].slug)
    [problem] = said("turret-weapon", picks("automated-turret", armed))
    assert (problem.severity, problem.subject) == (Severity.WARNING, "0")


GUNLINE = army(
    imported("Mortar", gun('Ordnance (D), Blast (5")')),
    imported("Squad", gun('Blast (3")')),
    typed("Unknown"),
)


@pytest.mark.parametrize(
    ("unit", "force", "fault"),
    [
        ("", None, "Name the unit"),
        ("The big gun", None, None),
        ("mortar", GUNLINE, None),
        ("unknown", GUNLINE, None),
        ("squad", GUNLINE, "Squad has none"),
        ("sold", GUNLINE, "not in this army"),
    ],
)
def test_the_siege_shells_unit(unit, force, fault):
    found = said("siege-shells-unit", picks(Pick("s", "siege-shells", unit=unit)), force=force)
    assert [fault in problem.message for problem in found] == ([True] if fault else [])
    assert not breaches(found)


def test_a_pick_is_called_unusable_only_when_every_unit_rules_it_out():
    snipers, bolters = picks("master-snipers"), imported("Squad", gun("-"))
    [problem] = said("pick-unusable", snipers, force=army(bolters))
    assert (problem.severity, problem.subject) == (Severity.WARNING, "master-snipers")
    for force in (None, army(), army(bolters, typed("Scouts"))):
        assert not said("pick-unusable", snipers, force=force)
    [hint] = said("pick-unconfirmed", snipers, force=army(bolters, typed("Scouts")))
    assert "keyword “Sniper”" in hint.message


def test_deep_striking_units_need_the_stratagem():
    force = army(imported("Terminators", rules=[("Deep Strike",)]))
    [problem] = said("stratagem-needed", picks(), force=force)
    assert problem.message.startswith("Terminators cannot use Deep Strike")
    assert not said("stratagem-needed", picks("deep-strike"), force=force)
