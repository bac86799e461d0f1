"""What is amiss with a table. The figures for scarcity and room are our rulings."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from battles.table.geometry import Size
from battles.table.pieces import Piece, gap
from battles.theatres.terrain_40k.areas import DENSE, SLACK, Area, areas_of, title_of
from battles.theatres.terrain_40k.spacing import is_apart
from rulesdata.problems import Problem, Severity
from rulesdata.terrain_40k.pack import figure

ROOM = figure("layout-advice", "room")
LEAST_DENSE_SHARE = figure("layout-advice", "dense_percent") / 100


def table_problems(table: Size, pieces: Sequence[Piece]) -> list[Problem]:
    areas = areas_of(pieces)
    return [*_boundaries(table, areas), *_scarcity(table, areas), *_room(table, areas)]


def dense_share(table: Size, areas: Sequence[Area]) -> float:
    covered = sum(area.piece.width * area.piece.depth for area in areas if area.can_hide)
    return covered / (table[0] * table[1])


def _boundaries(table: Size, areas: Sequence[Area]) -> Iterator[Problem]:
    for area in areas:
        for feature in area.sticking_out:
            message = (
                f"{title_of(feature)} sticks out of Area {area.number}. A feature must stand "
                "wholly within its boundary: move it, or enlarge the area."
            )
            yield Problem("sticks-out", Severity.BREACH, message, feature.id)
        if not area.features:
            message = f"Area {area.number} holds no feature. Put at least one in it, or remove it."
            yield Problem("empty-area", Severity.BREACH, message, area.piece.id)
        if _from_edge(table, area.piece) < -SLACK:
            message = f"Area {area.number} hangs over the table's edge."
            yield Problem("off-table", Severity.WARNING, message, area.piece.id)
    for first, second in combinations(areas, 2):
        # Lone features that meet are one of the ways to mark out an area.
        if not first.is_lone and not is_apart(first.piece, second.piece, -SLACK):
            message = (
                f"{title_of(second.piece)} is only partly in Area {first.number}. "
                "Move it wholly in, or wholly out."
                if second.is_lone
                else f"Areas {first.number} and {second.number} overlap."
            )
            yield Problem("overlap", Severity.WARNING, message, second.piece.id)


def _scarcity(table: Size, areas: Sequence[Area]) -> Iterator[Problem]:
    share = round(dense_share(table, areas), 6)
    if share < LEAST_DENSE_SHARE:
        message = (
            f"Dense terrain is scarce, which can favour shooting over melee. Its areas cover "
            f"{math.floor(round(share * 100, 4))}% of the table; our ruling suggests "
            f"{LEAST_DENSE_SHARE:.0%}."
        )
        yield Problem("scarce-dense", Severity.WARNING, message)


def _room(table: Size, areas: Sequence[Area]) -> Iterator[Problem]:
    low = figure("terrain-and-movement", "step_over")
    obstacles = {
        area.number: tall
        for area in areas
        if (tall := [f for f in area.features if f.kind == DENSE and not 0 < f.rating <= low])
    }
    wanted = f'Our ruling suggests {ROOM}" for MONSTERS and VEHICLES.'
    for number, features in obstacles.items():
        nearest = min(features, key=lambda feature: _from_edge(table, feature))
        if (room := _from_edge(table, nearest)) < ROOM - SLACK:
            message = f"Area {number}'s Dense terrain is {_inches(room)} from the table's edge."
            yield Problem("tight-edge", Severity.WARNING, f"{message} {wanted}", nearest.id)
    for (first, ours), (second, theirs) in combinations(obstacles.items(), 2):
        gaps = [(gap(a.outline, b.outline), a.id) for a in ours for b in theirs if _is_near(a, b)]
        room, subject = min(gaps, default=(ROOM, ""))
        if SLACK < room < ROOM - SLACK:
            message = f"The Dense terrain of Areas {first} and {second} is {_inches(room)} apart."
            yield Problem("tight-gap", Severity.WARNING, f"{message} {wanted}", subject)


def _from_edge(table: Size, piece: Piece) -> float:
    return min(min(x, y, table[0] - x, table[1] - y) for x, y in piece.outline)


def _is_near(one: Piece, other: Piece) -> bool:
    reach = (math.hypot(one.width, one.depth) + math.hypot(other.width, other.depth)) / 2
    return math.dist(one.centre, other.centre) < reach + ROOM


def _inches(length: float) -> str:
    return f'{math.floor(max(length, 0) * 10 + 1e-6) / 10:g}"'
