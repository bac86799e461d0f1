"""A plan's walls as straight runs, and the places in them for doors."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from battles.table.chance import Chance
from battles.theatres.zone_mortalis.board.plan import Bay, Plan

JAMB = 2
"""The shortest wall, which must fit between a door and the end of its run."""
STANDARD, WIDE = 2, 4


@dataclass(eq=False)
class Way:
    """A stretch of a run, between two rooms, where a door could go."""

    low: int
    high: int
    rooms: tuple[int, int]
    middle: tuple[float, float]
    is_used: bool = False
    is_wide: bool = False
    has_door: bool = True


@dataclass
class Run:
    axis: int
    """0 if it runs across the table, 1 if down."""
    line: float
    """Where its middle lies on the other axis."""
    low: int
    high: int
    ways: list[Way] = field(default_factory=list)

    def is_met_by(self, other: "Run", band: int) -> bool:
        """Whether the other ends against one of its faces."""
        touches = min(abs(end - self.line) for end in (other.low, other.high)) <= band / 2
        return other.axis != self.axis and touches and self.low < other.line < self.high


def runs_of(plan: Plan, band: int) -> list[Run]:
    """Where walls meet, the corner goes to a corridor's bulkhead, or else to the longer wall."""
    taken: set[tuple[float, float]] = set()
    runs: list[Run] = []
    lines = sorted(
        _lines(plan), key=lambda line: (not any(_is_bulkhead(plan, *b) for b in line), -len(line))
    )
    for line in lines:
        axis = int(line[0][0][0] != line[0][1][0])
        spans = plan.spans[axis]
        at = plan.spans[1 - axis][line[0][0][1 - axis]][1] + band / 2
        run: Run | None = None
        for a, b in line:
            low, high = spans[a[axis]]
            if run is None:
                has_corner = a[axis] > 0 and _claim(taken, axis, low - band / 2, at)
                runs.append(run := Run(axis, at, low - band * has_corner, high))
            middle = (at, (low + high) / 2) if axis else ((low + high) / 2, at)
            rooms = plan.rooms[a], plan.rooms[b]
            run.ways.append(Way(low, high, (min(rooms), max(rooms)), middle))
            has_corner = a[axis] < len(spans) - 1 and _claim(taken, axis, high + band / 2, at)
            run.high = high + band * has_corner
            run = run if has_corner else None
    for run in runs:
        for way in run.ways:
            way.low, way.high = max(way.low, run.low + JAMB), min(way.high, run.high - JAMB)
        run.ways = [way for way in run.ways if way.high - way.low >= STANDARD]
    return runs


def _lines(plan: Plan) -> Iterator[list[tuple[Bay, Bay]]]:
    """Borders that follow one another in a straight line."""
    for axis in (0, 1):
        borders = [(a, b) for a, b in plan.borders() if a[axis] == b[axis]]
        borders.sort(key=lambda border: (border[0][1 - axis], border[0][axis]))
        keyed = [((a[1 - axis], a[axis] - index), (a, b)) for index, (a, b) in enumerate(borders)]
        for _, line in groupby(keyed, key=lambda pair: pair[0]):
            yield [border for _, border in line]


def _is_bulkhead(plan: Plan, a: Bay, b: Bay) -> bool:
    return plan.is_corridor(a) and plan.is_corridor(b)


def _claim(taken: set[tuple[float, float]], axis: int, along: float, at: float) -> bool:
    corner = (at, along) if axis else (along, at)
    is_free = corner not in taken
    taken.add(corner)
    return is_free


def choose_ways(plan: Plan, runs: list[Run], chance: Chance, doors: int, arches: int) -> None:
    """Joins every room, by the corridors first, then adds loops where rooms have few ways out."""
    ways = chance.shuffled(way for run in runs for way in run.ways)
    sizes = Counter(plan.rooms.values())
    joined = {room: room for room in sizes}
    used: list[Way] = []

    def corridors(way: Way) -> int:
        return sum(room in plan.corridors for room in way.rooms)

    # How much each would crowd those already chosen.
    crowding = dict.fromkeys(ways, 0.0)
    exits: Counter[int] = Counter()

    def use(way: Way) -> None:
        way.is_used = True
        used.append(way)
        exits.update(way.rooms)
        del crowding[way]
        for other in crowding:
            apart = abs(way.middle[0] - other.middle[0]) + abs(way.middle[1] - other.middle[1])
            crowding[other] += 1.5 * (other.rooms == way.rooms) + 1.2 * (apart < 9)

    def need(way: Way) -> float:
        fewest = min(exits[room] - sizes[room] / 4 for room in way.rooms)
        return crowding[way] + fewest

    while bridges := [way for way in crowding if joined[way.rooms[0]] != joined[way.rooms[1]]]:
        way = min(bridges, key=lambda way: crowding[way] - 2 * corridors(way))
        kept, lost = (joined[room] for room in way.rooms)
        joined = {room: kept if group == lost else group for room, group in joined.items()}
        use(way)
    while crowding and len(used) < doors + arches:
        use(min(crowding, key=need))

    for way in sorted(used, key=corridors)[: max(0, len(used) - doors)]:
        way.has_door = False
    roomy = [way for way in used if way.has_door and way.high - way.low >= WIDE]
    roomy.sort(key=lambda way: (-corridors(way), -min(sizes[room] for room in way.rooms)))
    for way in roomy[: doors // 2]:
        way.is_wide = True
