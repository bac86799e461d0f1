"""A city of the pieces that a player owns, set square to the table for an easy set-up."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from battles.table.chance import Chance
from battles.table.owned import Owned
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.boxes import ORIGIN, Box, Grid
from battles.theatres.hive_war.city.design import roadblocks
from battles.theatres.hive_war.city.names import MOST_RUINS
from battles.theatres.hive_war.city.placement import figure
from battles.theatres.hive_war.city.search import MOST_OPTIONS, Needs, find_ruins
from battles.theatres.hive_war.city.streets import Plan, centred
from battles.theatres.hive_war.city.town import CHARACTERS, Character, Plot, Town
from battles.theatres.hive_war.terrain import BUILDING, OBSTACLES, RUBBLE, RUIN, STREET
from rulesdata.hive_war.pack import pack

WITH_STREETS, IN_THE_OPEN, PACKED = (1, 1, 1, 0.75, 0.75, 0.6), (1, 0.6), (1, 1, 0.5, 0, 0, 0, 0)
"""The attempts in each manner, in order: what share each keeps of the ruins over the minimum."""
MOST_BLOCKS = 8
MOST_TILES = 40


def _plot(piece: Owned, box: Box) -> Plot:
    return Plot(piece.kind, box, piece.levels, piece.name, abs(box.width - piece.width) > 1e-6)


def assemble(brief: Brief, chance: Chance, kit: Sequence[Owned]) -> Town | None:
    """`kit` has one entry for each piece, and enough ruins."""
    grid = Grid(brief.table)
    needs = Needs(brief, grid)
    owned = [piece for piece in kit if piece.kind == RUIN]
    tiles = sorted(
        (piece for piece in kit if piece.kind == STREET and piece.sides[0] <= 6),
        key=lambda tile: -tile.sides[1],
    )[:MOST_TILES]
    wanted = _ruins_wanted(brief, owned)
    shares = (*WITH_STREETS, *IN_THE_OPEN, *PACKED)
    for attempt, share in enumerate(shares):
        is_packed = attempt >= len(shares) - len(PACKED)
        count = needs.chained + math.ceil((wanted - needs.chained) * share)
        if needs.has_vital_ground and count % 2 == 0 and count > needs.chained:
            count -= 1
        ruins = _choose(owned, count, chance, smallest_first=is_packed)
        plan = _plan(needs, chance, ruins, tiles, attempt)
        options = partial(_next_ruin, plan, ruins, attempt if is_packed else None)
        found = find_ruins(
            options,
            count,
            needs,
            chance,
            steps=count + 10,
            spread=-1 if is_packed else 1,
            for_markers=attempt < len(shares) - 2,
        )
        if found:
            town = Town(grid, chance, [_plot(r, box) for r, box in zip(ruins, found, strict=True)])
            _pave(town, plan, tiles)
            _furnish(town, plan, kit, CHARACTERS[brief.density or ""])
            return town
    return None


def _ruins_wanted(brief: Brief, owned: Sequence[Owned]) -> int:
    density = pack().densities[brief.density or ""]
    gap = figure("ruin_gap")
    taken = sum(round((ruin.width + gap) * (ruin.depth + gap)) for ruin in owned) / len(owned)
    room = int(brief.table[0] * brief.table[1] * 0.6 / taken)
    most = density.ruins_max or max(room, density.ruins_min + 1)
    return max(density.ruins_min, min(len(owned), most, MOST_RUINS))


def _choose(
    owned: Sequence[Owned], count: int, chance: Chance, *, smallest_first: bool
) -> list[Owned]:
    """The two tallest, then any others."""
    rest = chance.shuffled(owned)
    if smallest_first:
        rest.sort(key=lambda ruin: ruin.width * ruin.depth)
    tallest = sorted(rest, key=lambda ruin: -ruin.levels)[:2]
    for ruin in tallest:
        rest.remove(ruin)
    return [*tallest, *rest][:count]


def _plan(
    needs: Needs, chance: Chance, ruins: list[Owned], tiles: list[Owned], attempt: int
) -> Plan:
    """Streets are kept clear even for a player who has no pieces to mark them with."""
    width = tiles[0].sides[0] if tiles else 3
    shortest = math.ceil(max(ruin.sides[0] for ruin in ruins))
    longest = chance.whole(24, 32) + 5 * attempt + int(max(needs.grid.table) > 96) * 16
    plan = Plan(needs.grid, chance, (width, width), (shortest, longest))
    if attempt >= len(WITH_STREETS):
        plan.blocks.append(needs.grid.bounds)
        return plan
    landmark = centred(ruins[0].width, ruins[0].depth)
    is_central = needs.has_vital_ground and len(ruins) % 2 and needs.grid.overhang(landmark) <= 0
    return plan.lay_out(landmark if is_central else None)


def _next_ruin(
    plan: Plan, ruins: list[Owned], packing: int | None, placed: Sequence[Box]
) -> list[Box]:
    ruin, clear = ruins[len(placed)], figure("ruin_gap")
    is_open = not plan.streets and packing is None
    if not placed and not plan.streets:
        middle = centred(ruin.width, ruin.depth)
        if packing is not None and packing % 2:
            return list(_rows(plan.grid.bounds, ruin, clear))
        # Off the line between the halves, so that an even number of ruins can be fair too.
        shifts = ((0, 0), (1, 0.5), (-1, -0.5)) if is_open or len(ruins) % 2 == 0 else ((0, 0),)
        boxes = (Box.at(shift, middle.width, middle.depth) for shift in shifts)
        return [box for box in boxes if plan.grid.overhang(box) <= 0]
    gaps = (clear, figure("chain")) if is_open else (clear,)
    last = placed[-1] if placed else ORIGIN
    near = [block for block in plan.blocks if block.gap(last) <= figure("chain")]
    blocks = dict.fromkeys([*near, *plan.chance.some_of(plan.blocks, MOST_BLOCKS)])
    return _spots(list(blocks), placed, ruin.sides, gaps)


def _rows(table: Box, piece: Owned, clear: float) -> Iterator[Box]:
    """Its places if the table were filled with its like, from one corner."""
    for width, depth in (piece.sides, piece.sides[::-1]):
        for column in range(int((table.width + clear) / (width + clear))):
            for row in range(int((table.depth + clear) / (depth + clear))):
                left, top = table.left + column * (width + clear), table.top + row * (depth + clear)
                yield Box(left, top, left + width, top + depth)


def _spots(
    blocks: Sequence[Box], taken: Sequence[Box], size: tuple[float, float], gaps: Sequence[float]
) -> list[Box]:
    """Free footprints, either way round, that line up with a block's edge or another piece."""
    spots = []
    for block in blocks:
        near = [box for box in taken if box.gap(block) < 1.5 * gaps[0]]
        flipped = [box.flipped() for box in near]
        for width, depth in dict.fromkeys((size, size[::-1])):
            rows = _starts(block.flipped(), flipped, depth, gaps)
            for left, in_column in _starts(block, near, width, gaps):
                spots += [
                    Box(left, top, left + width, top + depth)
                    for top, in_row in rows
                    if not in_column & in_row
                ]
    return spots


