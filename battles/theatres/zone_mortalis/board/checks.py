"""What to warn of on any board. The quantities are guidance, so nothing here is a breach."""

from collections.abc import Mapping, Sequence

from rulesdata.zone_mortalis.sections import Section

from battles.table.geometry import Point
from battles.table.pieces import Piece
from rulesdata.problems import Problem


def board_problems(
    pieces: Sequence[Piece],
    sections: Sequence[Section] = (),
    markers: Mapping[int, Point] | None = None,
) -> list[Problem]:
    """A problem's subject is a piece's id, or empty. `markers` is by number, where they stand;
    with none, as in Signal Influx, the walks are to every intersection."""
    return []
