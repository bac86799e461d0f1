"""What can be drawn on a table's map. Anything with a `draw(frame)` method is a layer too."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from battles.table.geometry import Point, Polygon, Size, clip, crossings, grown, inset, sides
from battles.table.svg import INK, PAPER, Frame, element, label, number, path_data, text

HATCH_GAP = 9


@dataclass(frozen=True)
class SideStyle:
    """Colour never stands alone: each side has its own slope of hatching and shape of badge."""

    colour: str
    slope: int
    corner_radius: float


SIDE_STYLES = {"A": SideStyle("#1d5a96", 1, 0), "B": SideStyle("#8a5a00", -1, 7)}


@dataclass(frozen=True)
class Hatched:
    shape: Polygon
    style: SideStyle
    is_faint: bool = False

    def draw(self, frame: Frame) -> Iterator[str]:
        colour, outline = self.style.colour, tuple(map(frame.at, self.shape))
        hatching = path_data(_hatch(outline, self.style.slope))
        weight = 0.16 if self.is_faint else 0.35
        yield element("path", d=hatching, fill="none", stroke=colour, stroke_width=weight)


@dataclass(frozen=True)
class Outlined:
    shape: Polygon
    colour: str

    def draw(self, frame: Frame) -> Iterator[str]:
        border = frame.path(self.shape) + "Z"
        yield element("path", d=border, fill="none", stroke=self.colour, stroke_width=1.1)


def _hatch(shape: Polygon, slope: int) -> Iterator[tuple[Point, Point]]:
    # Sheared, the diagonals become horizontal lines.
    sheared = tuple((x, y + slope * x) for x, y in shape)
    heights = [y for _, y in sheared]
    for line in range(math.ceil(min(heights) / HATCH_GAP), math.ceil(max(heights) / HATCH_GAP)):
        y = line * HATCH_GAP
        ends = crossings(sheared, y)
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            yield (start, y - slope * start), (end, y - slope * end)


@dataclass(frozen=True)
class Badge:
    """A side's letter with a word under it, or beside it where the zone is shallow."""

    at: Point
    style: SideStyle
    letter: str = ""
    word: str = ""
    beside: bool = False

    @property
    def half_size(self) -> Size:
        """How far it reaches from its middle, in the picture's units."""
        if not self.word:
            return 9, 9
        return (28, 8) if self.beside else (19, 14)

    def draw(self, frame: Frame) -> Iterator[str]:
        x, y = word_at = frame.at(self.at)
        if self.letter and self.word:
            word_at = (x + 9, y) if self.beside else (x, y + 8)
            x, y = (x - 17, y) if self.beside else (x, y - 5)
        if self.word:
            yield label(self.word, word_at, size=9)
        if self.letter:
            fill, rx = self.style.colour, self.style.corner_radius
            yield element("rect", x=x - 7, y=y - 7, width=14, height=14, rx=rx, fill=fill)
            yield text(self.letter, (x, y), size=11, fill=PAPER)


@dataclass(frozen=True)
class Measure:
    """An arrow between two points, marked with its length."""

    start: Point
    end: Point

    def draw(self, frame: Frame) -> Iterator[str]:
        start, end = (complex(*frame.at(point)) for point in (self.start, self.end))
        along = (end - start) / abs(end - start)
        lines = [
            (start, end),
            (start + along * (3 + 1.8j), start, start + along * (3 - 1.8j)),
            (end - along * (3 + 1.8j), end, end - along * (3 - 1.8j)),
        ]
        data = path_data([(z.real, z.imag) for z in line] for line in lines)
        yield element("path", d=data, fill="none", stroke=INK, stroke_width=0.7)
        # The figure would hide a short arrow, so there it stands to one side.
        middle = (start + end) / 2 + (0 if abs(end - start) > 27 else along * 10j)
        yield label(f'{number(math.dist(self.start, self.end))}"', (middle.real, middle.imag))


@dataclass(frozen=True)
class Dashed:
    start: Point
    end: Point

    def draw(self, frame: Frame) -> Iterator[str]:
        data = frame.path((self.start, self.end))
        yield element(
            "path", d=data, fill="none", stroke=INK, stroke_width=0.7, stroke_dasharray="4 2.5"
        )


@dataclass(frozen=True)
class Ring:
    """A dashed line round a shape, `reach` inches from it all the way."""

    shape: Polygon
    reach: float

    def draw(self, frame: Frame) -> Iterator[str]:
        ring = grown(self.shape, self.reach)
        # What lies off the table is left out.
        lines = [part for side in sides(ring) if (part := clip(*side, inset(frame.table, 0)))]
        runs: list[list[Point]] = []
        for start, end in lines:
            if runs and math.dist(runs[-1][-1], start) < 1e-6:
                runs[-1].append(end)
            else:
                runs.append([start, end])
        data = frame.path(*runs)
        yield element(
            "path", d=data, fill="none", stroke=INK, stroke_width=0.7, stroke_dasharray="4 2.5"
        )


@dataclass(frozen=True)
class Note:
    at: Point
    words: str
    nudge: Point = (0, 0)
    """In the picture's units, to keep clear of a line at any scale."""
    line: Point = (0, 0)
    """The direction of the line that it names, along which it may slide."""

    def draw(self, frame: Frame) -> Iterator[str]:
        x, y = frame.at(self.at)
        yield label(self.words, (x + self.nudge[0], y + self.nudge[1]))
