from typing import get_args

import pytest

from rulesdata.army import Profile
from rulesdata.hive_war.advice import REQUIREMENTS, gaining_units
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.schema import Need
from rulesdata.phrases import listed
from tests.loadouts.notation import army, gun, imported, typed


def older(reach, kind):
    return Profile("Old", "Weapon", (("Range", reach), ("Type", kind)))


SWORD = Profile("Sword", "Melee Weapon", (("Special Rules", "Precision (6+)"),))


@pytest.mark.parametrize(
    ("slug", "unit", "gains"),
    [
        ("master-snipers", imported("U", gun("Heavy (RS), Precision (4+)")), True),
        ("master-snipers", imported("U", SWORD), False),
        ("master-snipers", imported("U", older('72"', "Heavy 1, Sniper")), True),
        ("master-snipers", imported("U", older("-", "Melee, Precision")), False),
        ("snipers-nest", typed("U", keywords=("sniper",)), True),
        ("snipers-nest", typed("Sniper Squad", notes="Sniper"), False),
        ("power-node", imported("U", gun("Pistol, Overload (1)")), True),
        ("power-node", imported("U", older('12"', "Pistol 1, Gets Hot!")), True),
        ("power-node", typed("U", keywords=("Gets Hot",)), True),
        ("fuel-depot", imported("U", gun("Template (Hellstorm)")), True),
        ("fuel-depot", imported("U", gun("Heavy (FP)", reach="Template")), True),
        ("siege-shells", imported("U", gun('Ordnance (D), Blast (5")')), True),
        ("siege-shells", imported("U", gun("Ordnance (D)"), gun('Blast (3")')), False),
        ("siege-shells", imported("U", older('48"', 'Ordnance 2, Large Blast (5")')), True),
        ("siege-shells", typed("U", keywords=("Ordnance", "Blast")), True),
        ("siege-shells", typed("U", keywords=("Ordnance",)), False),
        ("wrecking-crew", typed("U", types=("Walker",)), True),
        ("wrecking-crew", typed("U", keywords=("Monstrous Creature",)), True),
        ("wrecking-crew", typed("U", types=("Vehicle",), bulky=9), False),
        ("rappelling-lines", typed("U", types=("Infantry",)), True),
        ("rappelling-lines", typed("U", types=("Cavalry",)), False),
        ("vox-relay-station", imported("U", sub_types=("Command",)), True),
        ("vox-relay-station", imported("U", role="Command"), False),
        ("infiltrate", imported("U", rules=[("Infiltrate (9)",)]), True),
        ("deep-strike", imported("U", rules=[("Jammer", "Stops Deep Strike nearby.")]), False),
        ("deep-strike", typed("U", keywords=("deep-strike",)), True),
        ("demolition", imported("U"), False),
    ],
)
def test_who_gains(slug, unit, gains):
    assert gaining_units(choice_of(slug), army(unit)) == ([unit] if gains else [])


def test_every_need_can_be_met_by_the_keyword_that_the_advice_names():
    assert set(REQUIREMENTS) == set(get_args(Need))
    assert all(need.is_met_by(need.keyword) for need in REQUIREMENTS.values())


def test_lists_count_repeats_and_cut_long_tails():
    assert listed("ABAC") == "A ×2, B and C"
    assert listed("ABCDD", most=2) == "A, B and 3 more"
    assert listed("ABC", most=2) == "A, B and C"
