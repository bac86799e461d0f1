"""Areas, advice, the generator and the drawing, as pure functions."""

import hashlib
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from battles.table.owned import CannotFit, Owned
from battles.table.pieces import Piece, gap
from battles.theatres.terrain_40k.advice import table_problems
from battles.theatres.terrain_40k.areas import areas_of, carried
from battles.theatres.terrain_40k.drawing import key_svg, map_svg
from battles.theatres.terrain_40k.generate import generate
from battles.theatres.terrain_40k.stock import placed

TABLE = (60, 44)
MAT = Piece("mat", "area", 20, 20, 10, 6, number=3)


def feature(kind="dense", x=20, y=20, width=4, depth=4, height=5):
    return Piece(f"{kind}-{x}", kind, x, y, width, depth, rating=height)


def codes(*pieces, table=TABLE):
    return {problem.code for problem in table_problems(table, pieces)}


def marks(pieces, table=None):
    """What stands where; with `table`, as the player opposite sees it."""
    corners = (
        [(table[0] - x, table[1] - y) if table else (x, y) for x, y in piece.outline]
        for piece in pieces
    )
    return [(p.kind, p.rating, shape) for p, shape in zip(pieces, corners, strict=True)]


def assert_symmetric(table, pieces):
    for kind, height, shape in marks(pieces, table):
        assert any(
            (kind, height) == (other, tall)
            and all(any(abs(x - u) + abs(y - v) < 0.05 for u, v in twin) for x, y in shape)
            for other, tall, twin in marks(pieces)
        )


@pytest.mark.parametrize(
    ("kinds", "obscures", "hides"),
    [
        (["exposed"], False, False),
        (["light"], True, False),
        (["dense"], True, True),
        (["exposed", "dense"], True, True),
    ],
)
def test_an_area_takes_its_rules_from_its_features(kinds, obscures, hides):
    (area,) = areas_of([MAT, *map(feature, kinds)])
    assert (area.number, area.categories) == (3, set(kinds))
    assert (area.is_obscuring, area.can_hide) == (obscures, hides)


def test_a_lone_feature_is_its_own_area():
    lone = feature(x=40)
    _, area = areas_of([lone, MAT])
    assert (area.number, area.outline, area.features) == (4, lone.outline, (lone,))


def test_a_feature_turns_about_its_boundary():
    moved = carried(feature(x=23), MAT, replace(MAT, x=30, angle=90))
    assert (moved.x, moved.y, moved.angle) == (30, 23, 90)


def test_a_feature_may_touch_its_boundary_but_not_cross_it():
    assert "sticks-out" not in codes(MAT, feature(x=23))
    assert "sticks-out" in codes(MAT, feature(x=23.25))
    assert "empty-area" in codes(MAT)
    assert "off-table" in codes(feature("light", x=1))


def test_what_lies_partly_over_an_area_is_flagged():
    assert "overlap" in codes(MAT, feature(x=26))
    assert "overlap" in codes(MAT, replace(MAT, id="other", x=29, number=4))
    assert "overlap" not in codes(MAT, feature(x=27))
    assert "overlap" not in codes(feature(x=25), feature(x=26))


def test_dense_terrain_is_scarce_under_a_tenth_of_the_table():
    assert "scarce-dense" not in codes(MAT, feature(), table=(25, 24))
    assert "scarce-dense" in codes(MAT, feature(), table=(25, 25))
    assert "scarce-dense" in codes(MAT, feature("light"), table=(25, 24))


@pytest.mark.parametrize(
    ("x", "height", "is_tight"),
    [
        (28, 5, False),
        (27.75, 5, True),
        (24, 5, False),
        (27, 2, False),
        (27, 3, True),
        (27, 0, True),
    ],
)
def test_large_models_need_room_between_dense_features(x, height, is_tight):
    assert ("tight-gap" in codes(feature(), feature(x=x, height=height))) is is_tight


@pytest.mark.parametrize(("x", "is_tight"), [(6, False), (5.75, True), (54, False), (54.25, True)])
def test_large_models_need_room_by_the_edges(x, is_tight):
    assert ("tight-edge" in codes(feature(x=x))) is is_tight


@pytest.mark.parametrize("table", [(24, 24), (30, 22), (44, 30), TABLE, (37, 53), (90, 44)])
def test_generated_tables_are_symmetric_and_sound(table):
    for seed in "abcde":
        pieces = generate(table, seed)
        areas = areas_of(pieces)
        assert table_problems(table, pieces) == []
        assert [area.number for area in areas] == list(range(1, len(areas) + 1))
        assert all(gap(a.outline, b.outline) > 2.4 for a, b in combinations(areas, 2))
        assert_symmetric(table, pieces)


def test_a_seed_repeats_and_others_differ():
    assert generate(TABLE, " Ash  Gate") == generate(TABLE, "ash gate")
    tables = {generate(TABLE, str(seed)) for seed in range(6)}
    assert len(tables) == 6
    assert all({p.kind for p in t} == {"area", "dense", "light", "exposed"} for t in tables)


def test_a_seed_means_what_it_always_has():
    laid = [generate(TABLE, str(seed)) for seed in range(3)]
    assert hashlib.sha256(repr(laid).encode()).hexdigest()[:12] == "86bced59a30f"


def test_the_largest_table_keeps_within_the_limit_on_pieces():
    assert 100 < len(generate((144, 144), "a")) <= 150


def test_a_table_with_no_room_is_refused():
    with pytest.raises(CannotFit, match="too small"):
        generate((6, 6), "a")


def test_owned_terrain_is_laid_in_pairs():
    shelf = [Owned("Mat", "area", 10, 6, count=2), Owned("Block", "dense", 8, 4, count=5)]
    pieces = generate(TABLE, "a", shelf)
    assert sorted(piece.name for piece in pieces) == ["Block"] * 4 + ["Mat"] * 2
    assert codes(*pieces) <= {"scarce-dense"}
    assert_symmetric(TABLE, pieces)
    with pytest.raises(CannotFit, match="two of a feature"):
        generate(TABLE, "a", [Owned("Block", "dense", 8, 4)])


def test_a_new_feature_fills_an_empty_area_or_else_stands_clear():
    first = placed(TABLE, feature(x=0, y=0), [MAT])
    assert first.centre == MAT.centre
    assert gap(placed(TABLE, feature(x=0, y=0), [MAT, first]).outline, MAT.outline) > 0


def test_the_drawing_has_each_piece_with_heights_and_measurements():
    pieces = [MAT, feature(), feature("light", x=40), feature("exposed", x=50)]
    svg = ElementTree.fromstring(map_svg(TABLE, pieces))
    assert {g.get("data-piece") for g in svg} - {None} == {piece.id for piece in pieces}
    assert {"15, 17", '5"', "3", "4", "5"} <= set(svg.itertext())
    assert "obscures and hides" in key_svg(pieces)
    assert key_svg([]) == ""
