"""What the pages for owned terrain and saved layouts ask of this theatre."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from battles.table.geometry import Size
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.table.svg import table_svg
from battles.theatres.zone_mortalis.board import drawing, key, kinds
from battles.theatres.zone_mortalis.board.generate import generate

KINDS = kinds.KINDS
KINDS_WITH_LEVELS: tuple[str, ...] = ()
EXAMPLE_SHELF = (
    Owned("Example long bulkhead", kinds.WALL, 8, 2, count=6),
    Owned("Example bulkhead", kinds.WALL, 6, 2, count=12),
    Owned("Example short bulkhead", kinds.WALL, 4, 2, count=16),
    Owned("Example column", kinds.WALL, 2, 2, count=24),
    Owned("Example hatch", kinds.DOOR, 2, 1, count=8),
    Owned("Example blast door", kinds.DOOR, 4, 1, count=8),
    Owned("Example pipework", kinds.LIGHT_AREA, 4, 4, count=2),
    Owned("Example ladder", kinds.LADDER, 2, 1, count=2),
)
"""Barricades are on the example shelf already."""


def layout_svg(table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str:
    return table_svg(table, drawing.board_layers(pieces=pieces), title=title, box=box)


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    return key.key_svg(pieces=pieces, width=width)


def example_shelf() -> Iterator[dict[str, Any]]:
    return map(asdict, EXAMPLE_SHELF)


def example_layouts() -> Iterator[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
    yield "gun-deck", "Example: The Gun Deck", kinds.TABLE, generate("gun-deck")
