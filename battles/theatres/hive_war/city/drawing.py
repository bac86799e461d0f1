"""Terrain as layers of a map, with the state of each ruin, and a key to it."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape

from battles.table.geometry import Point
from battles.table.layers import SIDE_STYLES
from battles.table.pieces import Piece
from battles.table.svg import INK, PAPER, Frame, Layer, element, path_data, picture, text
from battles.theatres.hive_war.city import sketches
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.terrain import (
    BUILDING,
    KINDS,
    OBSTACLES,
    RUBBLE,
    RUIN,
    STREET,
    VITAL_GROUND,
)

BOTTOM_UP = (STREET, RUBBLE, *OBSTACLES, BUILDING, RUIN)
HELD_FLOORS = {"A": "#cfe0f1", "B": "#f3ddb0"}
ALARM = "#a3231b"
NAME_SIZE = 8


def terrain_layers(
    pieces: Iterable[Piece],
    ruins: Mapping[int, Ruin] | None = None,
    *,
    vital_ground: bool = False,
    lines: Sequence[Layer] = (),
) -> list[Layer]:
    """One layer a piece, streets lowest. A building that `ruins` names is drawn as that ruin.

    `lines` go over the terrain but under the ruins' lettering, which then has layers of its own.
    """
    states = {ruin.piece: ruin for ruin in (ruins or {}).values()}
    layers: list[Terrain] = []
    for piece in sorted(pieces, key=lambda p: BOTTOM_UP.index(p.kind) if p.kind in KINDS else 1):
        state = states.get(piece.id) or (Ruin(piece.number) if piece.kind == RUIN else None)
        is_vital = vital_ground and state is not None and state.number == VITAL_GROUND
        layers.append(Terrain(piece, state, is_vital))
    if not lines:
        return [*layers]
    bare = (replace(layer, is_lettered=False) for layer in layers)
    return [*bare, *lines, *(Lettering(layer) for layer in layers if layer.ruin)]


@dataclass(frozen=True)
class Terrain:
    piece: Piece
    ruin: Ruin | None = None
    is_vital: bool = False
    is_lettered: bool = True

    def draw(self, frame: Frame) -> Iterator[str]:
        title = element("title", escape(self.description))
        yield element("g", title + "".join(self.marks(frame)), data_piece=self.piece.id)

    @property
    def description(self) -> str:
        piece, ruin = self.piece, self.ruin
        words = [f"Ruin {ruin.number}" if ruin else KINDS.get(piece.kind, piece.kind), piece.name]
        if ruin:
            holders = {"contested": "contested", "empty": ""}
            words += [
                "the Vital Ground" * self.is_vital,
                holders.get(ruin.holder, f"held by {ruin.holder}"),
                "Fortified" * ruin.fortified,
                "Dangerous" * ruin.dangerous,
                "collapsed" * (ruin.collapsed_in is not None),
            ]
        return ", ".join(filter(None, words))

    def marks(self, frame: Frame) -> Iterator[str]:
        pen, ruin = sketches.Pen(self.piece, frame), self.ruin
        if pen.short <= 0:
            return
        if ruin is None:
            yield from sketches.SKETCHES.get(self.piece.kind, sketches.rubble)(pen)
            return
        if ruin.collapsed_in is not None:
            yield from sketches.rubble(pen)
        else:
            floor = HELD_FLOORS.get(ruin.holder, sketches.FLOOR)
            yield from sketches.ruin(pen, self.piece.levels, floor=floor, fortified=ruin.fortified)
        if self.is_lettered:
            yield from self.letters(frame)

    def letters(self, frame: Frame) -> Iterator[str]:
        ruin, at = self.ruin, frame.at(self.piece.centre)
        radius = _badge_radius(frame)
        if ruin and ruin.collapsed_in is not None:
            yield from _fallen_number(ruin.number, at, radius)
        elif ruin:
            yield from self._lettering(ruin, at, radius, frame.scale)

    def lettering_rise(self, frame: Frame) -> float:
        """How far above the centre its number reaches: a name under it pushes it up."""
        radius, (across, down) = _badge_radius(frame), self._room(frame.scale)
        # In a narrow ruin its levels stand under it too.
        is_column = self.piece.levels and across < min(3.5 * radius, down)
        height = radius * (3.5 if is_column else 2)
        return (height + len(_wrapped(self.piece.name, across, down - height)) * NAME_SIZE) / 2

    def _room(self, scale: float) -> Point:
        """Across and down the picture, between the walls."""
        width, depth = ((side - 1.2) * scale for side in (self.piece.width, self.piece.depth))
        angle = self.piece.angle
        # Level lettering has less room in a ruin that lies at a slant.
        share = 1 - 0.15 * abs(math.sin(math.radians(2 * angle)))
        across, down = (depth, width) if 45 < angle % 180 < 135 else (width, depth)
        return across * share, down * share

    def _lettering(self, ruin: Ruin, at: Point, radius: float, scale: float) -> Iterator[str]:
        """The number, then the holders or else the levels, then the name if it fits."""
        (x, y), (across, down) = at, self._room(scale)
        letters = {"contested": "AB", "empty": ""}.get(ruin.holder, ruin.holder)
        shows_levels = bool(self.piece.levels) and not letters and radius >= 5
        step, star = radius * 1.9, radius * 0.5 * self.is_vital
        length = step * (len(letters) + 0.8 * shows_levels) + star
        # In a narrow ruin, the row stands on end.
        is_column = length + 2 * radius > across and down > across
        (right, below), height = ((0, 1), length) if is_column else ((1, 0), 0)
        height += 2 * (radius + star)
        name = _wrapped(self.piece.name, across, down - height)
        y -= len(name) * NAME_SIZE / 2
        for row, line in enumerate(name):
            yield text(line, (x, y + height / 2 + (row + 0.65) * NAME_SIZE), size=NAME_SIZE)
        if ruin.dangerous:
            yield from _warning((x, y - height / 2 - radius * 0.75), radius)

        def place(along: float) -> Point:
            return x + right * (along - length / 2), y + below * (along - length / 2)

        if self.is_vital:
            yield element("path", d=_star(place(0), radius + star), fill=ALARM)
        else:
            yield element("circle", cx=place(0)[0], cy=place(0)[1], r=radius, fill=INK)
        yield text(str(ruin.number), place(0), size=radius * 1.55, fill=PAPER)
        if shows_levels:
            yield text(f"+{self.piece.levels}", place(star + radius * 1.75), size=radius * 1.4)
        for index, letter in enumerate(letters, 1):
            yield from _holder(letter, place(star + step * index), radius * 0.9)


@dataclass(frozen=True)
class Lettering:
    terrain: Terrain

    def draw(self, frame: Frame) -> Iterator[str]:
        letters = "".join(self.terrain.letters(frame))
        yield element("g", letters, data_piece=self.terrain.piece.id)


def _badge_radius(frame: Frame) -> float:
    """Badges are full size from a briefing's map up, and shrink only in thumbnails."""
    return min(max(frame.scale * 1.15, 5.5), frame.scale * 2.4, 8)


