"""Distances round walls and closed doors, as a tape measure bends."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from battles.table.geometry import Point, clip
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.kinds import DOOR, SIDE, WALL

SEAM = 0.02
"""Pieces count as this much larger, so that no tape slips between two that touch."""
NUDGES = [(x * 2 * SEAM, y * 2 * SEAM) for x in (0, 1, -1) for y in (0, 1, -1)]


@dataclass(frozen=True)
class Walk:
    inches: float
    path: tuple[Point, ...]
    """From the start to the end, by each corner that it turns."""
    doors: tuple[int, ...]
    """The numbers of those that it passes through, in order."""


class _Block:
    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.centre = complex(piece.x, piece.y)
        angle = math.radians(piece.angle)
        self.unturn = complex(math.cos(angle), -math.sin(angle))
        self.across, self.down = piece.width / 2 + SEAM, piece.depth / 2 + SEAM

    def corners(self) -> Iterator["_Corner"]:
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            true = complex(x * self.piece.width, y * self.piece.depth) / 2
            clear = true + complex(x, y) * SEAM * 1.5
            at, shown = (self.centre + each / self.unturn for each in (clear, true))
            yield _Corner(at, shown, self.unturn, x * y)

    def stops(self, start: complex, end: complex) -> bool:
        a, b = (start - self.centre) * self.unturn, (end - self.centre) * self.unturn
        x, y = self.across, self.down
        if (a.real >= x <= b.real) or (a.real <= -x >= b.real):
            return False
        if (a.imag >= y <= b.imag) or (a.imag <= -y >= b.imag):
            return False
        way = b - a
        return abs(way.real * a.imag - way.imag * a.real) <= x * abs(way.imag) + y * abs(way.real)


@dataclass(frozen=True)
class _Corner:
    at: complex
    shown: complex
    unturn: complex = 1
    slant: int = 0

    def is_grazed_by(self, way: complex) -> bool:
        """A taut tape only bends round a corner: it never heads into the piece."""
        way *= self.unturn
        return way.real * way.imag * self.slant <= 1e-6


def walk(
    pieces: Iterable[Piece], start: Point, end: Point, closed: Collection[int] = ()
) -> Walk | None:
    """The shortest way, with the doors numbered in `closed` shut; None if there is no way."""
    pieces = list(pieces)
    blocks = [
        _Block(p) for p in pieces if p.kind == WALL or (p.kind == DOOR and p.number in closed)
    ]
    first, last = _end(start, blocks), _end(end, blocks)
    if first is None or last is None:
        return None
    corners = [c for block in blocks for c in block.corners() if _is_free(c.at, blocks)]
    turns = _shortest([first, last, *corners], blocks)
    if turns is None:
        return None
    path = tuple((round(c.shown.real, 6), round(c.shown.imag, 6)) for c in turns)
    doors = _doors_on([(c.at.real, c.at.imag) for c in turns], pieces)
    return Walk(sum(math.dist(*leg) for leg in pairwise(path)), path, doors)


def _end(point: Point, blocks: Sequence[_Block]) -> _Corner | None:
    """A point on a wall's face is beside the wall, not in it."""
    shown = complex(*point)
    nearby = (shown + complex(*nudge) for nudge in NUDGES)
    return next((_Corner(at, shown) for at in nearby if _is_free(at, blocks)), None)


def _is_free(at: complex, blocks: Sequence[_Block]) -> bool:
    is_on_table = 0 <= at.real <= SIDE and 0 <= at.imag <= SIDE
    return is_on_table and not any(block.stops(at, at) for block in blocks)


def _shortest(corners: Sequence[_Corner], blocks: Sequence[_Block]) -> list[_Corner] | None:
    """A* from the first to the second. A leg is tried against the walls only when it is next."""
    goal = corners[1].at
    came_from: dict[int, int] = {}
    nearest_first: dict[int, list[_Block]] = {0: []}
    legs = [(0.0, 0.0, 0, 0)]
    while legs and 1 not in came_from:
        _, so_far, index, before = heapq.heappop(legs)
        here, there = corners[index], corners[before].at
        if index in came_from or any(b.stops(there, here.at) for b in nearest_first[before]):
            continue
        came_from[index] = before
        nearest_first[index] = sorted(blocks, key=lambda block: abs(block.centre - here.at))
        for onward, corner in enumerate(corners):
            way = corner.at - here.at
            if onward not in came_from and here.is_grazed_by(way) and corner.is_grazed_by(way):
                length = so_far + abs(way)
                heapq.heappush(legs, (length + abs(goal - corner.at), length, onward, index))
    if 1 not in came_from:
        return None
    route = [1]
    while route[-1]:
        route.append(came_from[route[-1]])
    return [corners[index] for index in reversed(route)]


def _doors_on(path: Sequence[Point], pieces: Sequence[Piece]) -> tuple[int, ...]:
    passed: list[int] = []
    for start, end in pairwise(path):
        parts = ((clip(start, end, p.outline), p.number) for p in pieces if p.kind == DOOR)
        entries = sorted((math.dist(start, part[0]), number) for part, number in parts if part)
        passed += (number for _, number in entries)
    return tuple(dict.fromkeys(passed))
