import random
from dataclasses import replace

import pytest

from battles.table.pieces import Piece
from battles.theatres.hive_war.brief import Marker, Target
from battles.theatres.hive_war.markers.areas import ROW, boxes
from battles.theatres.hive_war.markers.checks import check_markers
from battles.theatres.hive_war.markers.kinds import sitings
from battles.theatres.hive_war.markers.rules import legal_area, legal_ruins
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from tests.markers.tables import CITY, battle, side

# Street by Street keeps its zones 12" from the centreline: x 0-24 and 48-72.
OUTSIDE_ENEMY = [(47.9, 5), (1, 1)], [(48, 5), (70, 40)]
OWN_ZONE = [(24, 47), (0, 0)], [(24.1, 47), (60, 5)]
SEWER = [(30.1, 5), (41.9, 45)], [(30, 5), (42, 5), (10, 24), (32, 24, 1)]
SPOTS = {
    "vox-relay-station": ([(19, 10), (36, 24), (17, 17)], [(19.1, 10), (36.1, 24), (18, 18)]),
    "ammo-cache": ([(30.1, 18), (41, 24), (50, 40)], [(30, 18), (41.1, 24), (44, 6)]),
    "structural-charges": ([(32, 24), (36, 24)], [(36.1, 24), (10, 10)]),
    "automated-turret": ([(1, 47), (41, 24)], [(41.1, 24), (25, 47), (60, 40)]),
    "sewer-access-point": SEWER,
    "snipers-nest": ([(32, 24, 2), (10, 10, 0)], [(32, 24, 1), (60, 40, 3), (28.9, 24, 0)]),
    "vantage-point": ([(32, 24, 1), (64, 44, 3)], [(32, 24, 0), (32, 24, 3), (10, 10), (44, 6, 1)]),
    "disruption-emitter": OUTSIDE_ENEMY,
    "melta-minefield": OUTSIDE_ENEMY,
    "graviton-snares": OUTSIDE_ENEMY,
    "frag-minefield": OUTSIDE_ENEMY,
    "contingency-device": OWN_ZONE,
    "forward-ammunition-drop": ([(30.1, 5), (70, 5)], [(30, 5), (2, 2)]),
    "strategic-cogitator-array": OWN_ZONE,
    "tank-traps": OUTSIDE_ENEMY,
    "shroud-canister": ([(0, 0), (72, 48)], [(73, 5), (5, 5, 1)]),
    "neutron-bomb": OUTSIDE_ENEMY,
    "auto-repair-servitor-clade": OWN_ZONE,
    "wayfinder-device": OUTSIDE_ENEMY,
    "booby-traps": OUTSIDE_ENEMY,
    "sewer-rats": SEWER,
}


def codes(own, other=None, **more):
    return [problem.code for problem in check_markers(battle(own, other, **more), own)]


def at(pick, x, y, level=0, index=1):
    return Marker(pick, index, x, y, level=level)


def ready(slug, *markers):
    """Side A, with whatever must come before this pick's markers."""
    named = slug == "structural-charges"
    target = Target(slug, (1,), shown=True) if named else Target(slug, rolled=1)
    return side("A", slug, targets=[target], markers=list(markers))


def test_every_pick_that_goes_anywhere_has_a_rule_and_a_code_of_its_own():
    choices = [*pack().assets.values(), *pack().stratagems.values()]
    placed = [each for each in choices if each.markers or each.target not in (None, "unit")]
    assert len({each.placement.code for each in placed}) == len(placed) == 31
    assert {each.slug for each in placed if each.placement.sites} == SPOTS.keys()
    assert all(p.markers == p.placement.die + p.placement.plus for p in placed if p.placement.die)


@pytest.mark.parametrize("slug", SPOTS)
def test_each_marker_under_its_own_rule(slug):
    legal, illegal = SPOTS[slug]
    assert [spot for spot in legal if codes(ready(slug, at(slug, *spot)))] == []
    assert [spot for spot in illegal if not codes(ready(slug, at(slug, *spot)))] == []


@pytest.mark.parametrize("mission", ["street-by-street", "the-vital-ground"])
def test_the_shading_is_where_the_check_is_content(mission):
    dice = random.Random(mission)
    pieces = (*CITY, Piece("r4", "ruin", 28, 40, 9, 5, angle=30, levels=1, number=4))
    for slug in ("vox-relay-station", "ammo-cache", "automated-turret", "sewer-rats"):
        own = ready(slug, at(slug, 36, 10, index=2))
        brief = battle(own, mission=mission, pieces=pieces)
        area = legal_area(brief, own, sitings(own)[0], 1)
        shaded = list(boxes(area, brief.table))
        for _ in range(150):
            x, y = dice.uniform(0, 72), (dice.randrange(round(48 / ROW)) + 0.5) * ROW
            is_shaded = any(box[0] < x < box[2] and box[1] < y < box[3] for box in shaded)
            assert is_shaded == any(all(each.holds((x, y)) for each in group) for group in area)


