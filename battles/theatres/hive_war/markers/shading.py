"""What the Markers page adds to the map: where the chosen marker may go, and what can be tapped."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from battles.table.pieces import Piece
from battles.table.svg import INK, PAPER, Frame, Layer, element
from battles.theatres.hive_war.brief import Brief, Marker, SideBrief
from battles.theatres.hive_war.markers.areas import Area, boxes
from battles.theatres.hive_war.markers.kinds import Siting
from battles.theatres.hive_war.markers.rules import legal_area, legal_ruins
from battles.theatres.hive_war.terrain import ruins_in

LEGAL, BROKEN = "#1f9d55", "#c0261b"
SHADE = 0.3


@dataclass(frozen=True)
class Shaded:
    area: Area

    def draw(self, frame: Frame) -> Iterator[str]:
        data = []
        for left, top, right, bottom in boxes(self.area, frame.table):
            (x1, y1), (x2, y2) = frame.at((left, top)), frame.at((right, bottom))
            data.append(f"M{x1:.1f} {y1:.2f}H{x2:.1f}V{y2:.2f}H{x1:.1f}Z")
        yield element("path", d="".join(data), fill=LEGAL, fill_opacity=SHADE, data_legal="")


@dataclass(frozen=True)
class RuinButton:
    ruin: Piece
    is_legal: bool
    is_chosen: bool

    def draw(self, frame: Frame) -> Iterator[str]:
        yield element(
            "path",
            d=frame.path(self.ruin.outline) + "Z",
            fill=LEGAL,
            fill_opacity=SHADE if self.is_legal else 0,
            stroke=LEGAL if self.is_legal else BROKEN,
            stroke_width=3 if self.is_chosen else 0,
            data_ruin=self.ruin.number,
        )


@dataclass(frozen=True)
class Halo:
    """Over each of the side's markers: tap it to take it in hand. Red if it breaks a rule."""

    marker: Marker
    is_broken: bool

    def draw(self, frame: Frame) -> Iterator[str]:
        x, y = frame.at((self.marker.x, self.marker.y))
        if self.is_broken:
            yield element("circle", cx=x, cy=y, r=11, fill="none", stroke=BROKEN, stroke_width=2)
        query = urlencode({"pick": self.marker.pick, "index": self.marker.index})
        yield element("circle", cx=x, cy=y, r=8, fill_opacity=0, data_hold=query)


@dataclass(frozen=True)
class Grip:
    """Rings the marker in hand, with a dot to turn its arc by. Hidden until it has a place."""

    marker: Marker | None
    has_arc: bool

    def draw(self, frame: Frame) -> Iterator[str]:
        parts = [element("circle", r=15, fill_opacity=0, stroke_width=1.4, data_drag="marker")]
        if self.has_arc:
            parts += [
                element("path", d="M0 -15V-34", stroke_width=1),
                element("circle", cy=-38, r=4.5, fill=PAPER, stroke_width=1.4),
                element("circle", cy=-38, r=20, fill_opacity=0, stroke="none", data_drag="arc"),
            ]
        place = {"display": "none"}
        if marker := self.marker:
            x, y = frame.at((marker.x, marker.y))
            transform = f"translate({x:.1f} {y:.1f}) rotate({marker.facing:g})"
            place = {"transform": transform, "data_in_focus": ""}
        yield element("g", "".join(parts), stroke=INK, data_held="", **place)


def legal_layers(brief: Brief, side: SideBrief, siting: Siting, index: int) -> list[Layer]:
    """For one of a pick's markers, or with an `index` of 0, for the ruins that it may name."""
    if index:
        return [Shaded(legal_area(brief, side, siting, index))]
    if not siting.names_ruins:
        return []
    legal = legal_ruins(brief, side, siting)
    return [
        RuinButton(ruin, ruin in legal, ruin.number in siting.target.ruins)
        for ruin in ruins_in(brief.pieces)
    ]
