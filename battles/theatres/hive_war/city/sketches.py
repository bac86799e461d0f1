"""How each kind of terrain looks from above. Tone and line tell them apart without colour.

A piece's wear depends on its size and number, never its place, so it keeps its look when moved.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from battles.table.chance import Chance
from battles.table.geometry import Point, sides
from battles.table.pieces import Piece
from battles.table.svg import INK, PAPER, Frame, element, number, path_data
from battles.theatres.hive_war.city.boxes import Box
from battles.theatres.hive_war.terrain import BUILDING, RUBBLE, STREET

ROAD, DUST, GRIT, FLOOR, ROOF = "#d6d3cd", "#ece3d0", "#6f6657", "#fbf8f1", "#77736d"
PALE_GRIT = "#b3aa99"
"""Inside ruins, where a name may lie over it."""
Line = Iterable[Point]


class Pen:
    """Draws in a piece's own inches, from its centre, with its longer side across."""

    def __init__(self, piece: Piece, frame: Frame) -> None:
        self.frame = frame
        self.long, self.short = max(piece.width, piece.depth), min(piece.width, piece.depth)
        self.box = Box.at((0, 0), self.long, self.short)
        self.chance = Chance(f"{piece.number} {piece.width:g} {piece.depth:g}")
        radians = math.radians(piece.angle + (90 if piece.depth > piece.width else 0))
        self._centre, self._turn = (
            complex(*piece.centre),
            math.cos(radians) + 1j * math.sin(radians),
        )

    def on_table(self, point: Point) -> Point:
        at = self._centre + complex(*point) * self._turn
        return at.real, at.imag

    def _data(self, line: Line) -> str:
        return self.frame.path(map(self.on_table, line))

    def weight(self, inches: float) -> float:
        """A line's width in the picture, never too fine to print."""
        return max(inches * self.frame.scale, 0.4)

    def shapes(self, shapes: Iterable[Line], fill: str, **style: str | float) -> str:
        return element("path", d="".join(self._data(s) + "Z" for s in shapes), fill=fill, **style)

    def lines(self, lines: Iterable[Line], stroke: str, inches: float, **style: str | float) -> str:
        data, width = "".join(map(self._data, lines)), self.weight(inches)
        return element("path", d=data, fill="none", stroke=stroke, stroke_width=width, **style)

    def specks(self, within: Box, count: int) -> Iterator[Line]:
        """Chips of masonry, spread evenly by stepping round the plastic number."""
        u, v = self.chance.fraction(), self.chance.fraction()
        for _ in range(count):
            u, v = (u + 0.7549) % 1, (v + 0.5698) % 1
            x = within.left + u * within.width + self.chance.between(-0.25, 0.25)
            y = within.top + v * within.depth + self.chance.between(-0.25, 0.25)
            size, turn = self.chance.between(0.17, 0.45), self.chance.between(0, math.tau)
            yield [
                (x + size * math.cos(turn + a), y + size * math.sin(turn + a)) for a in (0, 2, 4)
            ]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def street(pen: Pen) -> Iterator[str]:
    box = pen.box
    if pen.short > 6 and pen.long < 2 * pen.short:
        yield pen.shapes([box.corners], ROAD)
        reach = pen.short / 4
        diamond = [(-reach, 0), (0, -reach), (reach, 0), (0, reach), (-reach, 0)]
        kerb = box.grown(-0.8).corners
        yield pen.lines([(*kerb, kerb[0]), diamond], PAPER, 0.2)
        return
    yield element("path", d=path_data([map(pen.frame.at, _surface(pen))]) + "Z", fill=ROAD)
    dashes = f"{number(pen.weight(1.3))} {number(pen.weight(1.1))}"
    middle = (box.left + min(1, pen.long / 4), 0), (box.right - min(1, pen.long / 4), 0)
    yield pen.lines([middle], PAPER, 0.24, stroke_dasharray=dashes)


def _surface(pen: Pen) -> list[Point]:
    """A street that meets the table's edge at a slant is drawn as running off it."""
    width, height = pen.frame.table
    corners = [pen.on_table(corner) for corner in pen.box.corners]
    margins = [min(x, y, width - x, height - y) for x, y in corners]
    drawn = list(corners)
    for corner, behind, beside in ((0, 1, 3), (1, 0, 2), (2, 3, 1), (3, 2, 0)):
        if min(margins) > -0.05 and min(margins[corner], margins[beside]) < 0.75:
            (x, y), (from_x, from_y) = corners[corner], corners[behind]
            shares = [
                ((limit if to > start else 0) - start) / (to - start)
                for start, to, limit in ((from_x, x, width), (from_y, y, height))
                if abs(to - start) > 1e-6
            ]
            if shares and (min(shares) - 1) * pen.long < 2 * pen.short:
                drawn[corner] = _between(corners[behind], corners[corner], min(shares))
    return drawn


def rubble(pen: Pen) -> Iterator[str]:
    edge = []
    for start, end in sides(pen.box.corners):
        steps = min(8, max(2, round(math.dist(start, end) / 1.5)))
        for step in range(steps):
            x, y = _between(start, end, step / steps)
            bite = min(pen.chance.between(0.3 * (step == 0), 0.6), pen.short / 5)
            edge.append((x * (1 - 2 * bite / pen.long), y * (1 - 2 * bite / pen.short)))
    yield pen.shapes([edge], DUST, stroke=GRIT, stroke_width=pen.weight(0.07))
    inner = pen.box.grown(-min(1.1, pen.short / 2))
    yield pen.shapes(pen.specks(inner, min(26, 2 + round(pen.box.area / 4))), GRIT)


