"""The terrain that a player owns, as a generator is given it."""

from collections.abc import Iterable
from dataclasses import dataclass

from battles.table.geometry import Size

MOST_ALIKE = 40


class CannotFit(Exception):
    """A generator found no way to lay the table. Its text says why, and what to try."""


@dataclass(frozen=True)
class Owned:
    name: str
    kind: str
    width: float
    depth: float
    levels: int = 0
    count: int = 1

    @property
    def sides(self) -> tuple[float, float]:
        """The shorter, then the longer."""
        return min(self.width, self.depth), max(self.width, self.depth)


def unpacked(owned: Iterable[Owned], table: Size) -> list[Owned]:
    """One entry for each piece that the table can hold, whatever order they were listed in."""
    listed = sorted(owned, key=lambda p: (p.kind, p.width, p.depth, p.levels, p.name))
    return [
        piece
        for piece in listed
        if 0 < piece.sides[0] <= min(table) and piece.sides[1] <= max(table)
        for _ in range(min(piece.count, MOST_ALIKE))
    ]
