"""Each Section's number and rules, on the clearest floor near its middle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import NamedTuple

from battles.table.geometry import Point, Size
from battles.table.pieces import Piece
from battles.table.svg import Frame, text
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board.kinds import DOOR, LIGHT_AREA, SECTION
from battles.theatres.zone_mortalis.board.marks import SMALLEST_LETTERED, side_chip
from battles.theatres.zone_mortalis.board.tiles import (
    confined_mark,
    dark_mark,
    greek,
    plate,
    side_of,
)
from rulesdata.zone_mortalis.sections import Section

LINE = 10.5
"""The height of a line of a label, in the picture's units."""


class Sign(NamedTuple):
    width: float
    draw: Callable[[Point], str]


Rows = list[list[Sign]]


@dataclass(frozen=True)
class Labels:
    sections: tuple[Section, ...]
    pieces: tuple[Piece, ...]
    markers: tuple[Point, ...]
    top_side: str

    def draw(self, frame: Frame) -> Iterator[str]:
        if frame.scale < SMALLEST_LETTERED:
            return
        vital, clutter = 0, 0
        for point in self.markers:
            vital |= squares.about(point, 1.2)
            clutter |= squares.about(point, 3)
        for piece in self.pieces:
            if piece.kind == LIGHT_AREA:
                clutter |= squares.under(piece)
            else:
                vital |= squares.under(piece)
            if piece.kind == DOOR:
                clutter |= squares.about(piece.centre, 2.5)
        for section in self.sections:
            shapes = _shapes(section, side_of(section.zone, self.top_side))
            sizes = tuple((w / frame.scale, h / frame.scale) for w, h in map(_size, shapes))
            tile = squares.box(section.x, section.y, section.x + SECTION, section.y + SECTION)
            shape, at = _clearest((section.x, section.y), sizes, vital & tile, clutter & tile)
            yield from _label(shapes[shape], frame.at(at))


def _shapes(section: Section, side: str) -> list[Rows]:
    """The usual two lines; then one line and one column, which fit along a corridor."""
    digits = str(section.number)
    name = [Sign(4.4 * len(digits), partial(text, digits, size=9.5))]
    name += [Sign(7.5, partial(greek, section.tag))] if section.tag else []
    name += [Sign(11.5, partial(side_chip, side))] if side else []
    rules = [Sign(10, dark_mark)] if section.dark else []
    if section.confined is not None:
        rules.insert(0, Sign(11.5, partial(confined_mark, str(section.confined))))
    return [[name, rules] if rules else [name], [name + rules], [[s] for s in name + rules]]


def _width(row: Sequence[Sign]) -> float:
    return sum(sign.width for sign in row)


def _size(rows: Rows) -> Size:
    return max(map(_width, rows)) + 3, LINE * len(rows) + 2


def _label(rows: Rows, middle: Point) -> Iterator[str]:
    yield plate(middle, *_size(rows))
    for index, row in enumerate(rows):
        x, y = middle[0] - _width(row) / 2, middle[1] + LINE * (index - (len(rows) - 1) / 2)
        for sign in row:
            yield sign.draw((x + sign.width / 2, y))
            x += sign.width


@cache
def _offsets(step: float) -> list[Point]:
    steps = [n * step for n in range(-int(5 / step), int(5 / step) + 1)]
    return sorted(((x, y) for x in steps for y in steps), key=lambda at: at[0] ** 2 + at[1] ** 2)


@lru_cache(maxsize=512)
def _clearest(
    corner: Point, sizes: tuple[Size, ...], vital: int, clutter: int
) -> tuple[int, Point]:
    """The first of `sizes` that hides no `vital` square, or else hides fewest, and its middle."""
    middle = corner[0] + SECTION / 2, corner[1] + SECTION / 2
    best = (squares.WHOLE.bit_count(), 0), 0, middle
    for step in (1, 0.5):
        for shape, (width, height) in enumerate(sizes):
            across, down = width / 2, height / 2
            for dx, dy in _offsets(step):
                if max(abs(dx) + across, abs(dy) + down) > SECTION / 2:
                    continue
                x, y = middle[0] + dx, middle[1] + dy
                patch = squares.box(x - across, y - down, x + across, y + down)
                cost = (patch & vital).bit_count(), (patch & clutter).bit_count()
                if not any(cost):
                    return shape, (x, y)
                if cost < best[0]:
                    best = cost, shape, (x, y)
            if not best[0][0]:
                return best[1:]
    return best[1:]
