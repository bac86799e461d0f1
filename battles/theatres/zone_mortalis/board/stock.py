"""Where a board's pieces come from: made to measure, or taken from a player's shelf."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Protocol

from battles.table.chance import Chance
from battles.table.geometry import HAIR
from battles.table.owned import Owned
from battles.theatres.zone_mortalis.board import guidance
from battles.theatres.zone_mortalis.board.kinds import (
    BARRICADE,
    DOOR,
    LADDER,
    LIGHT_AREA,
    SIZES,
    WALL,
)
from battles.theatres.zone_mortalis.board.runs import STANDARD, WIDE

MOST_WALLS = 96
"""With the doors and the furniture, this keeps a board under a table's 150 pieces."""
MOST_TRIES = 30


class Stock(Protocol):
    def walls(self, least: float, most: float) -> list[Owned]:
        """Walls of that length together, or else the longest row that falls short."""

    def door(self, is_wide: bool, most: float) -> Owned | None: ...

    def take(self, pieces: Iterable[Owned]) -> None: ...

    def put_back(self, door: Owned) -> None: ...

    def furniture(self, kind: str, count: int) -> list[Owned]: ...


def length(row: Iterable[Owned]) -> float:
    return round(sum(piece.sides[1] for piece in row), 6)


class MadeToMeasure:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance

    def walls(self, least: float, most: float) -> list[Owned]:
        limits = guidance.limits()
        if most < limits.wall_min:
            return []
        inches = self.chance.whole(max(math.ceil(least), limits.wall_min), int(most))
        count = math.ceil(inches / limits.wall_max)
        lengths = ((inches + index) // count for index in range(count))
        return [Owned("", WALL, each, limits.wall_width) for each in lengths]

    def door(self, is_wide: bool, most: float) -> Owned | None:
        return Owned("", DOOR, WIDE if is_wide else STANDARD, SIZES[DOOR][1])

    def take(self, pieces: Iterable[Owned]) -> None:
        """There are always more."""

    def put_back(self, door: Owned) -> None:
        """None is missed."""

    def furniture(self, kind: str, count: int) -> list[Owned]:
        sizes = {
            BARRICADE: ((2, 1), (3, 1), (3, 1), (4, 1)),
            LIGHT_AREA: ((4, 4), (5, 4), (6, 4), (5, 5)),
            LADDER: (SIZES[LADDER],),
        }[kind]
        return [Owned("", kind, *self.chance.one_of(sizes)) for _ in range(count)]


class Shelf:
    def __init__(self, chance: Chance, kit: Counter[Owned]) -> None:
        self.chance = chance
        self.left = {
            kind: Counter({piece: count for piece, count in kit.items() if piece.kind == kind})
            for kind in (WALL, DOOR, BARRICADE, LIGHT_AREA, LADDER)
        }
        self.room = MOST_WALLS

    def walls(self, least: float, most: float) -> list[Owned]:
        lines = [(piece.sides[1], piece, n) for piece, n in self.left[WALL].items() if n]
        lines.sort(key=lambda line: -line[0])
        best: tuple[float, list[Owned]] = (0, [])
        rows: list[tuple[float, list[Owned], int]] = [(0, [], 0)]
        for _ in range(MOST_TRIES):
            if not rows:
                break
            inches, row, first = rows.pop()
            if inches > best[0]:
                best = inches, row
            if row and inches >= least - HAIR:
                break
            if len(row) < self.room:
                rows += [
                    (inches + each, [*row, piece], index)
                    for index, (each, piece, count) in enumerate(lines[first:], first)
                    if inches + each <= most + HAIR and sum(p is piece for p in row) < count
                ][2::-1]
        return best[1]

    def has_more_wide_doors(self) -> bool:
        doors = self.left[DOOR].items()
        return sum(n if guidance.is_wide(door.sides[1]) else -n for door, n in doors) > 0

    def shortest_wall(self, most: float) -> Owned | None:
        left = (wall for wall, n in self.left[WALL].items() if n and wall.sides[1] <= most + HAIR)
        return min(left, key=lambda wall: wall.sides[1], default=None) if self.room else None

    def door(self, is_wide: bool, most: float) -> Owned | None:
        fitting = [door for door, n in self.left[DOOR].items() if n and door.sides[1] <= most]
        return min(fitting, key=lambda d: guidance.is_wide(d.sides[1]) != is_wide, default=None)

    def take(self, pieces: Iterable[Owned]) -> None:
        for piece in pieces:
            self.left[piece.kind][piece] -= 1
            self.room -= piece.kind == WALL

    def put_back(self, door: Owned) -> None:
        self.left[DOOR][door] += 1

    def furniture(self, kind: str, count: int) -> list[Owned]:
        return self.chance.shuffled(self.left[kind].elements())[:count]
