"""The Sections under the terrain, their signs, and the measurements round the edge."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from battles.table.geometry import Point, Polygon
from battles.table.layers import SIDE_STYLES, Hatched, SideStyle
from battles.table.pieces import Piece
from battles.table.svg import INK, PAPER, Frame, element, number, path_data, text
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board.kinds import SECTION, SIDE, WALL
from battles.theatres.zone_mortalis.board.marks import SMALLEST_LETTERED, STEEL, Paint
from rulesdata.zone_mortalis.sections import Section

TINTS = {"A": "#dfeaf6", "B": "#f8ebcd", "": "#ecebe7"}
UNCLAIMED = {"top": SideStyle(STEEL, 1, 0), "bottom": SideStyle(STEEL, -1, 0)}
GREEK = {"alpha": "α", "beta": "β"}
GREEK_FONT = "Source Sans 3, sans-serif"
GLOOM, SEAM = "#4a4370", "#8d887e"


def side_of(zone: str, top_side: str) -> str:
    if not (zone and top_side):
        return ""
    return top_side if zone == "top" else "AB".replace(top_side, "")


def _outline(sections: Sequence[Section]) -> Polygon:
    left, top = min(s.x for s in sections), min(s.y for s in sections)
    right, bottom = max(s.x for s in sections) + SECTION, max(s.y for s in sections) + SECTION
    return (left, top), (right, top), (right, bottom), (left, bottom)


def zone_marks(
    shape: Polygon, zone: str, side: str, frame: Frame, *, for_print: bool
) -> Iterator[str]:
    style, border = SIDE_STYLES.get(side, UNCLAIMED[zone]), frame.path(shape) + "Z"
    fill = "none" if for_print else TINTS[side]
    yield element("path", d=border, fill=fill, stroke=style.colour, stroke_width=1.3)
    if for_print or not side:
        yield from Hatched(shape, style, is_faint=True).draw(frame)


def plate(at: Point, width: float, height: float) -> str:
    box = {"x": at[0] - width / 2, "y": at[1] - height / 2, "width": width, "height": height}
    return element("rect", **box, rx=2, fill=PAPER, stroke=SEAM, stroke_width=0.3)


def stipple(left: float, top: float, across: float, down: float) -> str:
    """Dots, since a dark tint would turn pale in dark mode and drink a printer's ink."""
    rows = (
        ((left + 1.5 + 3 * (row % 2), y), (left + across, y))
        for row in range(int(down / 4))
        for y in [top + 2 + 4 * row]
    )
    dots: Paint = {"stroke_width": 1.1, "stroke_dasharray": "0.1 5.9", "stroke_linecap": "round"}
    return element("path", d=path_data(rows), fill="none", stroke=GLOOM, **dots)


@dataclass(frozen=True)
class Tiles:
    sections: tuple[Section, ...]
    top_side: str
    for_print: bool

    def draw(self, frame: Frame) -> Iterator[str]:
        for zone in UNCLAIMED:
            if members := [section for section in self.sections if section.zone == zone]:
                side, shape = side_of(zone, self.top_side), _outline(members)
                yield from zone_marks(shape, zone, side, frame, for_print=self.for_print)
        for section in self.sections:
            if section.dark:
                size = SECTION * frame.scale
                yield stipple(*frame.at((section.x, section.y)), size, size)
        inner = range(SECTION, SIDE, SECTION)
        seams = [line for at in inner for line in (((at, 0), (at, SIDE)), ((0, at), (SIDE, at)))]
        yield element("path", d=frame.path(*seams), fill="none", stroke=SEAM, stroke_width=0.5)
        if frame.scale >= SMALLEST_LETTERED:
            left, top = frame.origin
            yield text("Reconstruction", (left, top - 6.5), size=8, anchor="start", fill=STEEL)


def confined_mark(value: str, at: Point) -> str:
    """The X between a low ceiling and the floor."""
    x, y = at
    jaws = [
        [(x - 5, y + s * 2), (x - 5, y + s * 4.4), (x + 5, y + s * 4.4), (x + 5, y + s * 2)]
        for s in (-1, 1)
    ]
    mark = element("path", d=path_data(jaws), fill="none", stroke=INK, stroke_width=0.9)
    return mark + text(value, at, size=8)


def dark_mark(at: Point) -> str:
    x, y = number(at[0] + 1), number(at[1] - 4)
    return element("path", d=f"M{x} {y}a4.1 4.1 0 1 0 3 5.6a3.5 3.5 0 0 1 -3 -5.6Z", fill=GLOOM)


def greek(tag: str, at: Point) -> str:
    place = {"x": at[0], "y": at[1] + 2.8}
    return element("text", GREEK[tag], **place, font_family=GREEK_FONT, font_weight="700")


def guide_lines(data: str) -> str:
    faint: Paint = {"stroke_width": 0.3, "stroke_dasharray": "1.5 1.5"}
    return element("path", d=data, fill="none", stroke=SEAM, **faint)


@dataclass(frozen=True)
class Measurements:
    """A tick for each inch, and along two edges the figure at which each line of walls begins."""

    pieces: tuple[Piece, ...]

    def draw(self, frame: Frame) -> Iterator[str]:
        ticks = [
            line
            for at in range(1, SIDE)
            for reach in [0.7 if at % 6 == 0 else 0.35]
            for edge, to in ((0, reach), (SIDE, SIDE - reach))
            for line in (((at, edge), (at, to)), ((edge, at), (to, at)))
        ]
        yield element("path", d=frame.path(*ticks), fill="none", stroke=INK, stroke_width=0.4)
        square = (p for p in self.pieces if p.kind == WALL and p.angle % 90 == 0)
        boxes = [squares.bounds(piece.outline) for piece in square]
        columns = _spaced(x1 for x1, y1, x2, y2 in boxes if y2 - y1 > x2 - x1 + 0.1)
        rows = _spaced(y1 for x1, y1, x2, y2 in boxes if x2 - x1 > y2 - y1 + 0.1)
        guides = [*(((x, 0), (x, SIDE)) for x in columns), *(((0, y), (SIDE, y)) for y in rows)]
        yield guide_lines(frame.path(*guides))
        right, bottom = frame.at((SIDE, SIDE))
        for x in columns:
            yield text(f"{x:.0f}", (frame.at((x, 0))[0], bottom + 6), size=8)
        for y in rows:
            yield text(f"{y:.0f}", (right + 4.8, frame.at((0, y))[1]), size=8)


def _spaced(inches: Iterable[float]) -> list[int]:
    """To the nearest inch, less any whose figures would touch."""
    kept: list[int] = []
    for at in sorted({round(each) for each in inches}):
        if 0 < at < SIDE and (not kept or at - kept[-1] >= 2):
            kept.append(at)
    return kept
