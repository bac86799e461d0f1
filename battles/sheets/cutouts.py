"""Cards and markers to cut out."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from battles.sheets.grids import figure
from battles.sheets.layout.blocks import PAGE_WIDTH, Block, Figure, Heading, Name, Stack, clean
from battles.table.geometry import Point
from battles.table.layers import SIDE_STYLES
from battles.table.svg import INK, element, text

T = TypeVar("T")

CARDS_A_ROW, CARD_HEIGHT = 3, 220
FACE = (162, 153)
"""The room under a card's name."""
SIZES = (9.5, 9, 8.5, 8)
MARKERS_A_ROW, GAP = 8, 4
MM = 72 / 25.4


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    letter: str
    face: Block
    foot: Block
    size: float = SIZES[-1]

    def html(self) -> str:
        return (
            f'<div class="cut-out pt{round(self.size * 10)}"><header>'
            f'<div class="letter side-{clean(self.letter)}">{clean(self.letter)}</div>'
            f'<p class="kind">{clean(self.kind)}</p>{Name(self.name, level=2).html()}</header>'
            f'<div class="face">{self.face.html()}</div>{self.foot.html()}</div>'
        )


@dataclass(frozen=True)
class CardRow:
    cards: Sequence[Card]

    def height(self, width: float, size: float) -> float:
        return CARD_HEIGHT

    def html(self) -> str:
        return f'<div class="cards">{"".join(card.html() for card in self.cards)}</div>'


def card_rows(cards: Sequence[Card]) -> Iterator[Block]:
    return map(CardRow, _rows(cards, CARDS_A_ROW))


def _rows(things: Sequence[T], length: int) -> Iterator[Sequence[T]]:
    return (things[start : start + length] for start in range(0, len(things), length))


@dataclass(frozen=True)
class Marker:
    words: str = ""
    figure: str = ""
    """A number or letter, printed large."""
    letter: str = ""
    """The side whose colour and shape it takes."""


def marker_rows(
    heading: Heading, markers: Sequence[Marker], *, millimetres: float | None = None
) -> Iterator[Block]:
    """Blank ones fill the last row. Give `millimetres` where the rules give the markers a size."""
    across = millimetres * MM if millimetres else PAGE_WIDTH / MARKERS_A_ROW - GAP
    length = int(PAGE_WIDTH // (across + GAP))
    spare = [Marker()] * (-len(markers) % length)
    for number, row in enumerate(_rows([*markers, *spare], length)):
        drawn = _marker_row(row, across)
        yield drawn if number else Stack(heading, drawn)


def _marker_row(markers: Sequence[Marker], across: float) -> Figure:
    pitch, height = PAGE_WIDTH / len(markers), across + GAP
    marks = [
        mark
        for number, marker in enumerate(markers)
        for mark in _marker(marker, (pitch * (number + 0.5), height / 2), across / 2)
    ]
    return figure(marks, (PAGE_WIDTH, round(height)), "Markers to cut out")


def _marker(marker: Marker, centre: Point, radius: float) -> Iterator[str]:
    x, y = centre
    style = SIDE_STYLES.get(marker.letter)
    colour = style.colour if style else INK
    # Side A's are square, as its badge is, so that they differ in black and white too.
    corner = 4 if style and not style.corner_radius else radius
    square = {"x": x - radius, "y": y - radius, "width": 2 * radius, "height": 2 * radius}
    yield element("rect", **square, rx=corner, fill="none", stroke=colour, stroke_width=1.2)
    lines = textwrap.wrap(marker.words, 13, break_long_words=False)
    large = 28 if marker.figure else 13 if marker.letter else 0
    top = y - (large + 10 * len(lines)) / 2
    if large:
        yield text(marker.figure or marker.letter, (x, top + large / 2), size=large, fill=colour)
    for number, line in enumerate(lines):
        yield text(line, (x, top + large + 10 * number + 5), size=9.5)
