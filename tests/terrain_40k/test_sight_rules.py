"""Obscuring, Solid, Hidden and the Benefit of Cover, and the text's three captioned scenes."""

from dataclasses import replace

import pytest

from battles.table.pieces import Piece
from battles.theatres.terrain_40k.areas import areas_of
from battles.theatres.terrain_40k.survey import Look, Squad, survey
from rulesdata.terrain_40k.keywords import KEYWORDS, keywords_in
from rulesdata.terrain_40k.sight import BS_PENALTY, Model

INCH_BASE = 25.4


def block(kind, x, y, width, depth, angle=0):
    return Piece(f"{kind}-{x}-{y}", kind, x, y, width, depth, angle)


def unit(*places, keyword="INFANTRY", **more):
    return Squad(places, frozenset({keyword}), **{"base_mm": INCH_BASE, **more})


def look(pieces, one, other, **seen):
    """The first looking at the second, and the second at the first."""
    return survey(areas_of(pieces), one, other, Look(**seen)).verdicts


def sight(pieces, one, other, **seen):
    return tuple(verdict.visible for verdict in look(pieces, one, other, **seen))


RUIN = [block("area", 20, 20, 12, 12), block("dense", 20, 25, 10, 1)]


def test_the_hidden_and_obscuring_scene():
    a, d = unit((8, 19), (8, 21)), unit((37, 19), (37, 21))
    b, c = unit((24, 19), (24, 21)), unit((16, 19), (16, 21))
    assert sight(RUIN, a, d) == (False, False)
    assert look(RUIN, d, b)[0].hidden == look(RUIN, d, c)[0].hidden == (1, 2)
    assert sight(RUIN, d, b) == (True, True)
    assert sight(RUIN, d, c) == (False, True)


def test_the_solid_scene():
    pieces = [block("area", 20, 20, 12, 12), block("dense", 25, 20, 1, 10)]
    a, b, c = unit((45, 20)), unit((22, 20), shot=True), unit((22, 22), shot=True, elevation=4)
    assert sight(pieces, a, b, gap=1.5) == (False, False)
    assert sight(pieces, a, c, gap=4.5) == (True, True)


def test_the_benefit_of_cover_scene():
    pieces = [
        block("light", 20, 12, 6, 4),
        block("light", 20, 24, 6, 4),
        block("light", 14, 34, 4, 4),
    ]
    e = unit((4, 19), (4, 20))
    a, b = unit((14, 2), (15, 3)), unit((18, 12), (15, 12))
    c, d = unit((19, 24), (21, 24)), unit((20, 36.6), keyword="VEHICLE", base_mm=100)
    verdicts = [look(pieces, e, target)[0] for target in (a, b, c, d)]
    assert [each.visible for each in verdicts] == [True] * 4
    assert [each.cover for each in verdicts] == [False, False, True, True]
    assert "Model 2 is fully visible" in verdicts[1].reasons[-1].why
    assert BS_PENALTY == 1


@pytest.mark.parametrize(("kind", "seen"), [("exposed", True), ("light", False), ("dense", False)])
def test_light_and_dense_areas_obscure(kind, seen):
    pieces = [block("area", 20, 20, 6, 6), block(kind, 20, 22, 1, 1)]
    assert sight(pieces, unit((10, 19)), unit((30, 19))) == (seen, seen)


@pytest.mark.parametrize(("x", "seen"), [(16.5, True), (16.4, False)])
def test_an_area_that_a_base_touches_does_not_obscure(x, seen):
    assert sight([block("light", 20, 20, 6, 6)], unit((x, 20)), unit((30, 20))) == (seen, seen)


@pytest.mark.parametrize(("slit", "seen"), [(0, False), (0.05, True)])
def test_two_areas_obscure_together_unless_a_line_fits_between(slit, seen):
    pieces = [block("light", 20, 17.2, 2, 6), block("light", 20, 23.2 + slit, 2, 6)]
    assert sight(pieces, unit((10, 20)), unit((30, 20))) == (seen, seen)


@pytest.mark.parametrize(("gap", "height", "seen"), [(3, 3, False), (3.01, 3, True), (4, 4, False)])
def test_solid_blocks_gaps_up_to_its_height(gap, height, seen):
    inside, outside = unit((20, 20)), unit((20, 30))
    assert sight(RUIN, inside, outside, gap=gap, solid_height=height) == (seen, seen)


def test_only_dense_features_are_solid():
    pieces = [RUIN[0], replace(RUIN[1], kind="light")]
    assert sight(pieces, unit((20, 20)), unit((20, 30)), gap=1) == (True, True)
    assert sight(pieces, unit((20, 20)), unit((20, 30)), walled=True) == (False, False)


@pytest.mark.parametrize(
    ("inches", "more", "seen"),
    [
        (15, {}, True),
        (15.01, {}, False),
        (15.01, {"shot": True}, True),
        (12, {"detection": 12}, True),
        (12.01, {"detection": 12}, False),
        (12, {"elevation": 9}, True),
        (12.01, {"elevation": 9}, False),
    ],
)
def test_a_hidden_model_is_seen_within_its_own_detection_range(inches, more, seen):
    assert sight(RUIN, unit((21 + inches, 20)), unit((20, 20), **more)) == (seen, True)


@pytest.mark.parametrize("keyword", KEYWORDS)
def test_only_three_keywords_hide_or_shelter(keyword):
    model = Model(frozenset({keyword}), in_area=True, in_dense_area=True)
    assert model.hidden == model.sheltered == (keyword in ("INFANTRY", "BEASTS", "SWARM"))


@pytest.mark.parametrize("kind", ["exposed", "light"])
def test_an_area_with_nothing_dense_gives_cover_but_hides_nobody(kind):
    verdict = look([block(kind, 20, 20, 6, 6)], unit((50, 20)), unit((20, 20)))[0]
    assert (verdict.visible, verdict.hidden, verdict.cover) == (True, (), True)


def test_models_are_hidden_one_by_one():
    verdict = look(RUIN, unit((55, 20)), unit((25, 20), (27, 20)))[0]
    assert (verdict.hidden, verdict.seen, verdict.cover) == ((1,), (2,), False)


def test_each_model_may_meet_either_condition_for_cover():
    target = unit((25, 20), (27, 20), screened=frozenset({2}))
    assert look(RUIN, unit((35, 20)), target)[0].cover


def test_cover_is_judged_for_each_attacking_model():
    tank = unit((30, 20), keyword="VEHICLE", base_mm=100)
    verdict = look([block("light", 25, 17, 2, 6)], unit((10, 20), (30, 35)), tank)[0]
    assert (verdict.watchers, verdict.cover_against, verdict.cover) == ((1, 2), (1,), False)


def test_keywords_are_read_as_army_data_writes_them():
    assert keywords_in(["Beast", " infantry", "Swarms", "Grenades"]) == {
        "BEASTS",
        "INFANTRY",
        "SWARM",
    }