def test_a_plain_area_is_one_rectangle():
    own = ready("sewer-access-point")
    assert list(boxes(legal_area(battle(own), own, sitings(own)[0], 1), (72, 48))) == [
        (30, 0, 42, 48)
    ]


def test_a_breach_gives_the_limit_and_the_distance():
    own = ready("ammo-cache", at("ammo-cache", 28.5, 24))
    [problem] = check_markers(battle(own), own)
    assert problem.message == 'Ammo Cache (AC) must be over 6" from its own zone (it is 4.5").'
    assert problem.subject == "ammo-cache"


@pytest.mark.parametrize(
    ("own", "theirs", "gap", "is_legal"),
    [
        ("sewer-access-point", "sewer-rats", 6, False),
        ("sewer-access-point", "sewer-rats", 6.1, True),
        ("frag-minefield", "neutron-bomb", 6, False),
        ("frag-minefield", "neutron-bomb", 6.1, True),
        ("frag-minefield", "sewer-rats", 0, True),
        ("booby-traps", "booby-traps", 0, True),
    ],
)
def test_spacing_from_the_other_sides_markers(own, theirs, gap, is_legal):
    other = side("B", theirs, markers=[at(theirs, 36, 10 + gap)])
    assert codes(ready(own, at(own, 36, 10)), other) == ([] if is_legal else ["marker-spacing"])


@pytest.mark.parametrize(("gap", "faults"), [(3, 0), (2.9, 2)])
def test_traps_may_be_exactly_three_inches_apart(gap, faults):
    traps = at("booby-traps", 30, 10), at("booby-traps", 30 + gap, 10, index=2)
    assert codes(ready("booby-traps", *traps)) == ["marker-spacing"] * faults


@pytest.mark.parametrize(
    ("pick", "legal"),
    [
        (Pick("p", "demolition"), [1, 3]),
        (Pick("p", "preliminary-bombardment"), [1, 3]),
        (Pick("p", "fortified-position", free=True), [2]),
        (Pick("p", "fortified-position"), [1, 2, 3]),
        (Pick("p", "collapsed-sector"), [1, 2, 3]),
    ],
)
def test_which_ruins_a_pick_may_name(pick, legal):
    for ruin in (1, 2, 3):
        own = side("A", pick, targets=[Target("p", (ruin,))])
        assert codes(own) == ([] if ruin in legal else ["ruin-zone"])
    assert [ruin.number for ruin in legal_ruins(battle(own), own, sitings(own)[0])] == legal


def test_a_key_building_is_kept_off_its_own_sides_others_only():
    own = side("A", "fuel-depot", "power-node", targets=[Target("power-node", (1,))])
    other = side("B", "sacred-ground", targets=[Target("sacred-ground", (2,))])
    assert [r.number for r in legal_ruins(battle(own, other), own, sitings(own)[0])] == [2, 3]


def test_swapped_ends_swap_the_rules():
    own = ready("contingency-device", at("contingency-device", 60, 5))
    assert codes(own, zones_swapped=True) == []


def test_a_ruin_must_exist_unless_there_is_no_map():
    own = side("A", "demolition", targets=[Target("demolition", (9,))])
    assert (codes(own), codes(own, pieces=())) == (["no-such-ruin"], [])


def test_a_bombardment_is_held_to_its_roll_and_to_the_ruins_there_are():
    slug = "preliminary-bombardment"
    assert codes(side("A", slug, targets=[Target(slug, (1, 3), rolled=1)])) == ["too-many-ruins"]
    assert codes(side("A", slug, targets=[Target(slug, (1, 3), rolled=3)])) == ["no-legal-ruin"]


def test_it_says_when_there_is_no_legal_spot():
    flat = tuple(replace(piece, levels=0) for piece in CITY)
    assert codes(side("A", "vantage-point"), pieces=flat) == ["no-legal-spot"]
    assert codes(side("A", "snipers-nest"), pieces=CITY[2:]) == ["no-legal-spot"]
    assert codes(side("A", "vantage-point", "snipers-nest")) == []


def test_zones_bind_nothing_until_the_roles_are_known():
    own = ready("contingency-device", at("contingency-device", 36, 24))
    assert codes(own, mission="desperate-defence") == codes(own, mission=None) == []
