"""Structures on the table: each kind has its own mark, and each side its own colour."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from battles.freeplay.maps import Footprint, title_of
from battles.table.geometry import Point
from battles.table.pieces import Piece
from battles.table.svg import INK, PAPER, Frame, Layer, element, label, picture, text
from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.structures import Structure

SCENERY = "scenery"
NAMES = {SCENERY: "Scenery", **kinds.KINDS, kinds.CONCEALED: "Concealed bunker marker"}
WASHES = {"A": "#cfe0ee", "B": "#f3dfae", "": "#ecebe7"}
KEY_COLUMN, KEY_ROW = 122, 20
LABEL_WIDTH, LABEL_HEIGHT = 12, 10


def _at(piece: Piece, across: float, down: float) -> Point:
    """A point given as shares of the piece's width and depth."""
    (x, y), right, _, below = piece.outline
    return (
        x + (right[0] - x) * across + (below[0] - x) * down,
        y + (right[1] - y) * across + (below[1] - y) * down,
    )


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


MARKS: dict[str, list[list[Point]]] = {
    kinds.BUNKER: [[(0.2, 0.16), (0.8, 0.16)]],
    kinds.TOWER: [_box(0.14, 0.14, 0.86, 0.86)],
    kinds.WALL: [[(n / 6, 0), (n / 6, 0.35)] for n in range(1, 6)],
    kinds.STRONGHOLD: [_box(0.34, 0, 0.66, 1), _box(0.39, 0.14, 0.61, 0.86)],
    kinds.WRAITH_TOWER: [[(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0)]],
    kinds.TRENCH: [[(0, 0.25), (1, 0.25)], [(0, 0.75), (1, 0.75)]],
    kinds.EMPLACEMENT: [[(0, 1), (0.12, 0.3), (0.88, 0.3), (1, 1)]],
    kinds.RAZORWIRE: [[(n / 10, n % 2) for n in range(11)]],
}


@dataclass(frozen=True)
class Work:
    piece: Piece
    side: str = ""
    words: str = ""
    is_destroyed: bool = False

    def draw(self, frame: Frame) -> Iterator[str]:
        piece = self.piece
        is_open = piece.kind in (kinds.CONCEALED, kinds.RAZORWIRE)
        marks = element(
            "path",
            d=frame.path(piece.outline) + "Z",
            fill=PAPER if self.is_destroyed else WASHES[self.side],
            stroke=INK,
            stroke_width=1.5 if piece.kind in kinds.FORTIFICATIONS else 0.7,
            stroke_dasharray="2 1.5" if is_open else "none",
        )
        cross: list[list[Point]] = [[(0, 0), (1, 1)], [(1, 0), (0, 1)]]
        if lines := cross if self.is_destroyed else MARKS.get(piece.kind):
            path = frame.path(*([_at(piece, *point) for point in line] for line in lines))
            marks += element("path", d=path, fill="none", stroke=INK, stroke_width=0.6)
        if self.words:
            marks += label(self.words, _label_at(piece, frame))
        yield element("g", marks, data_piece=piece.id)


def _label_at(piece: Piece, frame: Frame) -> Point:
    """On the piece, unless that would hide it: then beside it, towards the table's middle."""
    x, y = frame.at(piece.centre)
    reach = max(piece.width, piece.depth) * frame.scale
    if reach >= LABEL_WIDTH:
        return x, y
    return x, y + (reach + LABEL_HEIGHT) / (2 if piece.y < frame.table[1] / 2 else -2)


def layers(
    pieces: Iterable[Piece], structures: Iterable[Structure] = (), destroyed: Collection[str] = ()
) -> list[Layer]:
    """Scenery lies beneath. A structure is marked with its side's letter and its number."""
    sides = {each.id: each.side for each in structures}
    drawn: list[Layer] = []
    for piece in sorted(pieces, key=lambda piece: piece.kind != SCENERY):
        if piece.kind == SCENERY:
            drawn.append(Footprint(piece, title_of(piece, NAMES)))
        else:
            side = sides.get(piece.id, "")
            drawn.append(Work(piece, side, f"{side}{piece.number}", piece.id in destroyed))
    return drawn


def key_svg(pieces: Sequence[Piece], width: float) -> str:
    shown = [kind for kind in kinds.KINDS if any(piece.kind == kind for piece in pieces)]
    if not shown:
        return ""
    columns, marks = max(1, int(width // KEY_COLUMN)), list[str]()
    sample, frame = Piece("", "", 0, 0, 22, 13), Frame((width, width), (0, 0), 1)
    for place, kind in enumerate(shown):
        row, column = divmod(place, columns)
        x, y = column * KEY_COLUMN + 14, (row + 0.5) * KEY_ROW
        marks += Work(replace(sample, kind=kind, x=x, y=y)).draw(frame)
        marks.append(text(NAMES[kind], (x + 16, y), anchor="start"))
    box = width, -(-len(shown) // columns) * KEY_ROW
    return picture(
        [element("rect", width=box[0], height=box[1], fill=PAPER), *marks], title="Key", box=box
    )
