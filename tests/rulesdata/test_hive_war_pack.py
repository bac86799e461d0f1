"""The pack's figures, against values typed here from the rules."""

import re
import subprocess
import sys
from collections import Counter

import pytest

from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches
from rulesdata.hive_war.tables import force_chart_table, weapon_table
from rulesdata.text import plain


def rows(table):
    return [tuple(map(plain, row)) for row in table.rows]


def test_it_is_whole():
    assert Counter(each.group for each in pack().assets.values()) == {
        "hive-war": 8, "standard": 7, "later": 5,
    }  # fmt: skip
    assert Counter(each.category for each in pack().stratagems.values()) == {
        "key-building": 7, "dirty-tricks": 4, "armoury": 4, "deployment": 3,
    }  # fmt: skip
    assert [each.special for each in pack().missions.values()] == [False] * 5 + [True] * 2
    assert [each.number for each in pack().steps.values()] == list(range(1, 11))
    assert len(pack().tables["terrain-effects"].rows) == 9
    assert len(pack().rules["collapse"].points) == 5
    assert len(pack().rules_in("secondaries")) == 4


def test_it_loads_without_django():
    code = "import sys, rulesdata.reference.shelf as s; s.search_index(); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "django" not in done.stdout.split()


def test_densities():
    assert rows(pack().tables["density-levels"]) == [
        ("Ash", "1–2", "3–4", "+2", "1"),
        ("Rubble", "3–4", "5–7", "+3", "2"),
        ("Inferno", "5–6", "8+", "+4", "3"),
    ]
    assert [each.doubled_categories for each in pack().densities.values()] == [0, 0, 1]


def test_ruin_profiles():
    assert rows(pack().tables["ruin-profiles"]) == [
        ("Small Ruin", '6" × 6"', "9", "6"),
        ("Medium Ruin", '9" × 9"', "10", "9"),
        ("Large Ruin", '12" × 12"', "11", "12"),
    ]


def test_base_asset_points_are_the_communitys():
    table = pack().tables["base-asset-points"]
    assert table.source == "community"
    assert rows(table) == [
        ("Up to 1,500", "2"), ("1,501–3,500", "5"), ("3,501–5,000", "8"), ("Over 5,000", "10"),
    ]  # fmt: skip


def test_asset_costs_and_traits():
    assert {slug: (each.cost, *each.traits) for slug, each in pack().assets.items()} == {
        "vox-relay-station": (2,),
        "ammo-cache": (2, "explosive"),
        "structural-charges": (3, "defender", "explosive"),
        "automated-turret": (3, "defender"),
        "sewer-access-point": (1,),
        "collapsed-sector": (1,),
        "snipers-nest": (2,),
        "vantage-point": (1,),
        "disruption-emitter": (3, "attacker"),
        "melta-minefield": (2, "defender", "minefield"),
        "graviton-snares": (1, "defender", "minefield"),
        "frag-minefield": (2, "defender", "minefield"),
        "contingency-device": (2, "defender", "explosive"),
        "forward-ammunition-drop": (2, "explosive"),
        "strategic-cogitator-array": (1,),
        "tank-traps": (1, "defender"),
        "shroud-canister": (1, "attacker"),
        "neutron-bomb": (1, "defender", "minefield"),
        "auto-repair-servitor-clade": (2, "defender"),
        "wayfinder-device": (2, "attacker"),
    }


def test_only_hive_wars_own_assets_count_as_printed():
    for asset in pack().assets.values():
        assert asset.source == ("printed" if asset.group == "hive-war" else "community")


def test_a_figure_that_was_not_found_is_owned_up_to():
    assert "not found" in pack().assets["melta-minefield"].effect


def test_weapons():
    assert rows(weapon_table(pack().assets["automated-turret"])) == [
        ("Twin-linked Heavy Bolter", '36"', "5", "4", "Heavy 3, Twin-linked, Pinning"),
        ("Twin-linked Lascannon", '48"', "9", "2", "Heavy 2, Twin-linked"),
    ]
    assert rows(weapon_table(pack().stratagems["siege-shells"])) == [
        ("Siege Shell", "As weapon", "10", "1", 'Ordnance 1, Blast (5")')
    ]


