"""How each piece of terrain and each marker is drawn. Shape carries the meaning, not colour."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from battles.table.geometry import Point
from battles.table.layers import SIDE_STYLES
from battles.table.pieces import Piece
from battles.table.svg import INK, PAPER, Frame, element, label, path_data, text
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board.kinds import (
    BARRICADE,
    DOOR,
    LADDER,
    WALL,
    length_of,
    thickness_of,
    title_of,
)

OPEN, CLOSED, DESTROYED = "open", "closed", "destroyed"
STEEL, JOINT, PALE_STEEL = "#4b4f55", "#23262a", "#dedcd7"
GO, STOP, EMBER, MOSS, RUST = "#17694f", "#a3231b", "#c2410c", "#5b7a3a", "#7a4a21"
DOOR_DEPTH = 1.7
"""Inches: a door is drawn deep enough to hold its number."""
PIN_RADIUS = 6.2
SMALLEST_LETTERED = 3.5
"""Below this scale the picture is a thumbnail, with no room for lettering."""
Paint = dict[str, str | float]


@dataclass(frozen=True)
class DoorLook:
    state: str = OPEN
    is_damaged: bool = False


class _Pen:
    """Draws in inches from a piece's centre: along its longer side, and across it."""

    def __init__(self, piece: Piece, frame: Frame) -> None:
        angle = math.radians(piece.angle + 90 * (piece.depth > piece.width))
        self.turn = complex(math.cos(angle), math.sin(angle)) * frame.scale
        self.centre = complex(*frame.at(piece.centre))
        self.long, self.short = length_of(piece) / 2, thickness_of(piece) / 2

    def at(self, along: float, across: float) -> Point:
        point = self.centre + complex(along, across) * self.turn
        return point.real, point.imag

    def lines(self, *lines: list[Point]) -> str:
        return path_data([self.at(*point) for point in line] for line in lines)

    def box(self, long: float, short: float) -> str:
        return self.lines([(-long, -short), (long, -short), (long, short), (-long, short)]) + "Z"

    def steps(self, pitch: float) -> list[float]:
        count = max(2, round(2 * self.long / pitch))
        return [self.long * (2 * step / count - 1) for step in range(count + 1)]


@dataclass(frozen=True)
class Terrain:
    """A group that the map editor's script finds by `data-piece`."""

    piece: Piece
    look: DoorLook = DoorLook()
    for_print: bool = False

    def draw(self, frame: Frame) -> Iterator[str]:
        if self.for_print:
            # Paper needs no hooks, and every element costs WeasyPrint time.
            yield from self.marks(frame)
            return
        title = element("title", escape(self.description))
        yield element("g", title + "".join(self.marks(frame)), data_piece=self.piece.id)

    @property
    def description(self) -> str:
        words = [title_of(self.piece)]
        if self.piece.kind == DOOR:
            rating = f"Doorway ({self.piece.rating})" if self.piece.rating else ""
            is_damaged = self.look.is_damaged and self.look.state != DESTROYED
            words += [rating, self.look.state, "damaged" * is_damaged]
        return ", ".join(filter(None, words))

    def marks(self, frame: Frame) -> Iterator[str]:
        pen, kind = _Pen(self.piece, frame), self.piece.kind
        outline = pen.box(pen.long, pen.short)
        if kind == WALL:
            fill = PALE_STEEL if self.for_print else STEEL
            yield element("path", d=outline, fill=fill, stroke=JOINT, stroke_width=0.7)
            if self.for_print and pen.long > pen.short:
                yield text(f'{round(2 * pen.long, 1):g}"', pen.at(0, 0), size=7, fill=STEEL)
        elif kind == DOOR:
            yield from self._door(pen, frame.scale >= SMALLEST_LETTERED)
        elif kind == BARRICADE:
            teeth = [(at, pen.short * (-1) ** step) for step, at in enumerate(pen.steps(0.5))]
            line: Paint = {"stroke_width": 1.2, "stroke_linejoin": "round"}
            yield element("path", d=pen.lines(teeth), fill="none", stroke=RUST, **line)
        elif kind == LADDER:
            rails = ([(-pen.long, side), (pen.long, side)] for side in (-pen.short, pen.short))
            rungs = ([(at, -pen.short), (at, pen.short)] for at in pen.steps(0.4)[1:-1])
            data = pen.lines(*rails, *rungs)
            yield element("path", d=data, fill="none", stroke=INK, stroke_width=0.7)
        else:
            yield from self._light_area(pen, outline)

    def _light_area(self, pen: _Pen, outline: str) -> Iterator[str]:
        fill = PAPER if self.for_print else "#e6eed9"
        edge: Paint = {"stroke_width": 0.7, "stroke_dasharray": "2.5 1.5"}
        yield element("path", d=outline, fill=fill, stroke=MOSS, **edge)
        rows = max(1, round(pen.short * 1.6))
        debris = [
            [(x - 0.2, y + 0.1), (x, y - 0.18), (x + 0.2, y + 0.16), (x - 0.2, y + 0.1)]
            for row in range(rows)
            for y in [pen.short * ((2 * row + 1) / rows - 1)]
            for x in pen.steps(0.8)[1 + row % 2 : -1 : 2]
        ]
        yield element("path", d=pen.lines(*debris), fill="none", stroke=MOSS, stroke_width=0.6)

    def _door(self, pen: _Pen, is_lettered: bool) -> Iterator[str]:
        state, deep = self.look.state, max(pen.short, DOOR_DEPTH / 2)
        leaf, (x, y) = pen.box(pen.long - 0.08, deep), pen.at(0, 0)
        if state == CLOSED:
            yield element("path", d=leaf, fill=STOP, stroke=STOP, stroke_width=0.9)
        elif state == DESTROYED:
            for side in (-1, 1):
                teeth = (0, 0.35, 0.08, 0.3, 0)
                jag = [(side * (pen.long - r), deep * (i / 2 - 1)) for i, r in enumerate(teeth)]
                yield element("path", d=pen.lines(jag) + "Z", fill=STOP)
        else:
            fill = PAPER if self.for_print else "#e2f4ea"
            yield element("path", d=leaf, fill=fill, stroke=GO, stroke_width=0.9)
        if not is_lettered:
            return
        colour = {CLOSED: PAPER, DESTROYED: INK}.get(state, INK if self.for_print else GO)
        if state == DESTROYED:
            cross = [[(-0.7, -0.7 * side), (0.7, 0.7 * side)] for side in (-1, 1)]
            yield element("path", d=pen.lines(*cross), stroke="#e39a92", stroke_width=1)
        if self.piece.number:
            yield text(str(self.piece.number), (x, y), fill=colour)
        if state == DESTROYED:
            return
        is_across = abs(pen.turn.real) >= abs(pen.turn.imag)
        reach = deep * abs(pen.turn)
        if self.piece.rating:
            at = (x, y + reach + 5.5) if is_across else (x + reach + 7.5, y)
            yield label(f"X{self.piece.rating}", at, size=8)
        if self.look.is_damaged:
            x, y = (x, y - reach - 3.5) if is_across else (x - reach - 4.5, y)
            sign = path_data([((x, y - 5), (x + 5, y + 3.6), (x - 5, y + 3.6))]) + "Z"
            yield element("path", d=sign, fill=EMBER, stroke=PAPER, stroke_width=0.6)
            yield text("!", (x, y + 0.4), size=7, fill=PAPER)


