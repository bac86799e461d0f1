"""The kinds of terrain that the effects speak of, and how each is drawn."""

from collections.abc import Iterable, Sequence
from typing import Any

from battles.freeplay.maps import Footprint, Style, title_of
from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.table.svg import INK, Layer, table_svg

KINDS = {
    "building": "Building",
    "reactor": "Reactor building",
    "reservoir": "Offrun Reservoir",
    "difficult": "Difficult terrain",
    "dangerous": "Dangerous terrain",
    "scenery": "Scenery",
}
KINDS_WITH_LEVELS: tuple[str, ...] = ()
GROUND = ("reservoir", "difficult", "dangerous")
LOOKS = {
    "building": ("#cfccc5", 1.2, "none"),
    "reactor": ("#f3c9a8", 2.4, "none"),
    "reservoir": ("#cfe3ea", 1.2, "5 2"),
    "difficult": ("#f1efe9", 0.9, "1 2"),
    "dangerous": ("#f6ddd6", 1.2, "5 2 1 2"),
    "scenery": ("#ecebe7", 0.9, "none"),
}
"""A fill, and an outline's weight and dashes, which tell the kinds apart on a grey print."""
SHORT = {slug: slug.title() for slug in KINDS}


def footprints(pieces: Iterable[Piece]) -> list[Layer]:
    ground_first = sorted(pieces, key=lambda piece: piece.kind not in GROUND)
    return [Footprint(each, title_of(each, SHORT), _style(each.kind)) for each in ground_first]


def _style(kind: str) -> Style:
    fill, weight, dashes = LOOKS[kind]
    return {"fill": fill, "stroke": INK, "stroke_width": weight, "stroke_dasharray": dashes}


def layout_svg(table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str:
    return table_svg(table, footprints(pieces), title=title, box=box)


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    """Every piece is labelled on the map itself."""
    return ""


def example_shelf() -> Iterable[dict[str, Any]]:
    return ()


def example_layouts() -> Iterable[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
    return ()
