"""The grid of Sections and the places of markers, in inches from the top-left corner."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from rulesdata.zone_mortalis.pack import figure, pack
from rulesdata.zone_mortalis.schema import SectionGroup, Zone
from rulesdata.zone_mortalis.switches import InfluxDie

Tag = Literal["alpha", "beta", ""]

BOARD = figure("sections", "board")
SIDE = figure("sections", "side")
ACROSS = BOARD // SIDE
NUMBERS = range(1, ACROSS * ACROSS + 1)
INFLUX_FACES: dict[InfluxDie, int] = {"d5": 5, "d3": 3}


@dataclass(frozen=True)
class Section:
    number: int
    """From 1, row by row."""
    x: int
    y: int
    """Of its top-left corner."""
    tag: Tag = ""
    zone: Zone | Literal[""] = ""
    confined: int | None = None
    """The X of its Confined Space (X)."""
    dark: bool = False


@cache
def sections_of(configuration_slug: str) -> tuple[Section, ...]:
    layout = pack().configurations[configuration_slug]
    groups: dict[Tag, SectionGroup] = {"alpha": layout.alpha, "beta": layout.beta}
    tags = {number: tag for tag, group in groups.items() for number in group.sections}
    zones: dict[int, Zone] = dict.fromkeys(layout.top, "top")
    zones.update(dict.fromkeys(layout.bottom, "bottom"))

    def section(number: int) -> Section:
        row, column = divmod(number - 1, ACROSS)
        tag = tags.get(number, "")
        group = groups.get(tag, SectionGroup(sections=()))
        zone: Zone | Literal[""] = zones.get(number, "")
        return Section(number, column * SIDE, row * SIDE, tag, zone, group.confined, group.dark)

    return tuple(map(section, NUMBERS))


def marker_points(mission_slug: str) -> tuple[tuple[int, int], ...]:
    """Empty where the markers are rolled each Battle Turn."""
    return pack().missions[mission_slug].marker_points


def influx_point(h: int, v: int, die: InfluxDie = "d5") -> tuple[int, int]:
    """A D5 counts every grid line from the left and the top; a D3 only the inner ones."""
    faces = INFLUX_FACES[die]
    if not (1 <= h <= faces and 1 <= v <= faces):
        raise ValueError(f"A {die.upper()} shows 1 to {faces}.")
    first = (BOARD - (faces - 1) * SIDE) // 2
    return first + (h - 1) * SIDE, first + (v - 1) * SIDE