def test_hit_and_fade():
    chart = pack().missions["assassination-in-the-ruins"].force_chart
    assert [row[:3] for row in force_chart_table(chart).rows] == [
        ("High Command", "1", "1"),
        ("Elites", "0–2", "0–1"),
        ("Fast Attack", "0–2", "0"),
        ("Troops", "0–1", "0–6"),
        ("Heavy Support", "0", "0–2"),
    ]


WARLORD, FIRST, GIANT, LAST = (
    "slay-the-warlord",
    "first-strike",
    "giant-killer",
    "last-man-standing",
)
MISSIONS = {
    # map, roles, random length, primary VP, secondaries
    "street-by-street": ("hammer-and-anvil", False, True, [1, 2], {WARLORD: 1, LAST: 2}),
    "the-vital-ground": ("search-and-destroy", False, False, [2, 3], {WARLORD: 1, FIRST: 1}),
    "total-domination": ("dawn-of-war", False, True, [1, 2, 2], {WARLORD: 1, GIANT: 2, LAST: 1}),
    "annihilation-protocol": ("dawn-of-war", False, False, [], {FIRST: 2, GIANT: 2, LAST: 1}),
    "desperate-defence": ("hammer-and-anvil", True, True, [1, 3, 1], {WARLORD: 1, FIRST: 1}),
    "the-gauntlet": ("gauntlet-edges", True, True, [], {}),
    "assassination-in-the-ruins": ("search-and-destroy", True, True, [1], {}),
}


@pytest.mark.parametrize("slug", MISSIONS)
def test_missions(slug):
    mission = pack().missions[slug]
    primary = [award.vp for award in mission.awards if award.vp]
    secondaries = {each.slug: each.vp for each in mission.secondaries}
    found = (mission.map, mission.has_roles, mission.random_length, primary, secondaries)
    assert found == MISSIONS[slug]
    assert mission.turns == 4
    assert [
        int(vp) for vp in re.findall(r"(\d) (?:more )?VP", " ".join(mission.scoring))
    ] == primary


FIGURES = {
    "vox-relay-station": '6" 12" 1 D6',
    "ammo-cache": '3" 1 4+ D6',
    "automated-turret": "3 10 1 2",
    "sewer-access-point": '3"',
    "vantage-point": '3" -1 6+',
    "disruption-emitter": '6" -1 1 D6',
    "melta-minefield": '6" D6 9 2 2 4+',
    "frag-minefield": 'D6 6" 1 3" 5 5 1 4+',
    "contingency-device": '3" 6" 7 4 2 5+ 6+',
    "forward-ammunition-drop": '3" +1 5 4+ D6',
    "shroud-canister": '4+ 3" 5+ 6" 6+ 9"',
    "medicae-station": "5+",
    "command-bunker": '12" 1',
    "fuel-depot": '6" +1 2',
    "power-node": '3" +1 1 2 D6 6" D3 4 5',
    "fortified-position": "1 3+ 5+",
    "booby-traps": '3" D6 4+ D3 5 4 5+',
    "demolition": "2 D3 0",
    "combat-engineers": "10 4+ D6 5+",
    "wrecking-crew": "D6 3+ 1 2 1 4+",
    "infiltrate": '9 9"',
}


@pytest.mark.parametrize("slug", FIGURES)
def test_effects_keep_their_figures(slug):
    effect = plain((pack().assets | pack().stratagems)[slug].effect)
    assert re.findall(r'[D+-]?\d+["+]?', effect) == FIGURES[slug].split()


def test_three_effects_differ_in_the_appendix():
    choices = pack().assets | pack().stratagems
    differing = {slug for slug, each in choices.items() if each.appendix_effect}
    assert differing == {"ammo-cache", "snipers-nest", "observation-spire"}


def test_every_switch_has_one_ruling():
    switches = [ruling.switch for ruling in pack().rulings.values() if ruling.switch]
    assert sorted(switches) == sorted(Switches.model_fields)


def test_briefs_follow_the_switches():
    assert "A collapsed ruin leaves every count." in pack().briefs("occupying", Switches())
    switched = " ".join(pack().briefs("occupying", Switches(collapsed_ruins_score=True)))
    assert "still counts" in switched
    assert "leaves every count" not in switched
    assert "adds 3 VP" in pack().briefs("sudden-death", Switches(sudden_death_bonus=3))[0]


def test_a_base_of_nought_is_still_a_switch():
    briefs = pack().briefs("asset-points", Switches(base_asset_points=0))
    assert "In this battle the base figure is 0." in briefs
