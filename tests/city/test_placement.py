from dataclasses import replace

import pytest

from battles.table.pieces import Piece
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.placement import check_city


def ruin(number, x, y, size=6, **more):
    return Piece(f"r{number}", "ruin", x, y, size, size, number=number, **more)


def other(kind, x, y, width=4, depth=4, name=""):
    return Piece(name or kind, kind, x, y, width, depth)


ROW = (ruin(1, 36, 24), ruin(2, 45, 24), ruin(3, 59, 24))
"""Exactly 3" and then exactly 8" apart."""


def found(*pieces, **terms):
    brief = Brief(**{"density": "ash", **terms}, pieces=pieces)
    return [(problem.code, problem.subject) for problem in check_city(brief)]


def test_the_limits_themselves_are_legal():
    assert found(*ROW, other("rubble", 29, 24), ruin(4, 3, 3)) == []
    assert found(ruin(1, 47, 24), ruin(2, 56, 24), ruin(3, 65, 24)) == []
    assert found() == []


@pytest.mark.parametrize(
    ("index", "change", "problems"),
    [
        (1, {"x": 44.8, "width": 6.2}, [("broken-chain", "r3"), ("ruins-too-close", "r2")]),
        (1, {"angle": 45}, [("ruins-too-close", "r2")]),
        (2, {"x": 59.2}, [("broken-chain", "r3")]),
        (2, {"x": 27}, [("broken-chain", "r3")]),
        (1, {"levels": 1}, [("not-tallest", "r1")]),
        (2, {"levels": 1}, [("not-tallest", "r1"), ("not-tallest", "r2")]),
        (2, {"depth": 12.5}, [("oversize-ruin", "r3")]),
        (2, {"depth": 50}, [("off-the-table", "r3"), ("oversize-ruin", "r3")]),
    ],
)
def test_each_fault_names_its_ruin(index, change, problems):
    ruins = list(ROW)
    ruins[index] = replace(ruins[index], **change)
    assert found(*ruins) == problems


def test_the_first_ruin_stays_near_the_centre():
    assert found(*(replace(r, y=35.2) for r in ROW)) == [("far-from-centre", "r1")]


def test_the_number_of_ruins():
    assert found(*ROW[:2]) == [("too-few-ruins", "")]
    (problem,) = check_city(Brief(density="ash", pieces=(*ROW, ruin(4, 3, 3), ruin(5, 3, 45))))
    assert (problem.code, problem.severity) == ("many-ruins", "warning")
    assert found(*ROW[:2], density=None) == []


def test_with_no_room_by_the_last_ruin_any_other_will_do():
    def strip(number, x):
        return Piece(f"r{number}", "ruin", x, 18, 12, 36, number=number)

    def chain(x):
        problems = found(strip(1, 36), strip(2, 51), strip(3, x), table=(66, 36))
        return [problem for problem in problems if problem[0] != "oversize-ruin"]

    assert chain(21) == []
    assert chain(6) == [("broken-chain", "r3")]


def test_with_no_room_by_any_ruin_anywhere_will_do():
    # Only the strip beside a wall of two ruins is free, and the third is too big for it.
    wall = [Piece(f"r{n}", "ruin", 18, y, 12, 16, number=n) for n, y in ((1, 18), (2, 37))]
    huge = ruin(3, 90, 90, size=30)
    assert ("broken-chain", "r3") not in found(*wall, huge, table=(36, 48))
    assert ("broken-chain", "r3") in found(*wall, replace(huge, width=6, depth=6), table=(36, 48))


def test_streets_join_and_can_be_blocked_but_otherwise_keep_their_distance():
    street = other("street", 36, 6, width=72)
    crossing = other("street", 10, 24, depth=48, name="crossing")
    assert found(*ROW, other("barricade", 30, 6, width=1), street, crossing) == []
    assert found(*ROW, street, other("rubble", 50, 11)) == [("terrain-too-close", "rubble")]
    assert found(*ROW, street, other("building", 50, 6)) == [("terrain-too-close", "building")]
    assert found(*ROW, replace(street, y=19)) == [("terrain-too-close", "street")]


def test_what_the_missions_need():
    assert found(*ROW, mission="desperate-defence") == [("no-ruin-in-zone", "")]
    assert found(*ROW, ruin(4, 23.5, 5), mission="desperate-defence") == []
    assert found(*ROW, mission="desperate-defence", zones_swapped=True) == []
    assert found(*ROW, mission="the-vital-ground") == [("vital-ground-can-fall", "r1")]


@pytest.mark.parametrize("name", ["", "Tank Traps"])
def test_tank_traps_are_spoken_of_as_one_piece(name):
    traps = other("tank-traps", 29.9, 24, name=name)
    [problem] = check_city(Brief(density="ash", pieces=(*ROW, traps)))
    assert problem.message.startswith('The row of tank traps is 1.1" from ruin 1.')
