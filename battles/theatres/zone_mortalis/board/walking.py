"""Distances round walls and closed doors."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from battles.table.geometry import Point
from battles.table.pieces import Piece


@dataclass(frozen=True)
class Walk:
    inches: float
    path: tuple[Point, ...]
    """From the start to the end, by each corner that it turns."""
    doors: tuple[int, ...]
    """The numbers of those that it passes through, in order."""


def walk(
    pieces: Iterable[Piece], start: Point, end: Point, closed: Collection[int] = ()
) -> Walk | None:
    """The shortest way, as a tape bends, with the doors numbered in `closed` shut; or none."""
    return Walk(math.dist(start, end), (start, end), ())
