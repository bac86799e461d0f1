"""The table and its key. Shade and line tell the marks apart, so they print in black and white."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from battles.table.geometry import Point, Size, clip, contains
from battles.table.pieces import Piece, distance
from battles.table.svg import (
    INK,
    PAPER,
    Frame,
    Layer,
    element,
    label,
    number,
    picture,
    snug_box,
    table_svg,
    text,
)
from battles.theatres.terrain_40k.areas import (
    AREA,
    DENSE,
    EXPOSED,
    LIGHT,
    Area,
    areas_of,
    piece_point,
)

SCREEN = 330
"""The table's longer side, in the picture's units."""
GREEN, AMBER, GREY = "#27463a", "#7a4f00", "#6b665d"
Style = dict[str, str | float]
OPEN: Style = {"fill": PAPER, "stroke": GREY, "stroke_width": 0.7, "stroke_dasharray": "2.5 1.8"}
OBSCURING: Style = {"fill": "#faf1da", "stroke": AMBER, "stroke_width": 0.6}
HIDING: Style = {"fill": "#cfdccd", "stroke": GREEN, "stroke_width": 1.2}
FEATURES: dict[str, Style] = {
    EXPOSED: {"fill": "#f1eee8", "stroke": GREY, "stroke_width": 0.5},
    LIGHT: {"fill": "#f0c869", "stroke": AMBER, "stroke_width": 0.6},
    DENSE: {"fill": GREEN, "stroke": INK, "stroke_width": 0.5},
}
DISC, GRAIN, ROW = 5.2, 3.2, 15
"""In the picture's units: a number's radius, the pitch of dots and stripes, a row of the key."""
MOST_GRAINS = 24


def corner_of(piece: Piece) -> Point:
    """The corner that is measured to: the topmost, and of two the left."""
    return min(piece.outline, key=lambda point: (round(point[1], 2), point[0]))


@dataclass(frozen=True)
class Terrain:
    pieces: Sequence[Piece]
    is_measured: bool = True

    def draw(self, frame: Frame) -> Iterator[str]:
        areas = areas_of(self.pieces)
        for area in areas:
            if not area.is_lone:
                style = HIDING if area.can_hide else OBSCURING if area.is_obscuring else OPEN
                yield element("g", _shape(area.piece, frame, style), data_piece=area.piece.id)
        features = [feature for area in areas for feature in area.features]
        for feature in sorted(features, key=lambda piece: -piece.width * piece.depth):
            yield element("g", "".join(_feature(feature, frame)), data_piece=feature.id)
        for area in areas if self.is_measured else ():
            yield from _corner(area, areas, frame)
        for area in areas:
            yield _disc(area.number, frame.at(_clear_spot(area, frame)))


def map_svg(
    table: Size,
    pieces: Sequence[Piece],
    *,
    over: Iterable[Layer] = (),
    role: str = "img",
    box: Size | None = None,
    title: str = "The table and its terrain areas",
    is_measured: bool = True,
) -> str:
    box = box or snug_box(table, SCREEN)
    # On a small scale the figures would bury the terrain.
    has_room = Frame.fit(table, box).scale >= 4
    layers = [Terrain(pieces, is_measured and has_room), *over]
    return table_svg(table, layers, title=title, box=box, role=role)


def key_svg(pieces: Sequence[Piece], width: float = 215, *, is_measured: bool = True) -> str:
    """Empty for a bare table."""
    if not pieces:
        return ""
    words = [
        "Dense, with its height",
        "Light",
        "Exposed",
        "Area's number",
        "Area: obscures and hides",
        "Area: obscures",
        "Area: cover only",
        *(["Inches from left, top"] if is_measured else []),
    ]
    columns = 4 if width >= 420 else 2 if width >= 200 else 1
    rows = math.ceil(len(words) / columns)
    marks = [element("rect", width=width, height=rows * ROW + 4, fill=PAPER)]
    for index, meaning in enumerate(words):
        x, y = index // rows * width / columns + 3, (index % rows + 0.5) * ROW + 2
        marks += _sample(index, (x + 10, y))
        marks.append(text(meaning, (x + 24, y), anchor="start"))
    return picture(marks, title="Key: " + "; ".join(words), box=(width, rows * ROW + 4))


def _sample(index: int, at: Point) -> Iterable[str]:
    frame, patch = Frame((0, 0), at, 5), Piece("", AREA, 0, 0, 4, 2)
    if index < 3:
        return _feature(replace(patch, kind=(DENSE, LIGHT, EXPOSED)[index], rating=5), frame)
    if index == 3:
        return [_disc(1, at)]
    if index < 7:
        return [_shape(patch, frame, (HIDING, OBSCURING, OPEN)[index - 4])]
    return [_dot((at[0] - 8, at[1] + 3)), text("9, 4", (at[0] + 2, at[1] - 1), size=8)]


def _shape(piece: Piece, frame: Frame, style: Style) -> str:
    return element("path", d=frame.path(piece.outline) + "Z", **style)


def _feature(piece: Piece, frame: Frame) -> Iterator[str]:
    yield _shape(piece, frame, FEATURES[piece.kind])
    pitch = max(GRAIN / frame.scale, max(piece.width, piece.depth) / MOST_GRAINS)
    if piece.kind == LIGHT:
        reach = math.ceil((piece.width + piece.depth) / pitch / 2)
        far = piece.depth
        stripes = (
            clip(
                piece_point(piece, at - far, -far), piece_point(piece, at + far, far), piece.outline
            )
            for at in (step * pitch for step in range(-reach, reach + 1))
        )
        data = frame.path(*filter(None, stripes))
        yield element("path", d=data, fill="none", stroke=AMBER, stroke_width=0.5)
    elif piece.kind == EXPOSED:
        dots = "".join(
            f"M{number(x)} {number(y)}h.8v.8h-.8Z"
            for x, y in map(frame.at, _lattice(piece, pitch, pitch))
        )
        yield element("path", d=dots, fill=GREY)
    elif piece.rating:
        yield from _height(piece, frame)


def _height(piece: Piece, frame: Frame) -> Iterator[str]:
    """A wall too thin for the figure has a boss to carry it."""
    if max(piece.width, piece.depth) * frame.scale < 16:
        return
    x, y = frame.at(piece.centre)
    if min(piece.width, piece.depth) * frame.scale < 9:
        yield element("circle", cx=x, cy=y, r=4.6, fill=GREEN)
    yield text(f'{piece.rating}"', (x + 0.4, y), size=7, fill=PAPER)


def _lattice(piece: Piece, step_across: float, step_down: float) -> Iterator[Point]:
    columns = max(1, int(piece.width / step_across))
    rows = max(1, int(piece.depth / step_down))
    for column in range(columns):
        for row in range(rows):
            across, down = (column + 0.5) / columns - 0.5, (row + 0.5) / rows - 0.5
            yield piece_point(piece, across * piece.width, down * piece.depth)


def _clear_spot(area: Area, frame: Frame) -> Point:
    """For its number: the middle if that is free, or else the emptiest place."""
    piece, radius = area.piece, (DISC + 2) / frame.scale
    if area.is_lone:
        return piece.outline[2]

    def room(spot: Point) -> float:
        return min([radius, *(distance(spot, each.outline) for each in area.features)])

    spots = (
        piece_point(piece, across * piece.width, down * piece.depth)
        for across, down in ((0, 0), (0.25, 0.2), (-0.25, 0.2), (0.25, -0.2), (-0.25, -0.2))
    )
    lowest = max(piece.outline, key=lambda point: (round(point[1], 2), point[0]))
    return next((spot for spot in spots if room(spot) >= radius * 0.8), lowest)


def _disc(figure: int, at: Point) -> str:
    disc = element("circle", cx=at[0], cy=at[1], r=DISC, fill=PAPER, stroke=INK, stroke_width=0.8)
    return disc + text(str(figure), at)


def _dot(at: Point) -> str:
    return element("circle", cx=at[0], cy=at[1], r=1.5, fill=INK)


def _corner(area: Area, areas: Sequence[Area], frame: Frame) -> Iterator[str]:
    """Its figures stand above it, to whichever side is clearest of other terrain."""
    corner = corner_of(area.piece)
    words = f"{number(corner[0])}, {number(corner[1])}"
    half, up = (len(words) * 1.72 + 2) / frame.scale, 6.2 / frame.scale
    near = [
        other.outline
        for other in areas
        if other is not area
        and math.dist(corner, other.piece.centre) < other.piece.width + other.piece.depth + half
    ]

    def clashes(x: float) -> int:
        ends = [
            (x + side * half, corner[1] - rise * up) for side in (-1, 0, 1) for rise in (0.4, 1.6)
        ]
        return sum(contains(shape, end) for shape in near for end in ends)

    across = min((corner[0] + side * half for side in (0.7, 0, -0.7)), key=clashes)
    yield label(words, frame.at((across, corner[1] - up)), size=8)
    yield _dot(frame.at(corner))
