import pytest

from rulesdata.army_checks import army_rules
from rulesdata.hive_war.army_check import check_army
from rulesdata.problems import Severity, breaches
from tests.loadouts.notation import army, terms, typed

STRIKE = "assassination-in-the-ruins"


def of_roles(*roles):
    return army(*(typed(f"Unit {n}", role) for n, role in enumerate(roles)))


def found(force, under):
    return [(problem.code, problem.severity) for problem in check_army(force, under)]


def test_the_battles_limit_counts_and_not_the_rosters_own():
    force = army(typed("Horde", "Troops", 2001), points_limit=3000)
    assert len(breaches(check_army(force, terms(limit=2000)))) == 1
    assert not breaches(check_army(force, terms(limit=2001)))


@pytest.mark.parametrize(("titan", "broken"), [(350, 0), (351, 1)])
def test_warlord_and_lord_of_war_share_a_quarter_of_the_limit(titan, broken):
    force = army(typed("Primarch", "Warlord", 400), typed("Titan", "Lord of War", titan))
    assert len(breaches(check_army(force, terms()))) == broken


@pytest.mark.parametrize(
    ("side", "roles", "fault"),
    [
        ("attacker", ["Elites", "Retinue", "Recon", "Fast Attack", "Troops"], None),
        ("defender", ["Heavy Assault", *["Troops"] * 6, "Armour", "war engine"], None),
        (
            "attacker",
            ["Elites", "Retinue", "Heavy Assault"],
            "2 Elites choices, and this army has 3",
        ),
        ("attacker", ["Support"], "0 Heavy Support choices"),
        ("attacker", ["Heavy Support"], "0 Heavy Support choices"),
        ("defender", ["Recon"], "0 Fast Attack choices"),
        ("defender", ["Troops"] * 7, "6 Troops choices"),
        ("defender", ["High Command"], "1 High Command choice, and this army has 2"),
        ("defender", ["Lord of War"], "no place for"),
        ("attacker", ["Warlord"], "no place for"),
    ],
)
def test_hit_and_fade(side, roles, fault):
    problems = check_army(of_roles("High Command", *roles), terms(STRIKE, role=side))
    assert [fault in problem.message for problem in problems] == ([True] if fault else [])
    assert breaches(problems) == problems


def test_hit_and_fade_needs_a_high_command_choice():
    [problem] = check_army(of_roles("Troops"), terms(STRIKE, role="attacker"))
    assert "needs 1 High Command choice, and this army has none" in problem.message


def test_roles_outside_the_chart_only_warn():
    force = of_roles("High Command", "Command", "Transport", "")
    assert found(force, terms(STRIKE, role="attacker")) == [
        ("chart-doubtful", Severity.WARNING),
        ("chart-unplaced", Severity.WARNING),
    ]


def test_the_chart_applies_in_one_mission_and_waits_for_roles():
    force = of_roles(*["Troops"] * 9)
    assert found(force, terms("the-gauntlet", role="attacker")) == []
    assert found(force, terms(STRIKE)) == [("chart-undecided", Severity.ADVICE)]
    assert check_army(None, terms(STRIKE, role="attacker")) == []


def test_games_are_known_by_id():
    assert found(army(game_id=army_rules().game_id, game_name="Renamed"), terms()) == []
    other = army(game_id="another", game_name="Horus Heresy 3rd Edition")
    assert found(other, terms()) == [("other-game", Severity.WARNING)]
