"""The floor as half-inch squares, one bit each, so that a whole wave of steps is a few shifts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from battles.table.geometry import Point, Polygon, crossings
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.kinds import SIDE, WALL

PER_INCH = 2
ACROSS = SIDE * PER_INCH
ROW = ACROSS + 1
"""A spare bit ends each row, so that no step wraps round the table."""
SLIVER = 0.02
"""A shape that reaches less far than this into a square leaves it clear."""
STRAIGHT, DIAGONAL, KNIGHT = 5, 7, 11
"""The lengths of the three steps. Sums of them stray under 2% from a straight line."""
_COLUMNS = [((1 << ROW * rows) - 1) // ((1 << ROW) - 1) for rows in range(ACROSS + 1)]


def box(left: float, top: float, right: float, bottom: float) -> int:
    """Every square that a box reaches into."""
    (x1, x2), (y1, y2) = _span(left, right), _span(top, bottom)
    if x1 >= x2 or y1 >= y2:
        return 0
    column = _COLUMNS[y2 - y1]
    return ((column << x2 - x1) - column) << y1 * ROW + x1


def _span(low: float, high: float) -> tuple[int, int]:
    first, last = math.floor((low + SLIVER) * PER_INCH), math.ceil((high - SLIVER) * PER_INCH)
    return max(first, 0), min(last, ACROSS)


WHOLE = box(0, 0, SIDE, SIDE)


def about(point: Point, reach: float) -> int:
    return box(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)


def bounds(shape: Polygon) -> tuple[float, float, float, float]:
    xs, ys = zip(*shape, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def under(piece: Piece) -> int:
    left, top, right, bottom = bounds(piece.outline)
    if piece.angle % 90 == 0:
        return box(left, top, right, bottom)
    squares = 0
    for row in range(*_span(top, bottom)):
        above, below = row / PER_INCH, (row + 1) / PER_INCH
        xs = [x for x, y in piece.outline if above <= y <= below]
        xs += crossings(piece.outline, above) + crossings(piece.outline, below)
        squares |= box(min(xs), above, max(xs), below)
    return squares


def floor_of(pieces: Iterable[Piece]) -> int:
    """All that no wall stands on: the doors are open."""
    walls = 0
    for piece in pieces:
        if piece.kind == WALL:
            walls |= under(piece)
    return WHOLE & ~walls


def square_inches(squares: int) -> float:
    return squares.bit_count() / PER_INCH**2


def first_point(squares: int) -> Point:
    """The middle of the first square, reading row by row."""
    row, column = divmod((squares & -squares).bit_length() - 1, ROW)
    return (column + 0.5) / PER_INCH, (row + 0.5) / PER_INCH


def beside(squares: int) -> int:
    return squares << 1 | squares >> 1 | squares << ROW | squares >> ROW


def reached(start: int, floor: int) -> int:
    """All the floor that joins `start`."""
    before, now = 0, start & floor
    while now != before:
        before, now = now, now | beside(now) & floor
    return now


def is_open_throughout(floor: int) -> bool:
    """For a tape measure, and for a base of 1.5" too: a slit is no way into a room."""
    roomy = floor & floor >> 1 & floor >> 2
    roomy &= roomy >> ROW & roomy >> 2 * ROW
    return all(reached(each & -each, each) == each for each in (roomy, floor))


def rooms(floor: int) -> Iterator[int]:
    """Each part of the floor that joins no other."""
    while floor:
        room = reached(floor & -floor, floor)
        floor ^= room
        yield room


def distances(start: int, floor: int, points: Iterable[Point]) -> dict[Point, float]:
    """Inches from the nearest part of `start` to each point that can be reached."""
    goals = {point: about(point, 0.1) for point in points}
    wanted = 0
    for squares in goals.values():
        wanted |= squares
    found: dict[Point, float] = {}
    due: dict[int, int] = defaultdict(int, {0: start})
    unseen = floor
    while due and goals:
        length = min(due)
        wave = due.pop(length) & unseen
        if not wave:
            continue
        unseen ^= wave
        if wave & wanted:
            for point in [point for point, squares in goals.items() if squares & wave]:
                found[point] = length / STRAIGHT / PER_INCH
                del goals[point]
        across, down = (wave << 1 | wave >> 1) & floor, (wave << ROW | wave >> ROW) & floor
        slant = (across << ROW | across >> ROW | down << 1 | down >> 1) & floor
        due[length + STRAIGHT] |= across | down
        due[length + DIAGONAL] |= slant
        due[length + KNIGHT] |= beside(slant)
    return found
