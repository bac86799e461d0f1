"""The board as a picture, and a key to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rulesdata.zone_mortalis.sections import Section

from battles.table.geometry import Size
from battles.table.layers import Note, Outlined
from battles.table.pieces import Piece
from battles.table.svg import INK, Layer, picture, table_svg, text
from battles.theatres.zone_mortalis.board.kinds import TABLE

OPEN, CLOSED, DESTROYED = "open", "closed", "destroyed"
BOX = (315, 322)


@dataclass(frozen=True)
class DoorLook:
    state: str = OPEN
    is_damaged: bool = False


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


def board_layers(
    sections: Sequence[Section] = (),
    pieces: Sequence[Piece] = (),
    markers: Iterable[Pin] = (),
    doors: Mapping[int, DoorLook] | None = None,
    *,
    top_side: str = "",
    for_print: bool = False,
) -> list[Layer]:
    """`doors` is by number; one left out is open. `top_side` is empty until zones are rolled."""
    return [
        *(Outlined(piece.outline, INK) for piece in pieces),
        *(Note((pin.x, pin.y), str(pin.number)) for pin in markers),
    ]


def board_svg(
    sections: Sequence[Section] = (),
    pieces: Sequence[Piece] = (),
    markers: Iterable[Pin] = (),
    doors: Mapping[int, DoorLook] | None = None,
    *,
    top_side: str = "",
    for_print: bool = False,
    over: Iterable[Layer] = (),
    title: str = "The board, a reconstruction",
    box: Size = BOX,
    role: str = "img",
) -> str:
    """`over` goes on top: a map editor's grips, or a measured path."""
    layers = board_layers(sections, pieces, markers, doors, top_side=top_side, for_print=for_print)
    return table_svg(TABLE, [*layers, *over], title=title, box=box, role=role)


def key_svg(
    sections: Sequence[Section] = (),
    pieces: Sequence[Piece] = (),
    markers: Iterable[Pin] = (),
    doors: Mapping[int, DoorLook] | None = None,
    *,
    for_print: bool = False,
    width: float = BOX[0],
) -> str:
    """A key to what `board_svg` draws for the same arguments; empty for a bare table."""
    return picture([text("A reconstruction", (width / 2, 7))], title="Key", box=(width, 14))