def side_chip(letter: str, at: Point, half: float = 4.6) -> str:
    style, (x, y) = SIDE_STYLES[letter], at
    size = {"width": 2 * half, "height": 2 * half, "rx": min(style.corner_radius, half)}
    chip = element("rect", x=x - half, y=y - half, **size, fill=style.colour)
    return chip + text(letter, at, fill=PAPER)


def value_tag(value: int, owner: str, at: Point) -> str:
    words = f"{owner} {value} VP".strip()
    colour, width = SIDE_STYLES[owner].colour if owner else INK, len(words) * 3.3 + 4.5
    fill, ink = (colour, PAPER) if owner else (PAPER, colour)
    box = {"x": at[0] - width / 2, "y": at[1] - 4.6, "width": width, "height": 9.2}
    tag = element("rect", **box, rx=2, fill=fill, stroke=colour, stroke_width=0.5)
    return tag + text(words, at, size=8, fill=ink)


@dataclass(frozen=True)
class Pin:
    """An Objective Marker, centred on its spot."""

    number: int
    x: float
    y: float
    value: int | None = None
    owner: str = ""
    """The side that has interfaced with it."""
    holder: str = ""
    """The side that controls it."""

    @property
    def description(self) -> str:
        words = (
            f"Marker {self.number}",
            "" if self.value is None else f"value {self.value}",
            self.owner and f"interfaced by {self.owner}",
            self.holder and f"controlled by {self.holder}",
        )
        return ", ".join(filter(None, words))


def disc(marker: int, at: Point) -> str:
    circle = element("circle", cx=at[0], cy=at[1], r=PIN_RADIUS, fill=EMBER, stroke=PAPER)
    return circle + text(str(marker), at, size=10, fill=PAPER)


@dataclass(frozen=True)
class Pinned:
    """A marker with its tags, which keep to the table and off the doors and walls."""

    pin: Pin
    doors: tuple[Point, ...]
    walls: int
    """As the floor's squares."""

    def draw(self, frame: Frame) -> Iterator[str]:
        marks = element("title", self.pin.description) + "".join(self._marks(frame))
        yield element("g", marks, data_marker=self.pin.number)

    def _marks(self, frame: Frame) -> Iterator[str]:
        pin = self.pin
        x, y = frame.at((pin.x, pin.y))
        if frame.scale < SMALLEST_LETTERED:
            yield element("circle", cx=x, cy=y, r=frame.scale * 1.2, fill=EMBER)
            return
        taken = []
        if pin.value is not None:
            half_width = 11.5 if pin.owner else 8.5
            at = self._place(frame, half_width, [])
            taken.append((at, half_width))
            yield value_tag(pin.value, pin.owner, at)
        yield disc(pin.number, (x, y))
        if pin.holder in SIDE_STYLES:
            yield side_chip(pin.holder, self._place(frame, 4.6, taken))

    def _place(self, frame: Frame, half: float, taken: list[tuple[Point, float]]) -> Point:
        """Against the disc, where it hides least. `half` and `taken` give tags' half widths."""
        x, y = frame.at((self.pin.x, self.pin.y))
        (left, top), (right, bottom) = frame.origin, frame.at(frame.table)
        others = [*taken, *((frame.at(door), 5) for door in self.doors)]
        wide, high = PIN_RADIUS + half, PIN_RADIUS + 4
        spots = [(0, high), (0, -high), (wide, 0.0), (-wide, 0.0)]
        spots += [(s * max(half - 4.5, 3), down) for s in (1, -1) for down in (high, -high)]

        def trouble(at: Point) -> tuple[bool, int, int]:
            across, down = at
            is_on = left + half <= across <= right - half and top <= down <= bottom
            hidden = (abs(a - across) < half + w and abs(d - down) < 9 for (a, d), w in others)
            box = across - half - left, down - 4.6 - top, across + half - left, down + 4.6 - top
            patch = squares.box(*(edge / frame.scale for edge in box))
            return not is_on, sum(hidden), (patch & self.walls).bit_count()

        return min(((x + dx, y + dy) for dx, dy in spots), key=trouble)
