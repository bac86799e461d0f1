"""A floor plan: a lattice of uneven bays, joined into halls, corridors and chambers."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from battles.table.chance import Chance
from battles.theatres.zone_mortalis.board.kinds import SECTION, SIDE

Span = tuple[int, int]
Bay = tuple[int, int]
"""Its column and row."""

CORRIDOR_WIDTH = 4
WIDEST_BAY = 8
SHAPES = ((2, 2), (2, 2), (2, 2), (3, 2), (2, 3), (2, 1), (1, 2), (3, 1), (1, 3))
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


@dataclass
class Plan:
    spans: tuple[tuple[Span, ...], tuple[Span, ...]]
    """The floor of each column, then of each row. Walls stand in the bands between."""
    rooms: dict[Bay, int] = field(default_factory=dict)
    corridors: set[int] = field(default_factory=set)
    """The rooms that are lengths of corridor."""

    def bays(self) -> Iterator[Bay]:
        return product(range(len(self.spans[0])), range(len(self.spans[1])))

    def has(self, bay: Bay) -> bool:
        return 0 <= bay[0] < len(self.spans[0]) and 0 <= bay[1] < len(self.spans[1])

    def is_free(self, bay: Bay) -> bool:
        return self.has(bay) and bay not in self.rooms

    def is_corridor(self, bay: Bay) -> bool:
        return self.rooms.get(bay) in self.corridors

    def size(self, bay: Bay, axis: int) -> int:
        low, high = self.spans[axis][bay[axis]]
        return high - low

    def bay_at(self, inches: int) -> Bay:
        """The one that holds the point so far across and down."""
        column, row = (sum(high < inches for _, high in spans) for spans in self.spans)
        return column, row

    def add(self, bays: list[Bay]) -> int:
        room = max(self.rooms.values(), default=0) + 1
        self.rooms.update(dict.fromkeys(bays, room))
        return room

    def borders(self) -> Iterator[tuple[Bay, Bay]]:
        """Each pair of bays with a wall between them, the left or upper one first."""
        for (x, y), room in self.rooms.items():
            for other in ((x + 1, y), (x, y + 1)):
                if self.rooms.get(other, room) != room:
                    yield (x, y), other


def draw_plan(chance: Chance, band: int, wall_inches: float, step: int = 1) -> Plan:
    """With walls `band` inches thick, and about as long in all as `wall_inches` at the most.

    Each wall begins at a multiple of `step` inches, where any lattice allows that.
    """
    lattices = _lattices(band, step) or _lattices(band, 1)
    plan = Plan((chance.one_of(lattices), chance.one_of(lattices)))
    _halls(plan, chance)
    axis = chance.whole(0, 1)
    for turn in range(chance.whole(3, 4)):
        _corridor(plan, chance, (axis + turn) % 2)
    _bulkheads(plan, chance)
    _chambers(plan, chance)
    _knock_through(plan, chance, band, wall_inches)
    return plan


@cache
def _lattices(band: int, step: int) -> list[tuple[Span, ...]]:
    """Every way to cut a side into bays with no wall within 1" of where Sections meet.

    Markers stand at those points, so none ever has to be moved out of a wall.
    """

    def onward(low: int) -> Iterator[tuple[Span, ...]]:
        for high in range(low + CORRIDOR_WIDTH, low + WIDEST_BAY + 1, step):
            if high == SIDE:
                yield ((low, high),)
            elif high < SIDE and 1 <= high % SECTION <= SECTION - band - 1:
                yield from (((low, high), *rest) for rest in onward(high + band))

    def wide_bays(spans: tuple[Span, ...]) -> int:
        return sum(high - low > CORRIDOR_WIDTH + 1 for low, high in spans[1:-1])

    return [spans for spans in onward(0) if wide_bays(spans) <= step]


def _block(first: Bay, last: Bay) -> list[Bay]:
    return list(product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)))


def _halls(plan: Plan, chance: Chance) -> None:
    """The smallest deployment zones, two corner Sections, each lie within one hall."""
    far = plan.bay_at(SIDE)
    (x1, y1), (x2, y2) = plan.bay_at(SECTION), plan.bay_at(SIDE - SECTION)
    plan.add(_block((0, 0), (x1 + chance.happens(0.2), y1)))
    plan.add(_block((x2 - chance.happens(0.2), y2), far))
    if chance.happens(0.55):
        x, y = plan.bay_at(SIDE // 2)
        across, down = chance.one_of(((2, 2), (2, 2), (3, 2), (2, 3)))
        x, y = x - chance.whole(across - 2, 1), y - chance.whole(down - 2, 1)
        middle = _block((x, y), (x + across - 1, y + down - 1))
        if all(map(plan.is_free, middle)):
            plan.add(middle)


def _corridor(plan: Plan, chance: Chance, axis: int) -> None:
    """From one edge towards the other, by the cheapest way: narrow bays and few turns."""
    last, sideways = len(plan.spans[axis]) - 1, 1 - axis
    lanes = range(1, len(plan.spans[sideways]) - 1)
    toll = {bay: chance.between(1, 2) for bay in plan.bays()}
    # Something in the way makes it bend, so that few corridors can be seen down from end to end.
    bend = chance.whole(2, last - 2)
    for (x, y), (dx, dy) in product(list(filter(plan.is_corridor, plan.rooms)), STEPS):
        if plan.is_free(bay := (x + dx, y + dy)):
            toll[bay] += 2
    doorsteps = [bay for bay in plan.bays() if bay[axis] == 0 and bay[sideways] in lanes]
    starts = sorted(filter(plan.is_free, doorsteps), key=lambda b: toll[b] + plan.size(b, sideways))
    if not starts:
        return
    start, aim = chance.one_of(starts[:3]), chance.one_of(lanes)
    queue: list[tuple[float, Bay, tuple[Bay, ...]]] = [(0, STEPS[axis], (start,))]
    seen: set[tuple[Bay, Bay]] = set()
    while queue:
        cost, heading, path = heapq.heappop(queue)
        here = path[-1]
        if here[axis] == last:
            _pave(plan, path)
            return
        if (here, heading) in seen:
            continue
        seen.add((here, heading))
        for step in STEPS:
            bay = (here[0] + step[0], here[1] + step[1])
            is_open = plan.is_free(bay) or plan.is_corridor(bay)
            if is_open and step[axis] >= 0 and bay[sideways] in lanes and bay not in path:
                if step[sideways] and here[axis] == 0:
                    continue
                width = plan.size(bay, 1 if step[0] else 0)
                more = toll[bay] + (width - CORRIDOR_WIDTH) + 1.5 * (step != heading)
                more += 9 * (bay[axis] == bend and bay[sideways] == start[sideways])
                more += 4 * abs(bay[sideways] - aim) * (bay[axis] == last)
                heapq.heappush(queue, (cost + more, step, (*path, bay)))


def _pave(plan: Plan, path: tuple[Bay, ...]) -> None:
    """Unless it would run alongside another corridor, and the two make a shapeless hall."""
    paved = {*path, *filter(plan.is_corridor, plan.rooms)}
    if any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= paved for x, y in paved):
        return
    plan.corridors = plan.corridors or {plan.add(list(path))}
    plan.rooms.update(dict.fromkeys(path, min(plan.corridors)))


def _bulkheads(plan: Plan, chance: Chance) -> None:
    """Cuts the corridors into lengths, which doors will join."""
    for _ in range(chance.whole(1, 3)):
        for bay in chance.shuffled(sorted(filter(plan.is_corridor, plan.rooms))):
            room = plan.rooms[bay]
            whole = [each for each in plan.rooms if plan.rooms[each] == room]
            axis = chance.whole(0, 1)
            beyond = [each for each in whole if each[axis] > bay[axis]]
            crossing = [each for each in whole if each[axis] == bay[axis]]
            facing = [each for each in beyond if each[axis] == bay[axis] + 1]
            if len(crossing) == len(facing) == 1 and 2 <= len(beyond) <= len(whole) - 2:
                plan.corridors.add(plan.add(beyond))
                break


def _chambers(plan: Plan, chance: Chance) -> None:
    for x, y in plan.bays():
        if not plan.is_free((x, y)):
            continue
        shapes = sorted(SHAPES, key=lambda shape: chance.fraction() * (1 + 3 * (1 in shape)))
        blocks = (_block((x, y), (x + across - 1, y + down - 1)) for across, down in shapes)
        block = next((bays for bays in blocks if all(map(plan.is_free, bays))), [(x, y)])
        around = [(x + dx, y + dy) for dx, dy in STEPS]
        hosts = [bay for bay in around if bay in plan.rooms and not plan.is_corridor(bay)]
        # A bay too small for a chamber becomes an alcove of the one next door.
        if len(block) == 1 and plan.size((x, y), 0) * plan.size((x, y), 1) < 30:
            hosts = hosts or [bay for bay in around if bay in plan.rooms]
            if hosts:
                plan.rooms[x, y] = plan.rooms[chance.one_of(hosts)]
                continue
        plan.add(block)


def _knock_through(plan: Plan, chance: Chance, band: int, wall_inches: float) -> None:
    """Joins the smallest rooms to their neighbours until there is wall enough for the rest."""
    while borders := list(plan.borders()):
        if sum(plan.size(a, int(a[0] != b[0])) + band for a, b in borders) <= wall_inches:
            return
        rooms = list(plan.rooms.values())
        pairs = chance.shuffled(sorted({(plan.rooms[a], plan.rooms[b]) for a, b in borders}))
        weight = {room: rooms.count(room) + 6 * (room in plan.corridors) for room in set(rooms)}
        kept, lost = min(pairs, key=lambda pair: weight[pair[0]] + weight[pair[1]])
        plan.rooms = {bay: kept if room == lost else room for bay, room in plan.rooms.items()}