def _starts(
    block: Box, taken: Sequence[Box], width: float, gaps: Sequence[float]
) -> list[tuple[float, int]]:
    """Left edges, each with a bit for every piece that is too near on this axis alone."""
    lefts = {block.left, block.right - width}
    for box in taken:
        lefts.add(box.left)
        lefts.update(at for gap in gaps for at in (box.right + gap, box.left - gap - width))
    clear = gaps[0] - 1e-9
    return [
        (
            left,
            sum(
                1 << bit
                for bit, box in enumerate(taken)
                if box.left - clear - width < left < box.right + clear
            ),
        )
        for left in sorted(lefts)
        if block.left <= left <= block.right - width
    ]


def _pave(town: Town, plan: Plan, tiles: list[Owned]) -> None:
    """Lay tiles end to end along the planned streets, or failing those the longest free run."""
    spare = list(tiles)
    for line in plan.streets or _free_run(town, spare):
        is_down = line.depth > line.width
        span = line.flipped() if is_down else line
        # A side street starts from its junction, which is the end further from the table's edge.
        step = -1 if abs(span.right) < abs(span.left) else 1
        at, room = span.left if step > 0 else span.right, span.width
        for tile in list(spare):
            width, length = tile.sides
            box = Box.at((at + step * length / 2, span.centre[1]), length, width)
            if length <= room and town.admit(_plot(tile, box.flipped() if is_down else box)):
                spare.remove(tile)
                at, room = at + step * length, room - length


def _free_run(town: Town, tiles: list[Owned]) -> list[Box]:
    taken = [plot.box for plot in town.plots]
    for count in range(min(len(tiles), 8), 0, -1):
        size = tiles[0].sides[0], tiles[0].sides[1] * count
        if spots := _spots([town.grid.bounds], taken, size, [figure("terrain_gap")]):
            return [town.chance.one_of(spots)]
    return []


def _furnish(town: Town, plan: Plan, kit: Sequence[Owned], look: Character) -> None:
    for kinds, usual in (
        ((BUILDING,), look.buildings + 1),
        ((RUBBLE,), look.rubble),
        (OBSTACLES, look.obstacles + 2),
        ((STREET,), 1),
    ):
        is_plaza = kinds == (STREET,)
        pieces = [p for p in kit if p.kind in kinds and not (is_plaza and p.sides[0] <= 6)]
        for piece in town.chance.shuffled(pieces)[: min(town.quota(usual), 12)]:
            taken = [plot.box for plot in town.plots]
            blocks = town.chance.some_of(plan.blocks, MOST_BLOCKS)
            options = _spots(blocks, taken, piece.sides, [figure("terrain_gap")])
            options = town.chance.some_of(options, MOST_OPTIONS)
            if piece.kind in OBSTACLES:
                thickness, length = piece.sides
                across = [s for line in plan.streets for s in roadblocks(line, length, thickness)]
                options = town.chance.some_of(across, 12) + town.chance.some_of(options, 4)
            for _ in range(min(len(options), 4)):
                spot = town.loneliest(options, RUIN, BUILDING, RUBBLE, *OBSTACLES)
                options.remove(spot)
                if town.admit(_plot(piece, spot)):
                    break
