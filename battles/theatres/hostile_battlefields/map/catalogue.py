"""The kinds of terrain that the effects speak of, and how each is drawn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from battles.freeplay.maps import title_of
from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.table.svg import INK, Frame, Layer, element, label, table_svg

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


@dataclass(frozen=True)
class Footprint:
    piece: Piece

    def draw(self, frame: Frame) -> Iterator[str]:
        fill, weight, dashes = LOOKS[self.piece.kind]
        outline = frame.path(self.piece.outline) + "Z"
        shape = element(
            "path", d=outline, fill=fill, stroke=INK, stroke_width=weight, stroke_dasharray=dashes
        )
        words = label(title_of(self.piece, SHORT), frame.at(self.piece.centre))
        yield element("g", shape + words, data_piece=self.piece.id)


def footprints(pieces: Iterable[Piece]) -> list[Layer]:
    return [Footprint(piece) for piece in sorted(pieces, key=lambda p: p.kind not in GROUND)]


def layout_svg(table: Size, pieces: Sequence[Piece], title: str, box: Size) -> str:
    return table_svg(table, footprints(pieces), title=title, box=box)


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    """Every piece is labelled on the map itself."""
    return ""


def example_shelf() -> Iterable[dict[str, Any]]:
    return ()


def example_layouts() -> Iterable[tuple[str, str, tuple[int, int], tuple[Piece, ...]]]:
    return ()
