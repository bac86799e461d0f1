"""What the map's pages draw over the battlefield."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from battles.table.geometry import Point
from battles.table.layers import Outlined
from battles.table.pieces import Piece
from battles.table.svg import INK, PAPER, Frame, element, label, text
from battles.theatres.hive_war.sight import Sight
from battles.theatres.hive_war.terrain import STREET, title_of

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

    pieces: Sequence[Piece]
    url: str
    chosen: str

    def draw(self, frame: Frame) -> Iterator[str]:
        # The smallest lie on top, so that each piece can be reached.
        for piece in sorted(self.pieces, key=lambda p: (p.kind != STREET, -p.width * p.depth)):
            outline = element("path", d=frame.path(piece.outline) + "Z", fill="none")
            is_thin = min(piece.width, piece.depth) <= THIN
            yield element(
                "a",
                outline,
                id=f"grip-{piece.id}",
                href=f"{self.url}?{urlencode({'piece': piece.id})}",
                aria_label=title_of(piece),
                aria_current=str(piece.id == self.chosen).lower(),
                data_grip=json.dumps(asdict(piece), separators=(",", ":")),
                **{"class": "grip thin" if is_thin else "grip"},
            )


@dataclass(frozen=True)
class SightLine:
    """The line between two points, heavy where it counts towards the limit on sight."""

    firer: Point | None
    target: Point | None
    sight: Sight | None

    def draw(self, frame: Frame) -> Iterator[str]:
        if self.firer and self.target and self.sight:
            colour = ALARM if self.sight.is_blocked else INK
            line = frame.path((self.firer, self.target))
            yield element("path", d=line, stroke=PAPER, stroke_width=3.2)
            yield element("path", d=line, stroke=colour, stroke_width=1.2)
            counted = [each for each in self.sight.crossings if each.is_counted]
            for each in counted:
                stretch = frame.path((each.start, each.end))
                yield element("path", d=stretch, stroke=colour, stroke_width=3.6)
            for each in counted:
                (x1, y1), (x2, y2) = frame.at(each.start), frame.at(each.end)
                is_flat = abs(x2 - x1) >= abs(y2 - y1)
                at = (x1 + x2) / 2 + (0 if is_flat else 14), (y1 + y2) / 2 - (10 if is_flat else 0)
                yield label(f'{round(each.inches, 1):g}"', at)
        for end, point, letter in (("from", self.firer, "F"), ("to", self.target, "T")):
            if point:
                x, y = frame.at(point)
                disc = element("circle", cx=x, cy=y, r=5.5, fill=EMBER, stroke=PAPER)
                yield element("g", disc + text(letter, (x, y), fill=PAPER), data_end=end)
