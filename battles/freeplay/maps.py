"""A plain map: named rectangles on a ruled table."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from battles.maps.editor import MapEditor
from battles.table.geometry import Size
from battles.table.pieces import Piece, gap
from battles.table.svg import INK, Frame, Layer, element, label, snug_box, table_svg
from battles.visibility import BattleView

LONGEST_SIDE = 340
"""About a phone's width, so that labels stay legible on one."""
STEP = 3
"""Inches between the spots that are tried for a new piece."""
Style = Mapping[str, str | float]
SCENERY: Style = {"fill": "#ecebe7", "stroke": INK, "stroke_width": 0.9}


def title_of(piece: Piece, kinds: Mapping[str, str]) -> str:
    return piece.name or f"{kinds[piece.kind]} {piece.number or ''}".strip()


@dataclass(frozen=True)
class Footprint:
    piece: Piece
    words: str
    style: Style = field(default_factory=lambda: SCENERY)

    def draw(self, frame: Frame) -> Iterator[str]:
        outline = frame.path(self.piece.outline) + "Z"
        shape = element("path", d=outline, **self.style)
        words = label(self.words, frame.at(self.piece.centre))
        yield element("g", shape + words, data_piece=self.piece.id)


def free_spot(piece: Piece, others: Sequence[Piece], table: Size) -> Piece:
    """As near the middle as it can stand clear of the others; in the middle, if nowhere."""
    width, depth = table
    across, down = (int((width - piece.width) / 2 / STEP), int((depth - piece.depth) / 2 / STEP))
    steps = [(x, y) for x in range(-across, across + 1) for y in range(-down, down + 1)]
    for x, y in sorted(steps, key=lambda step: step[0] ** 2 + step[1] ** 2):
        moved = replace(piece, x=width / 2 + x * STEP, y=depth / 2 + y * STEP)
        if all(gap(moved.outline, other.outline) >= 1 for other in others):
            return moved
    return replace(piece, x=width / 2, y=depth / 2)


class PlainEditor(MapEditor):
    """A theatre gives `kinds`, `layers` and `problems`."""

    template = "battles/freeplay/map.html"

    def title_of(self, piece: Piece) -> str:
        return title_of(piece, {slug: kind.name for slug, kind in self.kinds.items()})

    @abstractmethod
    def layers(self, view: BattleView) -> Iterable[Layer]:
        """The pieces, lowest first."""

    def draw(self, view: BattleView, extra: Iterable[Layer], role: str) -> str:
        box, layers = snug_box(view.table, LONGEST_SIDE), [*self.layers(view), *extra]
        return table_svg(view.table, layers, title="The battlefield", box=box, role=role)

    def caption(self, view: BattleView) -> str:
        return 'A table of {}" × {}", ruled every 12".'.format(*view.table)

    def placed(self, view: BattleView, piece: Piece) -> Piece:
        return free_spot(piece, view.pieces, view.table)
