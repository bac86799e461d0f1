"""A city that is fought over again: what fell is rubble, and new ruins make up the number."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

from battles.table.chance import Chance
from battles.table.geometry import Point, Size, contains
from battles.table.pieces import Piece, distance
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.boxes import Box, Grid
from battles.theatres.hive_war.city.names import ruin_names
from battles.theatres.hive_war.city.placement import (
    TOLERANCE,
    figure,
    has_vital_ground,
    zone_needing_a_ruin,
)
from battles.theatres.hive_war.terrain import BUILDING, RUBBLE, RUIN, STREET, ruins_in
from rulesdata.hive_war.pack import pack

FALLEN = "Rubble of "
SIDES = (6, 4)
"""Of a new ruin that has no lot to fill, in inches: the larger where it fits."""
CROWDED = 4
"""The cost of standing too near another ruin, which is higher than that of clearing anything."""
Wanted = Callable[[Piece], bool]


def collapsed(pieces: Sequence[Piece], fallen: Collection[str]) -> tuple[Piece, ...]:
    return tuple(
        replace(
            piece, kind=RUBBLE, levels=0, number=0, name=(FALLEN + (piece.name or "a ruin"))[:60]
        )
        if piece.id in fallen and piece.kind in (RUIN, BUILDING)
        else piece
        for piece in pieces
    )


def rebuilt(brief: Brief, seed: str) -> tuple[Piece, ...]:
    """`brief.pieces` with the density's fewest ruins, then the mission's, numbered from 1."""
    pieces, middle = brief.pieces, (brief.table[0] / 2, brief.table[1] / 2)
    fewest = pack().densities[brief.density].ruins_min if brief.density else 0
    for _ in range(fewest - len(ruins_in(pieces))):
        pieces = _with_ruin(pieces, brief.table, seed, lambda _: True)

    def is_central(ruin: Piece) -> bool:
        return distance(middle, ruin.outline) <= figure("centre") + TOLERANCE

    def is_in_zone(ruin: Piece) -> bool:
        return any(contains(shape, ruin.centre) for shape in zone)

    zone, is_vital = zone_needing_a_ruin(brief), has_vital_ground(brief)
    for is_needed, wanted in ((is_vital, is_central), (bool(zone), is_in_zone)):
        if is_needed and not any(map(wanted, ruins_in(pieces))):
            pieces = _with_ruin(pieces, brief.table, seed, wanted, middle if is_vital else None)
    order = ruins_in(pieces)
    if is_vital and order:
        vital = min(order, key=lambda ruin: distance(middle, ruin.outline))
        order.sort(key=lambda ruin: ruin is not vital)
    numbers = {ruin.id: number for number, ruin in enumerate(order, 1)}
    return tuple(replace(piece, number=numbers.get(piece.id, 0)) for piece in pieces)


def _with_ruin(
    pieces: tuple[Piece, ...], table: Size, seed: str, wanted: Wanted, near: Point | None = None
) -> tuple[Piece, ...]:
    """Where it clears the least away. Unchanged if it would have to overlap another ruin."""
    # All that stands is in the seed, so that no id comes twice in a district's history.
    chance = Chance(" ".join([seed, *(f"{piece.id}:{piece.kind}" for piece in pieces)]))
    grid = Grid(table, pieces[0].angle % 90 if pieces else 0)
    taken = [
        (
            Box.around(map(grid.from_table, piece.outline)),
            figure("ruin_gap" if piece.kind == RUIN else "terrain_gap") - TOLERANCE / 2,
            _cost(piece),
        )
        for piece in pieces
    ]
    ruins = [box for box, _, cost in taken if cost == CROWDED]
    near = near or _counterweight(ruins_in(pieces), table)
    options = []
    for rank, box in _sites(pieces, taken, grid):
        spacing = min((box.gap(ruin) for ruin in ruins), default=0.0)
        if grid.overhang(box) > 0 or (ruins and not spacing):
            continue
        cost = max((cost for other, least, cost in taken if box.gap(other) < least), default=0)
        x, y = grid.to_table(box.centre)
        away = math.dist((x, y), near)
        options.append((cost, -spacing if cost == CROWDED else rank, away, x, y, box))
    for *_, x, y, box in sorted(options):
        size = round(box.width, 2), round(box.depth, 2)
        ruin = Piece("", RUIN, round(x, 3), round(y, 3), *size, angle=grid.angle)
        if wanted(ruin):
            kept = (
                piece
                for piece, (other, least, _) in zip(pieces, taken, strict=True)
                if piece.kind == RUIN or box.gap(other) >= least
            )
            return (*kept, _named(ruin, pieces, chance))
    return pieces


def _counterweight(ruins: Sequence[Piece], table: Size) -> Point:
    """Where one more ruin would balance the others about the middle, so that no end is favoured."""
    x, y = table[0] / 2, table[1] / 2
    return x - sum(ruin.x - x for ruin in ruins), y - sum(ruin.y - y for ruin in ruins)


def _cost(piece: Piece) -> int:
    """Of clearing it for a new ruin. What players brought down is what they will look for."""
    if piece.kind == RUBBLE and piece.name.startswith(FALLEN):
        return 2
    return {STREET: 3, RUIN: CROWDED}.get(piece.kind, 1)


def _sites(
    pieces: Sequence[Piece], taken: Sequence[tuple[Box, float, int]], grid: Grid
) -> Iterator[tuple[int, Box]]:
    """Whole lots rank first, and then squares anywhere."""
    longest = max(size.max_side for size in pack().ruin_sizes.values())
    for piece, (box, _, _) in zip(pieces, taken, strict=True):
        fits = min(box.width, box.depth) >= SIDES[-1] and max(box.width, box.depth) <= longest
        if fits and piece.kind in (RUBBLE, BUILDING):
            yield 0, box
    for x, y in product(*(range(2, int(side) - 1, 2) for side in grid.table)):
        for rank, side in enumerate(SIDES, 1):
            yield rank, Box.at(grid.from_table((x, y)), side, side)


def _named(ruin: Piece, pieces: Sequence[Piece], chance: Chance) -> Piece:
    used = {piece.name.removeprefix(FALLEN) for piece in pieces}
    names = [name for name in ruin_names(chance) if name not in used]
    return replace(
        ruin,
        id=f"{chance.whole(0, 16**12 - 1):012x}",
        levels=chance.whole(1, 2),
        number=max((piece.number for piece in pieces), default=0) + 1,
        name=names[-1] if names else "",
    )
