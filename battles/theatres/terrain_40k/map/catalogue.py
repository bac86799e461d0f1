"""What the pages for owned terrain and saved layouts ask of this theatre."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from battles.table.geometry import Size
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.theatres.terrain_40k import areas, drawing
from battles.theatres.terrain_40k.brief import TABLE
from battles.theatres.terrain_40k.generate import generate

KINDS = areas.KINDS
KINDS_WITH_LEVELS: tuple[str, ...] = ()

EXAMPLE_SHELF = (
    Owned("Example mat", areas.AREA, 10, 6, count=6),
    Owned("Example hab block", areas.DENSE, 8, 4, count=6),
    Owned("Example low wall", areas.LIGHT, 6, 1, count=4),
    Owned("Example shell hole", areas.EXPOSED, 4, 4, count=2),
)


def layout_svg(table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str:
    return drawing.map_svg(table, pieces, title=title, box=box)


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    return drawing.key_svg(pieces, width)


def example_shelf() -> Iterator[dict[str, Any]]:
    return map(asdict, EXAMPLE_SHELF)


def example_layouts() -> Iterator[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
    yield "foundry", "Example: The Foundry Yards", TABLE, generate(TABLE, "foundry")
