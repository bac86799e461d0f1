import math
import random
import re
from dataclasses import replace

import pytest

from battles.table.pieces import Piece, distance
from battles.theatres.zone_mortalis.board.checks import board_problems
from battles.theatres.zone_mortalis.board.generate import generate
from battles.theatres.zone_mortalis.board.placing import MARKER_RADIUS, is_legal_spot, legal_spot
from battles.theatres.zone_mortalis.board.walking import walk
from rulesdata.problems import Severity
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import sections_of
from tests.zone_mortalis import surveying as survey

STRIPS = sections_of(next(iter(pack().configurations)))


def wall(left, top, right, bottom):
    across, down = right - left, bottom - top
    return Piece(f"{left},{top}", "wall", left + across / 2, top + down / 2, across, down)


DOOR = Piece("door", "door", 41, 19, 2, 1, number=3)
DIVIDED = [wall(0, 18, 20, 20), wall(20, 18, 40, 20), DOOR, wall(42, 18, 48, 20)]


def said(pieces, markers=None):
    problems = board_problems(pieces, STRIPS, markers)
    assert {problem.severity for problem in problems} <= {Severity.WARNING}
    return {problem.code: problem.message for problem in problems}


def test_quantities_are_compared_with_the_guidance():
    assert set(said([])) == {"few-walls", "few-doors"}
    crowd = [Piece("", "barricade", 5, 5, 3, 1)] * 33 + [Piece("", "light-area", 9, 9, 6, 6)] * 3
    problems = said([*crowd, DOOR, DOOR])
    assert "up to 32 barricades, and this board has 33" in problems["many-barricades"]
    assert "up to 2 light areas, and this board has 3" in problems["many-light-areas"]
    assert "2 standard and 0 wide" in problems["door-mix"]
    assert not {"many-barricades", "many-light-areas"} & set(said(crowd[1:-1]))


@pytest.mark.parametrize(
    ("kind", "size", "fits"),
    [
        ("wall", (2, 12), True),
        ("wall", (1.97, 1.97), True),
        ("wall", (13, 2), False),
        ("wall", (6, 4), False),
        ("wall", (6, 1), False),
        ("door", (1.5, 1), False),
        ("light-area", (6, 6), True),
        ("light-area", (4, 7), False),
    ],
)
def test_sizes_are_compared_with_the_guidance(kind, size, fits):
    assert (f"{kind}-size" not in said([Piece("", kind, 20, 20, *size)])) == fits


def test_a_door_belongs_in_a_gap_between_walls():
    assert not {"loose-door", "door-in-wall"} & set(said(DIVIDED))
    assert "Door 3 meets no wall at one end" in said(DIVIDED[:3])["loose-door"]
    assert "either end" in said([DOOR])["loose-door"]
    assert "door-in-wall" in said([*DIVIDED, replace(DOOR, x=10)])


@pytest.mark.parametrize("barrier", [wall(0, 18, 48, 20), Piece("", "wall", 24, 24, 60, 0.5, 10)])
def test_a_wall_from_edge_to_edge_cuts_markers_off(barrier):
    problems = board_problems([barrier], STRIPS, {1: (12, 12), 2: (12, 36), 3: (36, 36)})
    assert [p.message for p in problems if p.code == "unreachable-marker"] == [
        "With every door open, the top zone has no way to markers 2 and 3.",
        "With every door open, the bottom zone has no way to marker 1.",
    ]
    assert "of the 25 points" in said([barrier])["unreachable-marker"]


def test_sealed_floor_and_buried_markers_are_named():
    problems = said([wall(40, 0, 42, 8), wall(42, 6, 48, 8)], {2: (41, 4)})
    assert "Section 4 is walled off" in problems["sealed-floor"]
    assert problems["marker-in-wall"].startswith("Marker 2 ")
    assert "unreachable-marker" not in problems


def test_uneven_walks_come_with_their_figures():
    assert "uneven-walks" not in said([], {1: (24, 24)})
    # From the top it is 8" to the far side of the door, then 16.5" on; from the bottom, 12".
    message = said(DIVIDED, {1: (24, 24)})["uneven-walks"]
    assert re.search('about 2[45]" from the top zone and 12" from the bottom', message)


def test_a_walk_bends_round_walls_and_stops_at_closed_doors():
    assert walk(DIVIDED, (0, 0), (3, 4)).inches == 5
    way = walk(DIVIDED, (20, 10), (20, 30))
    assert way.path == ((20, 10), (40, 18), (40, 20), (20, 30))
    assert way.inches == pytest.approx(math.hypot(20, 8) + 2 + math.hypot(20, 10))
    assert way.doors == (3,)
    assert walk(DIVIDED, (20, 10), (20, 30), closed={3}) is None
    assert walk(DIVIDED, (10, 19), (20, 30)) is None
    assert walk(DIVIDED, (10, 18), (10, 8)).inches == 10


def test_a_walk_rounds_a_wall_at_a_slant():
    way = walk([Piece("", "wall", 24, 24, 2, 2, angle=45)], (20, 24), (28, 24))
    assert way.inches == pytest.approx(2 * math.hypot(4, math.sqrt(2)))


def test_walks_agree_with_a_survey_of_the_board():
    pieces, dice = generate("walks"), random.Random(1)
    floor = survey.floor_of(pieces)
    start, *ends = dice.sample(sorted(floor), 16)
    surveyed = survey.walks_from({start}, floor)
    for end in ends:
        way = walk(pieces, *((x + 0.5, y + 0.5) for x, y in (start, end)))
        assert 0.8 * surveyed[end] <= way.inches <= surveyed[end] + 0.01


def test_a_marker_moves_the_least_way_and_no_nearer_to_the_edge():
    assert legal_spot((12, 12), DIVIDED) == (12, 12)
    assert legal_spot((0, 0), []) == (0.75, 0.75)
    assert legal_spot((48, 24), []) == (47.25, 24)
    # Up is the shorter way out, but towards the top edge.
    across = wall(14, 11.5, 34, 13.5)
    assert legal_spot((24, 12), [across]) == (24, 14.25)
    middle = wall(23, 18, 25, 30)
    assert MARKER_RADIUS <= distance(legal_spot((24, 24), [middle]), middle.outline) < 1
    assert not is_legal_spot(DOOR.centre, DIVIDED)
