"""The two units on the map, and a line between them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from battles.maps.overlays import ALARM
from battles.table.geometry import Point
from battles.table.svg import PAPER, Frame, element, text
from battles.theatres.terrain_40k.survey import MM_TO_INCH, Survey

COLOURS = {"A": "#1d5a96", "B": "#8a5a00"}
CLEAR = "#2c6236"
SMALLEST = 5
"""The radius, in the picture's units, that still holds a model's name."""


@dataclass(frozen=True)
class Models:
    letter: str
    places: tuple[Point, ...]
    base_mm: float = 0
    reach: float = 0
    """The detection range to ring the models in `hidden` with."""
    hidden: tuple[int, ...] = ()

    def draw(self, frame: Frame) -> Iterator[str]:
        colour, radius = COLOURS[self.letter], self.base_mm / MM_TO_INCH / 2
        for number in self.hidden:
            x, y = frame.at(self.places[number - 1])
            ring = (radius + self.reach) * frame.scale
            yield element(
                "circle", cx=x, cy=y, r=ring, fill="none", stroke=colour, stroke_dasharray="2 3"
            )
        for number, place in enumerate(self.places, 1):
            x, y = frame.at(place)
            size = max(radius * frame.scale, SMALLEST)
            disc = element("circle", cx=x, cy=y, r=size, fill=colour, stroke=PAPER)
            name = text(f"{self.letter}{number}", (x, y), size=6.5, fill=PAPER)
            yield element("g", disc + name, data_model=f"{self.letter} {number}")


@dataclass(frozen=True)
class Sightline:
    """The shortest line that no obscuring area cuts, or failing that the shortest of all."""

    found: Survey
    one: tuple[Point, ...]
    other: tuple[Point, ...]

    def draw(self, frame: Frame) -> Iterator[str]:
        pairs = self.found.pairs
        i, j = min(pairs, key=lambda key: (not pairs[key].clear, pairs[key].inches))
        ends = pairs[i, j].clear or (self.one[i], self.other[j])
        if not math.dist(*ends):
            return
        is_seen = any(verdict.visible for verdict in self.found.verdicts)
        yield element("path", d=frame.path(ends), stroke=PAPER, stroke_width=3.2)
        yield element(
            "path",
            d=frame.path(ends),
            stroke=CLEAR if is_seen else ALARM,
            stroke_width=1.6,
            stroke_dasharray="none" if is_seen else "4 3",
        )
