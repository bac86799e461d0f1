"""Where the ruins go: a search, ruin by ruin, that lifts them again when it is stuck."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from battles.table.chance import Chance
from battles.table.geometry import Point, Polygon, contains
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.boxes import ORIGIN, Box, Grid
from battles.theatres.hive_war.city.placement import figure, has_vital_ground, zone_needing_a_ruin
from battles.theatres.hive_war.city.streets import slack
from battles.theatres.hive_war.deployment import half_of, zones_of
from rulesdata.hive_war.pack import pack

CLEARLY = 0.3
"""How far inside a half or a zone a ruin's centre must lie, so that nobody need argue."""
BRANCHES = 3
MOST_OPTIONS = 24
Options = Callable[[Sequence[Box]], Sequence[Box]]


class Standing(NamedTuple):
    half: int
    """1 or -1, or 0 on the line between them."""
    is_in_needed_zone: bool


class Needs:
    """What a battle asks of its ruins, beyond their spacing."""

    def __init__(self, brief: Brief, grid: Grid) -> None:
        self.grid = grid
        self.chained = pack().densities[brief.density or ""].ruins_min
        self.is_even = not (brief.mission and pack().missions[brief.mission].has_roles)
        self.has_vital_ground = has_vital_ground(brief)
        self.zone = zone_needing_a_ruin(brief)
        self._halves = half_of(brief, "A"), half_of(brief, "B")
        self._zones = [zone.shapes for zone in zones_of(brief)]
        self._standings: dict[Box, Standing] = {}

    def standing(self, box: Box) -> Standing:
        if box not in self._standings:
            at = self.grid.to_table(box.centre)
            first, second = (_well_inside(half, at) for half in self._halves)
            is_in_zone = any(_well_inside(shape, at) for shape in self.zone)
            self._standings[box] = Standing(first - second, is_in_zone)
        return self._standings[box]

    def lean(self, ruins: Sequence[Box], to_come: int) -> int:
        """The least that the halves can differ by. A ruin on the line counts the worse way."""
        halves = [self.standing(ruin).half for ruin in ruins]
        return max(abs(sum(halves)) - to_come, 0) + halves.count(0)

    def lacks_zone_ruin(self, ruins: Sequence[Box]) -> bool:
        return bool(self.zone) and not any(self.standing(r).is_in_needed_zone for r in ruins)

    def suits_markers(self, ruins: Sequence[Box]) -> bool:
        """Some markers need a ruin in their side's half, and others one outside its zone."""
        centres = [self.grid.to_table(ruin.centre) for ruin in ruins]
        return {1, -1} <= {self.standing(ruin).half for ruin in ruins} and all(
            any(not any(contains(shape, at) for shape in zone) for at in centres)
            for zone in self._zones
        )


def _well_inside(shape: Polygon, at: Point) -> bool:
    return all(contains(shape, near) for near in Box.at(at, 2 * CLEARLY, 2 * CLEARLY).corners)


def find_ruins(
    options: Options,
    count: int,
    needs: Needs,
    chance: Chance,
    *,
    steps: int,
    spread: float = 1,
    for_markers: bool = True,
) -> list[Box] | None:
    """`options` gives the free footprints for the next ruin. None after `steps` placings.

    A negative `spread` packs the ruins together, to make the most of a small table.
    """
    margin = slack(needs.grid)
    reach = figure("chain") - margin
    # Roles make an uneven city fair, though a lopsided one is still a last resort.
    most_lean = 1 if needs.is_even else max(2, count // 3) if for_markers else count
    zone = Box.around(map(needs.grid.from_table, needs.zone[0])) if needs.zone else ORIGIN
    goal = Box.at(zone.centre, 0, 0)

    def is_allowed(box: Box, placed: list[Box]) -> bool:
        if not placed:
            return box.gap(ORIGIN) <= figure("centre") - margin
        return len(placed) >= needs.chained or box.gap(placed[-1]) <= reach

    def appeal(box: Box, placed: list[Box], is_drawn_to_zone: bool) -> float:
        luck = chance.between(0, 6) + min(box.width, box.depth) + box.area / 25
        if not placed:
            return 2 * luck - Box.at(box.centre, 0, 0).gap(ORIGIN) * (
                9 * needs.has_vital_ground + 0.2
            )
        if is_drawn_to_zone:
            return luck - 2 * Box.at(box.centre, 0, 0).gap(goal)
        return luck + spread * needs.grid.elbow_room(box, placed)

    def extend(placed: list[Box]) -> list[Box] | None:
        nonlocal steps
        lacks_zone_ruin = needs.lacks_zone_ruin(placed)
        if len(placed) == count:
            is_done = not lacks_zone_ruin and (not for_markers or needs.suits_markers(placed))
            return placed if is_done else None
        # An extra ruin may go anywhere, so the chain heads for the zone only if there is none.
        is_drawn = lacks_zone_ruin and (count == needs.chained or len(placed) >= needs.chained)
        allowed = [box for box in options(placed) if is_allowed(box, placed)]
        allowed = chance.some_of(allowed, MOST_OPTIONS * (4 if is_drawn else 1))
        allowed.sort(key=lambda box: -appeal(box, placed, is_drawn))
        tried = 0
        for box in allowed:
            if needs.lean([*placed, box], count - len(placed) - 1) > most_lean:
                continue
            if steps <= 0 or tried == BRANCHES:
                break
            steps, tried = steps - 1, tried + 1
            if found := extend([*placed, box]):
                return found
        return None

    return extend([])
