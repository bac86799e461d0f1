"""Markers on the map. Shape tells the sides apart, and a hollow, dashed mark is a secret."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from battles.table.geometry import Point, Polygon, Size, sides
from battles.table.layers import SIDE_STYLES, SideStyle
from battles.table.pieces import Piece
from battles.table.svg import PAPER, Frame, Layer, element, text
from battles.theatres.hive_war.brief import Brief, Marker
from battles.theatres.hive_war.city.drawing import Terrain
from battles.theatres.hive_war.markers.kinds import Siting, sitings
from battles.theatres.hive_war.terrain import ruins_in

CHIP_HEIGHT = 11
ARC_STEP = 5
WEDGE = 17
"""The radius of the solid part of an arc, in the picture's units."""


@dataclass(frozen=True)
class Chip:
    code: str
    style: SideStyle
    is_secret: bool

    @property
    def width(self) -> float:
        return len(self.code) * 4.1 + 5.5

    def draw_at(self, x: float, y: float) -> str:
        colour = self.style.colour
        paint: dict[str, str | float] = (
            {"fill": PAPER, "stroke": colour, "stroke_dasharray": "2 1.2"}
            if self.is_secret
            else {"fill": colour, "stroke": PAPER}
        )
        box = element(
            "rect",
            x=x - self.width / 2,
            y=y - CHIP_HEIGHT / 2,
            width=self.width,
            height=CHIP_HEIGHT,
            rx=min(self.style.corner_radius, CHIP_HEIGHT / 2),
            stroke_width=0.9,
            **paint,
        )
        return box + text(self.code, (x, y), fill=colour if self.is_secret else PAPER)


@dataclass(frozen=True)
class Pin:
    """A marker, centred on its spot."""

    at: Point
    chip: Chip

    def footprint(self, frame: Frame) -> Piece:
        """The part of the table that it hides."""
        return Piece("", "", *self.at, self.chip.width / frame.scale, CHIP_HEIGHT / frame.scale)

    def draw(self, frame: Frame) -> Iterator[str]:
        yield self.chip.draw_at(*frame.at(self.at))


@dataclass(frozen=True)
class RuinTags:
    """The picks that name one ruin, two to a row, above its number."""

    ruin: Piece
    chips: tuple[Chip, ...]

    def draw(self, frame: Frame) -> Iterator[str]:
        middle, y = frame.at(self.ruin.centre)
        y -= Terrain(self.ruin).lettering_rise(frame) - CHIP_HEIGHT / 2
        for first in range(0, len(self.chips), 2):
            row = self.chips[first : first + 2]
            x, y = middle - sum(chip.width for chip in row) / 2, y - CHIP_HEIGHT - 1
            for chip in row:
                yield chip.draw_at(x + chip.width / 2, y)
                x += chip.width


@dataclass(frozen=True)
class Trigger:
    at: Point
    radius: float
    style: SideStyle

    def draw(self, frame: Frame) -> Iterator[str]:
        x, y = frame.at(self.at)
        line: dict[str, str | float] = {"stroke_width": 0.7, "stroke_dasharray": "1 1.5"}
        radius = self.radius * frame.scale
        yield element("circle", cx=x, cy=y, r=radius, fill="none", stroke=self.style.colour, **line)


@dataclass(frozen=True)
class FireArc:
    """Outlined out to the weapon's range, or the table's edge."""

    at: Point
    facing: float
    degrees: int
    reach: float
    style: SideStyle

    def outline(self, radius: float) -> Polygon:
        start = self.facing - self.degrees / 2
        turns = (math.radians(start + step) for step in range(0, self.degrees + 1, ARC_STEP))
        x, y = self.at
        return (self.at, *((x + radius * math.sin(t), y - radius * math.cos(t)) for t in turns))

    def draw(self, frame: Frame) -> Iterator[str]:
        colour = self.style.colour
        for radius, opacity, dashes in ((self.reach, 0, "5 2"), (WEDGE / frame.scale, 0.4, "none")):
            if shape := on_table(self.outline(radius), frame.table):
                yield element(
                    "path",
                    d=frame.path(shape) + "Z",
                    fill=colour if opacity else "none",
                    fill_opacity=opacity,
                    stroke=colour,
                    stroke_width=0.7,
                    stroke_dasharray=dashes,
                )


def on_table(shape: Polygon, table: Size) -> Polygon:
    """The shape cut off at each of the table's edges in turn."""
    for axis, sign, limit in ((0, -1, 0), (1, -1, 0), (0, 1, table[0]), (1, 1, table[1])):
        kept = []
        for start, end in sides(shape) if shape else ():
            before, after = (sign * (point[axis] - limit) for point in (start, end))
            if before <= 0:
                kept.append(start)
            if before * after < 0:
                part = before / (before - after)
                kept.append(
                    (start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part)
                )
        shape = tuple(kept)
    return shape


def marker_layers(brief: Brief) -> list[Layer]:
    """Every marker and target that the brief holds. Arcs and rings lie under all the codes."""
    under: list[Layer] = []
    pins: list[Layer] = []
    tags: dict[int, list[Chip]] = defaultdict(list)
    for side in brief.sides:
        style = SIDE_STYLES[side.letter]
        for siting in sitings(side):
            for marker in siting.markers:
                under += _reach(siting, marker, style)
                chip = Chip(siting.code(marker.index), style, siting.is_secret)
                pins.append(Pin((marker.x, marker.y), chip))
            for ruin in () if siting.markers else siting.target.ruins:
                tags[ruin].append(Chip(siting.code(), style, siting.is_secret))
    tagged = (ruin for ruin in ruins_in(brief.pieces) if ruin.number in tags)
    return [*under, *(RuinTags(ruin, tuple(tags[ruin.number])) for ruin in tagged), *pins]


def _reach(siting: Siting, marker: Marker, style: SideStyle) -> Iterator[Layer]:
    at, placement = (marker.x, marker.y), siting.placement
    if placement.trigger:
        yield Trigger(at, placement.trigger, style)
    if placement.arc:
        weapons = siting.choice.weapons
        weapon = next((each for each in weapons if each.slug == siting.pick.weapon), weapons[0])
        yield FireArc(at, marker.facing, placement.arc, float(weapon.range.rstrip('"')), style)
