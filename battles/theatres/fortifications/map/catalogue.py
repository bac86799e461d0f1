"""What the pages for owned terrain and saved layouts ask of this theatre."""

from collections.abc import Iterable, Sequence
from typing import Any

from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.table.svg import table_svg
from battles.theatres.fortifications.map import drawing

KINDS = {drawing.SCENERY: drawing.NAMES[drawing.SCENERY]}
KINDS_WITH_LEVELS: tuple[str, ...] = ()


def layout_svg(table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str:
    return table_svg(table, drawing.layers(pieces), title=title, box=box)


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    return drawing.key_svg(pieces, width)


def example_shelf() -> Iterable[dict[str, Any]]:
    return ()


def example_layouts() -> Iterable[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
    return ()
