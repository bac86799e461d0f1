"""What the pages for owned terrain and saved layouts ask of this theatre."""

from collections.abc import Iterable, Sequence
from typing import Any

from battles.freeplay.maps import footprints
from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.table.svg import table_svg

KINDS = {"scenery": "Scenery"}
KINDS_WITH_LEVELS: tuple[str, ...] = ()


def layout_svg(table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str:
    return table_svg(table, footprints(pieces, KINDS), title=title, box=box)


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    return ""


def example_shelf() -> Iterable[dict[str, Any]]:
    return ()


def example_layouts() -> Iterable[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
    return ()
