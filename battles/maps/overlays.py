"""What the map's pages draw over the table."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from battles.maps.editor import MapEditor
from battles.table.geometry import Point
from battles.table.layers import Outlined
from battles.table.pieces import Piece
from battles.table.svg import PAPER, Frame, element, text

ALARM = "#b3201d"
EMBER = "#c2410c"
THIN = 2
"""A piece no thicker than this is given a wider target for a finger."""


@dataclass(frozen=True)
class Flag:
    """A piece that breaks a rule, marked with that problem's place in the list."""

    piece: Piece
    mark: str

    def draw(self, frame: Frame) -> Iterator[str]:
        yield from Outlined(self.piece.outline, ALARM).draw(frame)
        corner = min(self.piece.outline, key=lambda point: point[1] - point[0])
        x, y = frame.at((min(max(corner[0], 0), frame.table[0]), max(corner[1], 0)))
        sign = f"M{x:.1f} {y - 7:.1f}l6.5 11.5h-13Z"
        yield element("path", d=sign, fill=ALARM, stroke=PAPER, stroke_width=0.8)
        yield text(self.mark, (x, y + 0.7), size=7.5, fill=PAPER)


@dataclass(frozen=True)
class Grips:
    """An unseen link over each piece, which chooses it; map-editor.js drags the piece by it."""

    editor: MapEditor
    pieces: Sequence[Piece]
    markers: Sequence[Piece]
    url: str
    chosen: Piece | None

    def draw(self, frame: Frame) -> Iterator[str]:
        def height(piece: Piece) -> tuple[bool, float]:
            # The smallest lie on top, so that each piece can be reached.
            return not self.editor.kinds[piece.kind].is_ground, -piece.width * piece.depth

        for piece in (*sorted(self.pieces, key=height), *self.markers):
            outline = element("path", d=frame.path(piece.outline) + "Z", fill="none")
            is_thin = min(piece.width, piece.depth) <= THIN
            details = asdict(piece) | ({"isMarker": True} if piece in self.markers else {})
            yield element(
                "a",
                outline,
                id=f"grip-{piece.id}",
                href=f"{self.url}?{urlencode({'piece': piece.id})}",
                aria_label=self.editor.title_of(piece),
                aria_current=str(piece == self.chosen).lower(),
                data_grip=json.dumps(details, separators=(",", ":")),
                **{"class": "grip thin" if is_thin else "grip"},
            )


@dataclass(frozen=True)
class Ends:
    """The two ends of a measurement, which map-measure.js drags."""

    start: Point | None
    end: Point | None
    letters: str

    def draw(self, frame: Frame) -> Iterator[str]:
        ends = zip(("from", "to"), (self.start, self.end), self.letters, strict=True)
        for end, point, letter in ends:
            if point:
                x, y = frame.at(point)
                disc = element("circle", cx=x, cy=y, r=5.5, fill=EMBER, stroke=PAPER)
                yield element("g", disc + text(letter, (x, y), fill=PAPER), data_end=end)
