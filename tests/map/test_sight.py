import math

import pytest

from battles.table.geometry import area, clip, grown
from battles.table.pieces import Piece, distance
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.sight import Shot, cover_at, trace


def ruin(number, x, width, **more):
    """On the line y = 10, from x - width / 2 to x + width / 2."""
    return Piece(f"r{number}", "ruin", x, 10, width, 6, number=number, **more)


def along(pieces, start=0, end=40, **more):
    return trace(pieces, (start, 10), (end, 10), **more)


def test_a_turned_square_is_crossed_along_its_diagonal():
    start, end = clip((0, 10), (40, 10), ruin(1, 20, 6, angle=45).outline)
    assert start == pytest.approx((20 - 3 * math.sqrt(2), 10))
    assert end == pytest.approx((20 + 3 * math.sqrt(2), 10))


@pytest.mark.parametrize("line", [((0, 7), (40, 7)), ((14, 10), (20, 4)), ((0, 10), (17, 10))])
@pytest.mark.parametrize("angle", [0, 90])
def test_a_line_along_a_wall_past_a_corner_or_up_to_a_wall_crosses_nothing(line, angle):
    assert clip(*line, ruin(1, 20, 6, angle=angle).outline) is None


def test_a_grown_shape_keeps_its_distance():
    outline = ruin(1, 20, 8, angle=30).outline
    ring = grown(outline, 12)
    assert [distance(point, outline) for point in ring] == pytest.approx([12] * len(ring))
    assert area(ring) == pytest.approx(48 + 28 * 12 + math.pi * 144, rel=1e-3)


def test_range_is_flat_and_may_be_nothing():
    assert trace([], (1, 1), (4, 5)).range == 5
    assert along([ruin(1, 20, 6)], 20, 20).range == 0


@pytest.mark.parametrize(
    ("width", "is_night", "is_blocked"),
    [(6, False, False), (6.1, False, True), (3, True, False), (3.1, True, True)],
)
def test_only_more_than_the_limit_blocks(width, is_night, is_blocked):
    sight = along([ruin(1, 20, width, angle=180)], is_night=is_night)
    assert (sight.through, sight.is_blocked) == (width, is_blocked)


def test_ruins_add_up_in_order_from_the_firer():
    sight = along([ruin(1, 30, 4), ruin(2, 10, 3)])
    assert [(each.piece.number, each.inches) for each in sight.crossings] == [(2, 3), (1, 4)]
    assert sight.is_blocked


def test_seeing_in_is_free_and_seeing_out_is_not():
    deep = [ruin(1, 20, 12)]
    assert along(deep, 0, 25).through == 0
    assert along(deep, 25, 0).through == 11
    inside = along(deep, 15, 25)
    assert inside.is_same_ruin
    assert not inside.is_blocked


def test_a_fallen_ruin_is_rubble():
    sight = along([ruin(1, 20, 12)], 0, 25, ruins={1: Ruin(1, "r1", collapsed_in=2)})
    assert cover_at(sight, Shot(fortified=True, ordnance=True)).save == 5
    assert not along([ruin(1, 20, 12)], ruins={1: Ruin(1, "r1", collapsed_in=2)}).is_blocked


def test_a_building_blocks_until_it_is_a_ruin():
    building = [Piece("b", "building", 20, 10, 4, 4)]
    assert along(building).is_blocked
    assert not along(building, 0, 20).is_blocked
    assert not along(building, 20, 0).is_blocked
    wrecked = along(building, ruins={5: Ruin(5, "b")})
    assert (wrecked.through, wrecked.is_blocked) == (4, False)


@pytest.mark.parametrize(
    ("kind", "target", "shot", "hides", "save"),
    [
        ("barricade", 21.5, Shot(), True, 4),
        ("barricade", 21.5, Shot(ordnance=True, fortified=True), True, 4),
        ("barricade", 21.6, Shot(), False, None),
        ("barricade", 19, Shot(), False, None),
        ("razor-wire", 21, Shot(vantage=True), True, None),
        ("tank-traps", 21, Shot(vantage=True), True, 6),
        ("tank-traps", 21, Shot(vehicle=True), True, None),
    ],
)
def test_an_obstacle_matters_to_a_target_close_behind_it(kind, target, shot, hides, save):
    sight = along([Piece("o", kind, 20, 10, 1, 4)], 0, target)
    cover = cover_at(sight, shot)
    assert (bool(sight.obstacles), cover and cover.save) == (hides, save)


@pytest.mark.parametrize(
    ("shot", "save"),
    [
        (Shot(), 4),
        (Shot(fortified=True), 3),
        (Shot(ordnance=True), 5),
        (Shot(fortified=True, vantage=True), 4),
        (Shot(ordnance=True, vantage=True), 6),
        (Shot(fortified=True, ordnance=True, vantage=True), 5),
    ],
)
def test_cover_modifiers_add_up(shot, save):
    assert cover_at(along([ruin(1, 20, 6)], 0, 20), shot).save == save


def test_the_best_save_is_taken_after_its_modifiers():
    sight = along([ruin(1, 20, 6), Piece("o", "barricade", 16.5, 10, 1, 4)], 0, 17.5)
    assert cover_at(sight, Shot(ordnance=True)).source == "Barricade"
    assert cover_at(sight, Shot(fortified=True)).source == "City Ruin"
