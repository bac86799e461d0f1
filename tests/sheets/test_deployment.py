import math
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.table.geometry import area, contains
from battles.table.layers import Note
from battles.table.svg import Frame
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment import zones
from battles.theatres.hive_war.deployment_map import deployment_svg, map_caption
from rulesdata.hive_war.pack import pack

MISSIONS = list(pack().missions)
LONG, SQUARE = (72, 48), (48, 48)
QUARTER_CIRCLE = math.pi * 81 / 4


def bounds(shape):
    xs, ys = zip(*shape, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def holds(zone, point):
    return any(contains(shape, point) for shape in zone.shapes)


@pytest.mark.parametrize(
    ("mission", "table", "near", "far"),
    [
        ("street-by-street", LONG, (0, 0, 24, 48), (48, 0, 72, 48)),
        ("street-by-street", SQUARE, (0, 0, 12, 48), (36, 0, 48, 48)),
        ("street-by-street", (36, 36), (0, 0, 6, 36), (30, 0, 36, 36)),
        ("street-by-street", (60, 44), (0, 0, 18, 44), (42, 0, 60, 44)),
        ("street-by-street", (48, 72), (0, 0, 48, 24), (0, 48, 48, 72)),
        ("total-domination", LONG, (0, 0, 72, 12), (0, 36, 72, 48)),
        ("annihilation-protocol", SQUARE, (0, 0, 48, 12), (0, 36, 48, 48)),
        ("desperate-defence", LONG, (0, 0, 24, 48), (60, 0, 72, 48)),
        ("desperate-defence", SQUARE, (0, 0, 12, 48), (36, 0, 48, 48)),
        ("desperate-defence", (44, 36), (0, 0, 12, 36), (32, 0, 44, 36)),
        ("desperate-defence", (72, 72), (0, 0, 12, 72), (60, 0, 72, 72)),
        ("desperate-defence", (96, 48), (0, 0, 24, 48), (84, 0, 96, 48)),
        ("the-vital-ground", LONG, (0, 0, 36, 24), (36, 24, 72, 48)),
        ("the-vital-ground", SQUARE, (0, 0, 24, 24), (24, 24, 48, 48)),
        ("assassination-in-the-ruins", LONG, (0, 0, 36, 24), (12, 12, 60, 36)),
        ("assassination-in-the-ruins", SQUARE, (0, 0, 24, 24), (12, 12, 36, 36)),
    ],
)
def test_zones_lie_where_the_mission_puts_them(mission, table, near, far):
    assert [bounds(zone.shapes[0]) for zone in zones(mission, table)] == [near, far]


def test_quarters_leave_out_the_central_circle():
    for zone in zones("the-vital-ground", LONG):
        assert area(zone.shapes[0]) == pytest.approx(36 * 24 - QUARTER_CIRCLE, abs=0.1)


def test_the_assassins_have_the_middle_less_the_defenders_zone():
    _, attacker = zones("assassination-in-the-ruins", LONG)
    assert area(attacker.shapes[0]) == pytest.approx(48 * 24 * 0.75 + QUARTER_CIRCLE, abs=0.1)
    assert holds(attacker, (33, 21))
    assert not holds(attacker, (20, 15))


def test_the_gauntlets_defender_has_both_strips():
    defender, attacker = zones("the-gauntlet", LONG)
    assert [bounds(shape) for shape in defender.shapes] == [(0, 0, 72, 6), (0, 42, 72, 48)]
    assert [bounds(shape) for shape in attacker.shapes] == [(0, 42, 72, 48)]


@pytest.mark.parametrize(
    ("roles", "letters"),
    [(("attacker", "defender"), "BA"), (("defender", "attacker"), "AB"), ((None, None), "")],
)
def test_zones_follow_the_roles(roles, letters):
    pair = zones("desperate-defence", LONG, roles)
    assert [zone.role for zone in pair] == ["defender", "attacker"]
    assert "".join(zone.letter for zone in pair) == letters


@pytest.mark.parametrize("table", [(35, 48), (72, 145)])
def test_a_table_out_of_range_is_refused(table):
    with pytest.raises(ValueError, match='36" to 144"'):
        zones("total-domination", table)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(MISSIONS), st.integers(36, 144), st.integers(36, 144))
def test_zones_are_sound_on_any_table(mission, width, depth):
    pair = zones(mission, (width, depth))
    for zone in pair:
        assert holds(zone, zone.anchor)
        for left, top, right, bottom in map(bounds, zone.shapes):
            assert 0 <= left < right <= width
            assert 0 <= top < bottom <= depth
    samples = [
        (width * (x + 0.37) / 15, depth * (y + 0.41) / 15) for x in range(15) for y in range(15)
    ]
    shared = [point for point in samples if all(holds(zone, point) for zone in pair)]
    assert not shared or mission == "the-gauntlet"
    if mission == "street-by-street":
        axis, length = (0, width) if width >= depth else (1, depth)
        assert all(abs(p[axis] - length / 2) >= 12 for zone in pair for p in zone.shapes[0])
    ElementTree.fromstring(deployment_svg(Brief(mission=mission, table=(width, depth))))


@pytest.mark.parametrize("mission", [None, *MISSIONS])
def test_a_map_needs_no_stylesheet_and_no_ids(mission):
    for node in ElementTree.fromstring(deployment_svg(Brief(mission=mission))).iter():
        assert not {"class", "style", "id"} & set(node.attrib)


def test_a_map_is_to_scale_and_gives_its_measurements():
    picture = ElementTree.fromstring(deployment_svg(Brief(mission="the-vital-ground")))
    outline = next(n for n in picture.findall("{*}rect") if n.get("fill") == "none")
    assert float(outline.get("width")) / float(outline.get("height")) == pytest.approx(1.5, 0.01)
    assert {'9"', '72"', '48"', "A", "B"} <= set(picture.itertext())


def test_further_layers_go_on_top_and_their_words_stay_text():
    svg = deployment_svg(
        Brief(mission="the-gauntlet"), [Note((36, 24), "<b>&Spire")], box=(300, 200)
    )
    last = ElementTree.fromstring(svg)[-1]
    assert last.text == "<b>&Spire"
    assert float(last.get("x")) == pytest.approx(Frame.fit(LONG, (300, 200)).at((36, 24))[0], 0.01)


def test_the_caption_says_where_the_zones_come_from():
    assert "community transcription" in map_caption(Brief(mission="total-domination"))
    assert "Ruling" not in map_caption(Brief(mission="total-domination"))
    assert "Ruling" in map_caption(Brief(mission="total-domination", table=SQUARE))
    assert "community" not in map_caption(Brief(mission="the-gauntlet"))
