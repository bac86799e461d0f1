"""A city of any pieces: the streets come first, and each piece is cut to fit its lot."""

from collections.abc import Sequence

from battles.table.chance import Chance
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.boxes import Box, Grid
from battles.theatres.hive_war.city.names import MOST_RUINS, ruin_names
from battles.theatres.hive_war.city.search import Needs, find_ruins
from battles.theatres.hive_war.city.streets import SMALLEST_LOT, Plan, centred, largest_lot
from battles.theatres.hive_war.city.town import CHARACTERS, Character, Plot, Town
from battles.theatres.hive_war.terrain import BUILDING, OBSTACLES, RUBBLE, RUIN, STREET
from rulesdata.hive_war.pack import pack

TURNED_ATTEMPTS, ROOMY_ATTEMPTS, ATTEMPTS = 4, 10, 60
ANGLES = (12, 15, 20, 25, 30, 45)
AREA_PER_RUIN = 215
"""In square inches, where the density has no upper figure: 16 ruins on a standard table."""
LANDMARK_AREA = 63
JOIN = 0.25
"""Streets overlap by this much, so that rounding cannot part them."""


def design(brief: Brief, chance: Chance) -> Town | None:
    is_turned = chance.happens(0.4)
    angle = chance.one_of(ANGLES) * chance.one_of((1, -1))
    for attempt in range(ATTEMPTS):
        # A small table may need the square grid and the smallest lots to hold enough ruins.
        is_cramped = attempt >= ROOMY_ATTEMPTS
        grid = Grid(brief.table, angle if is_turned and attempt < TURNED_ATTEMPTS else 0)
        needs = Needs(brief, grid)
        plan = _plan(needs, chance, is_cramped=is_cramped)
        lots = plan.lots(SMALLEST_LOT if is_cramped else chance.whole(7, 9))
        if ruins := _ruins(brief, lots, needs, chance, is_cramped=is_cramped):
            town = Town(grid, chance)
            _build(town, plan, ruins, lots, CHARACTERS[brief.density or ""])
            return town
    return None


def _plan(needs: Needs, chance: Chance, *, is_cramped: bool) -> Plan:
    width, depth = needs.grid.table
    longest = chance.whole(22, 30) + max(0, round((width + depth - 120) / 8))
    sides = (SMALLEST_LOT + 1 if is_cramped else chance.whole(9, 12), longest)
    plan = Plan(needs.grid, chance, (3.5 if needs.grid.angle else 4, 3), sides)
    if needs.has_vital_ground or chance.happens(0.15):
        most = largest_lot() - 4 * is_cramped
        return plan.lay_out(centred(chance.whole(most - 1, most), chance.whole(most - 3, most)))
    return plan.lay_out()


def _ruins(
    brief: Brief, lots: list[Box], needs: Needs, chance: Chance, *, is_cramped: bool
) -> list[Box] | None:
    density = pack().densities[brief.density or ""]
    roomy = [lot for lot in lots if min(lot.width, lot.depth) >= SMALLEST_LOT]
    by_area = brief.table[0] * brief.table[1] // AREA_PER_RUIN
    by_lots = round(len(roomy) * chance.between(0.7, 0.85))
    most = density.ruins_max or min(by_area, by_lots, MOST_RUINS)
    count = max(most - (most > density.ruins_min + 1 and chance.happens(0.35)), density.ruins_min)
    if needs.has_vital_ground and count % 2 == 0:
        # It stands on the line between the halves, so the others must share out evenly.
        count += -1 if count > density.ruins_min else 1
    if count > len(roomy):
        return None

    def options(placed: Sequence[Box]) -> list[Box]:
        if needs.has_vital_ground and not placed:
            return lots[:1]
        if not placed and not is_cramped:
            return [lot for lot in roomy if lot.area >= LANDMARK_AREA]
        return [lot for lot in roomy if lot not in placed]

    return find_ruins(options, count, needs, chance, steps=count + 15)


