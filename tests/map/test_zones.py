from dataclasses import replace
from xml.etree import ElementTree

import pytest

from battles.table.geometry import area, contains
from battles.table.pieces import distance
from battles.theatres.hive_war.battlefield import battlefield_svg
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.deployment import half_of, zone_of
from battles.theatres.hive_war.deployment_map import map_caption
from rulesdata.hive_war.pack import pack
from tests.map.conftest import STREET_CORNER

SIDES = (SideBrief("A", role="attacker"), SideBrief("B", role="defender"))


def depths(mission, **more):
    brief = Brief(mission=mission, sides=SIDES, **more)
    edge = 48 if mission in ("street-by-street", "desperate-defence") else 72
    return [area(zone_of(brief, letter).shapes[0]) / edge for letter in "AB"]


@pytest.mark.parametrize("mission", pack().missions)
@pytest.mark.parametrize("table", [(72, 48), (48, 48), (44, 60)])
@pytest.mark.parametrize("swapped", [False, True])
def test_each_half_holds_its_sides_zone(mission, table, swapped):
    brief = Brief(mission=mission, table=table, sides=SIDES, zones_swapped=swapped)
    for letter, enemy in ("AB", "BA"):
        half, zone = half_of(brief, letter), zone_of(brief, letter)
        assert area(half) == table[0] * table[1] / 2
        assert contains(half, zone.anchor)
        assert not contains(half_of(brief, enemy), zone.anchor)
        if (mission, letter) != ("assassination-in-the-ruins", "A"):
            assert max(distance(point, half) for point in zone.shapes[0]) < 1e-6
    ElementTree.fromstring(battlefield_svg(replace(brief, pieces=STREET_CORNER)))


def test_swapping_ends_turns_the_table_round():
    brief = Brief(mission="street-by-street", zones_swapped=True)
    assert {x for x, _ in zone_of(brief, "A").shapes[0]} == {48, 72}
    assert "Ends swapped" in map_caption(brief)


def test_an_agreed_depth_leaves_the_missions_own_limits():
    assert depths("total-domination", zone_depth=18) == [18, 18]
    assert depths("the-gauntlet", zone_depth=9) == [9, 9]
    assert depths("desperate-defence", zone_depth=18) == [12, 18]
    assert depths("street-by-street", zone_depth=30) == [24, 24]
    quarters = Brief(mission="the-vital-ground")
    assert battlefield_svg(replace(quarters, zone_depth=6)) == battlefield_svg(quarters)


def test_there_is_no_zone_until_the_roles_are_known():
    assert zone_of(Brief(), "A") is None
    assert zone_of(Brief(mission="the-gauntlet"), "A") is None


def test_the_picture_says_where_the_table_lies_in_it():
    svg = ElementTree.fromstring(battlefield_svg(Brief(), box=(387, 266)))
    assert [svg.get(f"data-{name}") for name in ("origin", "scale", "table")] == [
        "18 13",
        "5",
        "72 48",
    ]
