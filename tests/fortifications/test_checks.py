"""Each limit on defences, at its boundary. Datafax figures are made up for the tests."""

from dataclasses import replace

import pytest

from rulesdata.fortifications import checks, documents
from rulesdata.fortifications import structures as k
from rulesdata.fortifications.pack import pack
from rulesdata.fortifications.structures import Concealed, Datafax, Location, Structure


def built(kind, number=1, side="A", **fittings):
    bare = Structure(str(number), side, kind, number).built_to(k.blank_datafax(kind))
    return replace(bare, **{"doors": bare.doors or 1, **fittings})


def codes(*structures, faction="other", opposing="", side="A"):
    return [each.code for each in checks.check_defences(structures, side, faction, opposing)]


def test_kinds_and_factions_are_the_packs():
    assert (set(k.KINDS), set(k.FACTIONS)) == (set(pack().kinds), set(pack().factions))
    assert [codes(built(kind), faction="eldar") for kind in k.KINDS] == [[]] * 10


@pytest.mark.parametrize(("slits", "most"), [(2, 0), (3, 1), (5, 1), (6, 2)])
def test_one_slit_in_three_may_be_a_port(slits, most):
    assert codes(built(k.TOWER, slits=slits, ports=most)) == []
    assert codes(built(k.TOWER, slits=slits, ports=most + 1)) == ["ports-to-slits"]


def test_a_wall_has_two_doors_and_neither_port_nor_trapdoor():
    assert codes(built(k.WALL, slits=6, ports=1)) == ["ports-barred"]
    assert codes(built(k.WALL, trapdoors=1)) == codes(built(k.WALL, doors=1)) == ["wall-access"]
    assert codes(built(k.TOWER, trapdoors=0)) == ["tower-access"]


def test_turrets_stand_on_towers_and_anti_skimmer_weapons_on_strongholds():
    assert codes(built(k.TOWER, turret=k.SUPPORT_WEAPON)) == []
    assert codes(built(k.BUNKER, turret=k.SUPPORT_WEAPON)) == ["turret-barred"]
    assert codes(built(k.TOWER, turret=k.ANTI_SKIMMER)) == ["anti-skimmer-barred"]
    assert codes(built(k.STRONGHOLD, turret=k.ANTI_SKIMMER)) == ["mount-missing"]


@pytest.mark.parametrize(
    ("mount", "allowed"),
    [
        ("heavy-bolters", set(k.FACTIONS)),
        ("hunter-killers", {"imperial-guard", "imperium"}),
        ("shuriken-cannons", {"eldar"}),
        ("scatter-laser", {"eldar"}),
        ("kustom-kombi", {"orks"}),
    ],
)
def test_mounts_by_faction(mount, allowed):
    stronghold = built(k.STRONGHOLD, turret=k.ANTI_SKIMMER, mount=mount)
    for faction in k.FACTIONS:
        assert codes(stronghold, faction=faction) == ["mount-faction"] * (faction not in allowed)


def test_roofs():
    allows = Datafax(roof_takes_weapon=True)
    assert codes(built(k.TOWER, roof_troops=True)) == []
    assert codes(built(k.TOWER, roof_troops=True, turret=k.SUPPORT_WEAPON)) == ["roof-and-turret"]
    assert codes(built(k.BUNKER, roof_weapon="Rapier")) == ["roof-weapon-barred"]
    armed = built(k.BUNKER, roof_weapon="Rapier", datafax=allows)
    assert codes(armed) == []
    assert codes(replace(armed, roof_weapon="mole-Mortar")) == ["mole-mortar-on-roof"]
    assert codes(replace(armed, kind=k.STRONGHOLD, turret=k.SUPPORT_WEAPON)) == []


def test_one_command_relay_for_the_imperial_guard():
    one, two = (built(k.TOWER, n, turret=k.COMMAND_RELAY) for n in (1, 2))
    assert codes(one, replace(two, side="B"), faction="imperial-guard") == []
    assert codes(one, two, faction="imperial-guard") == ["relay-count"]
    assert codes(one, faction="imperium") == ["relay-faction"]


def test_one_wraith_tower_in_a_battle_with_eldar():
    one, two = built(k.WRAITH_TOWER), built(k.WRAITH_TOWER, 2, "B")
    assert codes(one, two, faction="eldar") == codes(one, opposing="eldar") == []
    assert codes(one, opposing="orks") == ["wraith-faction"]
    assert codes(one, two, faction="eldar", side="B") == ["wraith-count"]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (k.WALL, k.WALL, []),
        (k.TOWER, k.WALL, []),
        (k.TRENCH, k.TRENCH, []),
        (k.EMPLACEMENT, k.EMPLACEMENT, []),
        (k.WALL, k.STRONGHOLD, ["stronghold-joined"]),
        (k.TRENCH, k.WALL, ["join-barred"]),
    ],
)
def test_what_may_join_what(one, other, expected):
    assert codes(built(one, 1, joins=("2",)), built(other, 2, joins=("1",))) == expected


def test_a_wall_has_two_ends():
    towers = [built(k.TOWER, n, joins=("1",)) for n in (2, 3, 4)]
    assert codes(built(k.WALL, joins=("2", "3")), *towers[:2]) == []
    assert codes(built(k.WALL, joins=("2", "3", "4")), *towers) == ["too-many-joins"]


def test_a_jammer_costs_fifty_on_a_stronghold():
    jammed = built(k.STRONGHOLD, jammer=True, datafax=Datafax(points=200), extra_points=7)
    assert (checks.cost(jammed), codes(jammed)) == (257, [])
    assert checks.points_to_add([jammed, replace(jammed, on_roster=True)]) == 257
    assert codes(built(k.TOWER, jammer=True)) == ["jammer-barred"]
    assert [len(checks.check_total(total, 500, "It costs")) for total in (500, 501)] == [0, 1]


def test_three_bunkers_to_a_marker_and_room_for_the_squad():
    def said(bunkers, models):
        hidden = Concealed("1", bunkers, models=models, datafax=Datafax(capacity=2))
        return [each.code for each in checks.check_concealed(built(k.CONCEALED), hidden)]

    assert [checks.markers_needed(n) for n in (1, 3, 4, 6, 7)] == [1, 1, 2, 2, 3]
    assert (said(3, 6), said(4, 6), said(3, 7)) == ([], ["bunkers-to-markers"], ["squad-unhoused"])


def test_documents_come_back_whole_and_name_their_format():
    datafax = Datafax(
        "Pillbox", locations=(Location("Door", 9, 8, "1"),), damage_chart=(("6", "x"),)
    )
    structures = (built(k.BUNKER, datafax=datafax, joins=("2",)),)
    assert documents.load_structures(documents.dump_structures(structures)) == structures
    with pytest.raises(ValueError, match="Format 2"):
        documents.load_datafax(documents.dump_datafax(datafax) | {"format": 2})