def building(pen: Pen) -> Iterator[str]:
    yield pen.shapes([pen.box.corners], ROOF, stroke=INK, stroke_width=pen.weight(0.2))
    top_left, top_right, bottom_right, bottom_left = pen.box.corners
    ridge = max(pen.long - pen.short, pen.long / 4) / 2
    west, east = (-ridge, 0), (ridge, 0)
    hips = [(top_left, west, east, top_right), (bottom_left, west), (bottom_right, east)]
    yield pen.lines(hips, PAPER, 0.1)


def ruin(pen: Pen, levels: int, *, floor: str = FLOOR, fortified: bool = False) -> Iterator[str]:
    """Broken walls round a floor, with the upper storeys stepping back into one corner."""
    yield pen.shapes([pen.box.corners], floor, stroke=INK, stroke_width=pen.weight(0.07))
    wall = min(0.5, pen.short / 8)
    inner = pen.box.grown(-wall / 2)
    across, down = pen.chance.one_of(((1, 1), (1, -1), (-1, 1), (-1, -1)))
    x, y = across * inner.right, down * inner.bottom
    storeys = []
    for level in range(min(levels, 4)):
        w, d = (side * (1 - level * 0.23) * 0.74 for side in (inner.width, inner.depth))
        steps = (
            (0, 0),
            (1, 0),
            (1, 0.3),
            (0.72, 0.42),
            (0.66, 0.7),
            (0.34, 0.76),
            (0.26, 1),
            (0, 1),
        )
        storeys.append([(x - across * w * u, y - down * d * v) for u, v in steps])
    if storeys:
        edge = pen.weight(0.06)
        yield pen.shapes(storeys, INK, fill_opacity=0.1, stroke=GRIT, stroke_width=edge)
    fallen = Box.around([(-x * 0.8, -y * 0.8), (-x * 0.35, -y * 0.35)])
    yield pen.shapes(pen.specks(fallen, min(7, round(pen.box.area / 14) + 1)), PALE_GRIT)
    if fortified:
        ring = pen.box.grown(-wall).corners
        yield pen.shapes([ring], "none", stroke=INK, stroke_width=pen.weight(wall * 2))
        loops = f"{number(pen.weight(0.6))} {number(pen.weight(0.6))}"
        yield pen.lines([(*ring, ring[0])], PAPER, wall * 0.7, stroke_dasharray=loops)
    else:
        yield pen.lines(_walls(pen, inner, (x, y)), INK, wall)


def _walls(pen: Pen, box: Box, tallest: Point) -> Iterator[Line]:
    """The corners stand longest, above all the one that carries the upper floors."""
    corners = box.corners
    for index, corner in enumerate(corners):
        low, high = (0.55, 0.68) if corner == tallest else (0.12, 0.25)
        before, after = (
            _between(corner, corners[(index + step) % 4], pen.chance.between(low, high))
            for step in (-1, 1)
        )
        yield before, corner, after
        if tallest not in (corner, corners[index - 1]):
            start = pen.chance.between(0.34, 0.46)
            yield [_between(corner, corners[index - 1], at) for at in (start, start + 0.2)]


def _posts(pen: Pen, spacing: float) -> list[float]:
    count = min(24, max(1, round(pen.long / spacing)))
    return [pen.box.left + pen.long * step / count for step in range(count + 1)]


def barricade(pen: Pen) -> Iterator[str]:
    yield pen.shapes([pen.box.corners], PAPER, stroke=INK, stroke_width=pen.weight(0.12))
    top, bottom = pen.box.top, pen.box.bottom
    stripes = (
        ((left, bottom), ((left + right) / 2, top), (right, top), ((left + right) / 2, bottom))
        for left, right in pairwise(_posts(pen, 1.3))
    )
    yield pen.shapes(stripes, INK)


def razor_wire(pen: Pen) -> Iterator[str]:
    # An unseen footprint, so that a finger can pick the piece up between its lines.
    yield pen.shapes([pen.box.corners], PAPER, fill_opacity=0)
    posts = _posts(pen, 0.45)
    coil = [(x, pen.short / 2 * (-1) ** step) for step, x in enumerate(posts)]
    yield pen.lines([coil, ((posts[0], 0), (posts[-1], 0))], INK, 0.11)


def tank_traps(pen: Pen) -> Iterator[str]:
    yield pen.shapes([pen.box.corners], PAPER, fill_opacity=0)
    arm = min(pen.short * 0.4, 0.6)
    middles = [(left + right) / 2 for left, right in pairwise(_posts(pen, 1.5))]
    crosses = (((x - arm, -way), (x + arm, way)) for x in middles for way in (arm, -arm))
    yield pen.lines(crosses, INK, 0.26)


SKETCHES: dict[str, Callable[[Pen], Iterator[str]]] = {
    STREET: street,
    RUBBLE: rubble,
    BUILDING: building,
    "barricade": barricade,
    "razor-wire": razor_wire,
    "tank-traps": tank_traps,
}
