import hashlib
import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from battles.table.owned import CannotFit, Owned
from battles.theatres.zone_mortalis.board.catalogue import EXAMPLE_SHELF
from battles.theatres.zone_mortalis.board.checks import board_problems
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.board.placing import legal_spot
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import influx_point, marker_points, sections_of
from tests.zone_mortalis import surveying as survey
from tests.zone_mortalis.surveying import of_kind

BOARDS = [*((str(seed), None) for seed in range(24)), *((s, EXAMPLE_SHELF) for s in "abcd")]
INFLUX = [influx_point(h, v) for h, v in product(range(1, 6), repeat=2)]
DOORS = (Owned("Hatch", "door", 2, 1, count=8), Owned("Gate", "door", 1, 4, count=8))
board = cache(generate)


def codes(pieces, configuration=None):
    sections = sections_of(configuration or next(iter(pack().configurations)))
    return {problem.code for problem in board_problems(pieces, sections)}


def test_boards_meet_the_guidance():
    for case in BOARDS:
        pieces = board(*case)
        walls, doors, areas = (of_kind(pieces, kind) for kind in ("wall", "door", "light-area"))
        assert len(pieces) <= 150
        assert len(walls) >= 12
        assert all(wall.depth == 2 and 2 <= wall.width <= 12 for wall in walls)
        assert len(doors) >= 16
        assert sum(d.width == 2 for d in doors) == sum(d.width > 2 for d in doors) == len(doors) / 2
        assert [(d.number, d.rating) for d in doors] == [(n + 1, 0) for n in range(len(doors))]
        assert len(areas) <= 2
        assert all(max(area.width, area.depth) <= 6 for area in areas)
        if case[1] is None:
            assert 4 <= len(of_kind(pieces, "barricade")) <= 32
            assert 1 <= len(of_kind(pieces, "ladder")) <= 4
        assert codes(pieces) == set()


def test_pieces_lie_on_whole_inches_apart_and_on_the_table():
    for case in BOARDS:
        pieces = board(*case)
        assert len({piece.id for piece in pieces}) == len(pieces)
        assert not any(survey.overlap(*pair) for pair in combinations(pieces, 2))
        for piece in pieces:
            assert piece.angle in (0, 90)
            at = piece.centre if piece.kind == "door" else survey.edges(piece)
            assert all(inches % 1 == 0 and 0 <= inches <= 48 for inches in at)


def test_each_door_fills_a_gap_between_walls_and_has_floor_on_both_sides():
    for case in BOARDS:
        floor = survey.floor_of(board(*case))
        for door in of_kind(board(*case), "door"):
            gap = survey.squares_of(door)
            along, across = ((0, 1), (1, 0)) if door.angle else ((1, 0), (0, 1))
            for sign in (1, -1):
                end, face = (
                    {(x + sign * i, y + sign * j) for x, y in gap} for i, j in (along, across)
                )
                assert end - gap <= survey.SQUARES - floor
                assert face <= floor


def assert_open_and_fair(pieces):
    floor = survey.floor_of(pieces)
    walks_from = cache(lambda zone: survey.walks_from(zone, floor))
    missions = [marker_points(mission) or INFLUX for mission in pack().missions]
    spots = {point: legal_spot(point, pieces) for point in INFLUX}
    assert all(spots[point] == point for point in INFLUX if not {0, 48} & set(point))
    for configuration in pack().configurations:
        zones = [survey.zone_of(sections_of(configuration), zone) for zone in ("top", "bottom")]
        assert all(len(zone & floor) >= 0.7 * len(zone) for zone in zones)
        assert all(set(walks_from(zone)) == floor for zone in zones)
        for markers in missions:
            totals = [sum(survey.walk_to(spots[m], walks_from(z)) for m in markers) for z in zones]
            assert max(totals) <= 1.15 * min(totals)


@pytest.mark.parametrize(("seed", "owned"), BOARDS)
def test_both_zones_reach_all_the_floor_and_walk_as_far_in_every_mission_on_every_map(seed, owned):
    assert_open_and_fair(board(seed, owned))


def test_boards_differ_and_shut_doors_make_rooms_of_several_sizes():
    for case in BOARDS[:8]:
        rooms = survey.rooms_of(survey.floor_of(board(*case), solid=("wall", "door")))
        assert len({len(room) for room in rooms}) >= 5
    walls = [survey.SQUARES - survey.floor_of(board(*case)) for case in BOARDS]
    assert all(len(a & b) < 0.7 * len(a | b) for a, b in combinations(walls, 2))


def test_a_seed_gives_the_same_board_on_any_machine():
    boards = [generate("Gun  Deck", owned) for owned in (None, EXAMPLE_SHELF)]
    assert boards == [generate("gun deck", owned) for owned in (None, EXAMPLE_SHELF[::-1])]
    laid = [[(p.id, *map(float, survey.edges(p))) for p in pieces] for pieces in boards]
    assert hashlib.sha256(repr(laid).encode()).hexdigest()[:12] == "eeb4fc8bc3e9"


def random_shelf(dice):
    lengths = dice.sample([1.97, 2, 3, 3.86, 4, 5.5, 6, 8, 12, 15], 3)
    return [
        *(
            Owned(f"Wall {n}", "wall", n, dice.choice([1, 2, 2.2]), count=dice.randint(3, 40))
            for n in lengths
        ),
        *(Owned(f"Door {n}", "door", 0.5, n, count=dice.randint(1, 12)) for n in (2, 3.86, 6)),
        Owned("Sandbags", "barricade", 3.5, 1, count=dice.randint(1, 40)),
        Owned("Pipes", "light-area", dice.choice([4, 9]), 4, count=3),
        Owned("Hab", "ruin", 6, 6, count=4),
    ]


def test_a_shelf_gives_a_sound_board_of_its_own_pieces_and_never_more():
    dice = random.Random(5)
    for seed in range(12):
        shelf = random_shelf(dice)
        pieces = generate(str(seed), shelf)
        used = Counter((p.name, p.kind, p.width, p.depth) for p in pieces)
        assert used <= Counter({(p.name, p.kind, p.width, p.depth): p.count for p in shelf})
        assert not of_kind(pieces, "ruin")
        assert len(pieces) <= 150
        assert not any(survey.overlap(*pair) for pair in combinations(pieces, 2))
        assert all(-0.01 < inches < 48.01 for piece in pieces for inches in survey.edges(piece))
        for configuration in pack().configurations:
            assert codes(pieces, configuration) <= {
                "few-walls",
                "few-doors",
                "door-mix",
                "wall-size",
            }


def test_long_walls_frame_what_doors_they_can_and_the_shortfall_is_named():
    pieces = generate("a", [Owned("Bulkhead", "wall", 6, 2, count=24), *DOORS])
    doors = len(of_kind(pieces, "door"))
    assert 8 <= doors < 16
    assert f"at least 16 doors, and this board has {doors}." in board_problems(pieces)[0].message
    assert_open_and_fair(pieces)


def test_an_awkward_shelf_falls_back_on_poorer_drafts_instead_of_refusing():
    assert_open_and_fair(generate("s64", [Owned("W", "wall", 12, 2, count=24)]))


@pytest.mark.parametrize(
    ("walls", "has"),
    [
        (Owned("Few", "wall", 6, 2, count=3), "has 3"),
        (Owned("Long", "wall", 24, 2, count=12), "has none"),
        (Owned("Hab", "ruin", 6, 2, count=12), "has none"),
    ],
)
def test_too_few_usable_walls_are_refused(walls, has):
    with pytest.raises(CannotFit, match=f"at least 4 walls.* {has} that are"):
        generate("a", [walls, *DOORS])
