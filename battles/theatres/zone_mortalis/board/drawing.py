"""The board as a picture, and a key to it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.table.svg import Frame, Layer, table_svg
from battles.theatres.zone_mortalis.board import floor as squares
from battles.theatres.zone_mortalis.board.kinds import DOOR, TABLE, WALL, doors_in
from battles.theatres.zone_mortalis.board.labels import Labels
from battles.theatres.zone_mortalis.board.marks import (
    DoorLook,
    Pin,
    Pinned,
    Terrain,
)
from battles.theatres.zone_mortalis.board.tiles import Measurements, Tiles
from rulesdata.zone_mortalis.sections import Section

BOX = (315, 314)
"""Six units to the inch."""
Drawn = Tiles | Terrain | Labels | Pinned


@dataclass(frozen=True)
class _Kept:
    """Layers that are drawn once, since the tracker draws the board again at every tap."""

    layers: tuple[Drawn, ...]

    def draw(self, frame: Frame) -> Iterator[str]:
        yield _drawn(self.layers, frame)


@lru_cache(maxsize=512)
def _drawn(layers: tuple[Drawn, ...], frame: Frame) -> str:
    return "".join(mark for layer in layers for mark in layer.draw(frame))


@lru_cache(maxsize=64)
def _walls(pieces: tuple[Piece, ...]) -> int:
    return squares.WHOLE & ~squares.floor_of(pieces)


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
    sections, pieces, pins, looks = tuple(sections), tuple(pieces), tuple(markers), doors or {}
    fixed = sorted((p for p in pieces if p.kind != DOOR), key=lambda piece: piece.kind == WALL)
    spots = tuple((pin.x, pin.y) for pin in pins)
    doorways = tuple(piece.centre for piece in pieces if piece.kind == DOOR)
    walls = _walls(pieces)
    return [
        _Kept((Tiles(sections, top_side, for_print),)),
        *([Measurements(pieces)] if for_print else []),
        _Kept(tuple(Terrain(piece, for_print=for_print) for piece in fixed)),
        _Kept((Labels(sections, pieces, spots, top_side),)),
        *(
            _Kept((Terrain(door, looks.get(door.number, DoorLook()), for_print),))
            for door in doors_in(pieces)
        ),
        *(_Kept((Pinned(pin, doorways, walls),)) for pin in pins),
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