def _wrapped(name: str, across: float, down: float) -> list[str]:
    """No lines at all, unless the whole name fits."""
    letters = int(across / (NAME_SIZE * 0.42))
    lines = textwrap.wrap(name, max(letters, 1), break_long_words=False)
    fits = len(lines) * NAME_SIZE < down and all(len(line) <= letters for line in lines)
    return lines if fits else []


def _star(at: Point, reach: float) -> str:
    turns = [(step * math.pi / 8, reach * (0.74 if step % 2 else 1)) for step in range(16)]
    return path_data([[(at[0] + r * math.sin(a), at[1] - r * math.cos(a)) for a, r in turns]]) + "Z"


def _holder(letter: str, at: Point, half: float) -> Iterator[str]:
    style, (x, y) = SIDE_STYLES[letter], at
    size = {"width": 2 * half, "height": 2 * half, "rx": min(style.corner_radius * half, half)}
    yield element("rect", x=x - half, y=y - half, **size, fill=style.colour, stroke=PAPER)
    yield text(letter, at, size=half * 1.7, fill=PAPER)


def _warning(at: Point, size: float) -> Iterator[str]:
    x, y = at
    corners = ((x, y - size), (x + size, y + size * 0.7), (x - size, y + size * 0.7))
    yield element("path", d=path_data([corners]) + "Z", fill=ALARM, stroke=PAPER, stroke_width=0.6)
    yield text("!", (x, y + size * 0.1), size=size * 1.35, fill=PAPER)


def _fallen_number(number: int, at: Point, radius: float) -> Iterator[str]:
    x, y = at
    yield element("circle", cx=x, cy=y, r=radius, fill=PAPER, stroke=INK, stroke_width=0.6)
    yield text(str(number), at, size=radius * 1.55)
    stroke = path_data([((x - radius, y + radius), (x + radius, y - radius))])
    yield element("path", d=stroke, stroke=ALARM, stroke_width=0.9)


def legend_svg(
    pieces: Iterable[Piece],
    ruins: Mapping[int, Ruin] | None = None,
    *,
    vital_ground: bool = False,
    width: float = 270,
) -> str:
    """A key to what `terrain_layers` draws for the same arguments; empty for a bare table."""
    entries = list(_legend_entries({piece.kind for piece in pieces}, ruins or {}, vital_ground))
    if not entries:
        return ""
    marks: list[str] = []
    x = y = 0.0
    for terrain, words in entries:
        length = 42 + len(words) * 3.2
        if x and x + length > width:
            x, y = 0, y + 25
        marks += terrain.marks(Frame((99, 99), (x + 16 - 50 * 3, y + 14 - 50 * 3), 3))
        marks.append(text(words, (x + 33, y + 14), anchor="start"))
        x += length
    paper = element("rect", width=width, height=y + 28, fill=PAPER)
    title = "Key to the map: " + "; ".join(words for _, words in entries)
    return picture([paper, *marks], title=title, box=(width, y + 28))


def _legend_entries(
    kinds: set[str], ruins: Mapping[int, Ruin], vital_ground: bool
) -> Iterator[tuple[Terrain, str]]:
    sample = Piece("", RUIN, 50, 50, 9, 6.5)
    if RUIN in kinds:
        yield Terrain(replace(sample, levels=2), Ruin(3)), "Ruin 3, two upper levels"
        if vital_ground:
            yield Terrain(sample, Ruin(VITAL_GROUND), is_vital=True), "Vital Ground"
    for kind, words in KINDS.items():
        if kind in kinds and kind != RUIN:
            depth = 1.6 if kind in OBSTACLES else 4 if kind == STREET else 6
            yield Terrain(replace(sample, kind=kind, depth=depth)), words
    states = ruins.values()
    for is_shown, state, words in (
        (any(r.holder in ("A", "B") for r in states), Ruin(3, holder="A"), "Held by that side"),
        (any(r.holder == "contested" for r in states), Ruin(3, holder="contested"), "Contested"),
        (any(r.fortified for r in states), Ruin(3, fortified=True), "Fortified"),
        (any(r.dangerous for r in states), Ruin(3, dangerous=True), "Dangerous"),
        (any(r.collapsed_in is not None for r in states), Ruin(3, collapsed_in=1), "Collapsed"),
    ):
        if is_shown:
            yield Terrain(sample, state), words