def _build(town: Town, plan: Plan, ruins: list[Box], lots: list[Box], look: Character) -> None:
    chance = town.chance
    for place, (box, name) in enumerate(zip(ruins, ruin_names(chance), strict=False)):
        most = max(1, look.tallest - 1)
        levels = (look.tallest, most)[place] if place < 2 else chance.whole(1, most)
        town.plots.append(Plot(RUIN, box, levels, name))
    for street in plan.streets:
        if not town.admit(Plot(STREET, _lengthened(street))):
            town.admit(Plot(STREET, _lengthened(street, town.grid)))
    free = [lot for lot in lots if lot not in ruins]
    if len(free) > 3 and chance.happens(0.6):
        _add_plaza(town, plan, free)
    for kind, usual, among in (
        (BUILDING, look.buildings, (RUIN, BUILDING)),
        (RUBBLE, look.rubble, (RUIN, BUILDING, RUBBLE)),
    ):
        for _ in range(min(town.quota(usual), len(free) // 2 if kind == BUILDING else len(free))):
            lot = town.loneliest(free, *among)
            free.remove(lot)
            town.admit(Plot(kind, lot, chance.whole(1, 2) if kind == BUILDING else 0))
    _add_obstacles(town, free, town.quota(look.obstacles))


def _lengthened(street: Box, within: Grid | None = None) -> Box:
    """By a little at each end; `within` a grid, only at the ends that stay on its table."""
    for side in (0, 2) if street.width > street.depth else (1, 3):
        edges = list(street)
        edges[side] += JOIN if side > 1 else -JOIN
        if within is None or within.overhang(Box(*edges)) <= -0.03 * bool(within.angle):
            street = Box(*edges)
    return street


def _add_plaza(town: Town, plan: Plan, free: list[Box]) -> None:
    """Pave an empty lot, out to the streets that it faces."""
    streets = town.boxes(STREET)
    for lot in sorted(free, key=lambda lot: abs(lot.centre[0]) + abs(lot.centre[1]))[:4]:
        edges = list(lot)
        for side in range(4):
            reached = list(lot)
            reached[side] += (plan.verge + JOIN) * (1 if side > 1 else -1)
            if any(Box(*reached).gap(street) == 0 for street in streets):
                edges[side] = reached[side]
        plaza = Box(*edges)
        is_square = max(plaza.width, plaza.depth) < 1.6 * min(plaza.width, plaza.depth)
        if plaza != lot and is_square and lot.area >= 42 and town.admit(Plot(STREET, plaza)):
            free.remove(lot)
            return


def _add_obstacles(town: Town, free: list[Box], count: int) -> None:
    """Across the streets, and along the edges of lots that stayed empty."""
    chance = town.chance
    options = [spot for street in town.boxes(STREET) for spot in roadblocks(street, None, 1)]
    for lot in free:
        span = lot.flipped() if lot.depth > lot.width else lot
        line = Box.at(span.centre, min(span.width, 6), 1)
        options.append(line.flipped() if lot.depth > lot.width else line)
    options = chance.shuffled(options)[:60]
    kinds = chance.shuffled(OBSTACLES)
    while options and (placed := len(town.boxes(*OBSTACLES))) < count:
        spot = town.loneliest(options, *OBSTACLES)
        options.remove(spot)
        town.admit(Plot(kinds[placed % len(kinds)], spot))


def roadblocks(street: Box, length: float | None, thickness: float) -> list[Box]:
    """Places across a street, clear of its ends. With no length, as long as it is wide."""
    span = street.flipped() if street.depth > street.width else street
    if span.width < 2 * span.depth:
        return []
    spots = [
        Box.at((span.left + along, span.centre[1]), thickness, length or span.depth)
        for along in range(5, int(span.width) - 4, 4)
    ]
    return [spot.flipped() for spot in spots] if street.depth > street.width else spots
