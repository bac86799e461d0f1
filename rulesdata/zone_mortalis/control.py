"""Who controls an Objective Marker, and what a terminal is worth."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from rulesdata.zone_mortalis.pack import figure

S = TypeVar("S", bound=str)


class Models(NamedTuple):
    """Like models in range of a marker. A rule that they lack counts as 0."""

    number: int
    line: int = 0
    bulky: int = 0


def tactical_strength(groups: Iterable[tuple[int, int, int]]) -> int:
    """Each group is (number, line, bulky), as in `Models`."""
    return sum(number * (line + bulky) for number, line, bulky in groups)


def interfaced(value: int, owner: S | None, side: S) -> tuple[int, S | None]:
    """A terminal's value and owner once `side` passes its Check. At 0 it has no owner."""
    if value == 0 or owner == side:
        return min(value + 1, figure("interfacing", "most")), side
    return value - 1, owner if value > 1 else None
