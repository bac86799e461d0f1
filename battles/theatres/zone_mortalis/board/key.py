"""A key to the marks that one drawing of the board uses."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from battles.table.geometry import Point
from battles.table.pieces import Piece
from battles.table.svg import PAPER, Frame, element, path_data, picture, text
from battles.theatres.zone_mortalis.board import tiles
from battles.theatres.zone_mortalis.board.kinds import (
    BARRICADE,
    DOOR,
    LADDER,
    LIGHT_AREA,
    TABLE,
    WALL,
)
from battles.theatres.zone_mortalis.board.marks import (
    CLOSED,
    DESTROYED,
    DoorLook,
    Pin,
    Terrain,
    disc,
    side_chip,
    value_tag,
)
from rulesdata.zone_mortalis.sections import Section

SCALE, ROW, SAMPLE = 6, 17, 24
"""In the picture's units: an inch, a row's height, and the room for a sample."""
PRINTED_ROW = 14.5
"""Closer, to leave the page to the board."""
Sketch = Callable[[Point], Iterable[str]]


def key_svg(
    sections: Sequence[Section] = (),
    pieces: Sequence[Piece] = (),
    markers: Iterable[Pin] = (),
    doors: Mapping[int, DoorLook] | None = None,
    *,
    for_print: bool = False,
    width: float = 315,
    zones_taken: bool = True,
) -> str:
    """A key to what `board_svg` draws for the same arguments; empty for a bare table."""
    pins, looks = list(markers), list((doors or {}).values())
    shown = {piece.kind for piece in pieces} | {look.state for look in looks}
    for name, is_shown in (
        ("damaged", any(look.is_damaged and look.state != DESTROYED for look in looks)),
        ("rating", any(piece.rating for piece in pieces)),
        ("guide", for_print and WALL in shown),
        ("marker", bool(pins)),
        ("owner", any(pin.owner for pin in pins)),
        ("holder", any(pin.holder for pin in pins)),
        ("section", bool(sections)),
        ("zone" if zones_taken else "free-zone", any(section.zone for section in sections)),
        ("confined", any(section.confined is not None for section in sections)),
        ("dark", any(section.dark for section in sections)),
    ):
        if is_shown:
            shown.add(name)
    return _key(frozenset(shown), for_print, width)


@lru_cache(maxsize=64)
def _key(shown: frozenset[str], for_print: bool, width: float) -> str:
    entries = [(words, sketch) for name, words, sketch in _entries(for_print) if name in shown]
    if not entries:
        return ""
    columns = max(1, int(width // 94))
    row = PRINTED_ROW if for_print else ROW
    rows = -(-len(entries) // columns)
    marks = [element("rect", width=width, height=rows * row + 4, fill=PAPER)]
    for index, (words, sketch) in enumerate(entries):
        x, y = index // rows * width / columns + 4, (index % rows + 0.5) * row + 2
        marks += sketch((x + SAMPLE / 2, y))
        marks.append(text(words, (x + SAMPLE + 4, y), anchor="start"))
    title = "Key to the board: " + "; ".join(words for words, _ in entries)
    return picture(marks, title=title, box=(width, rows * row + 4))


def _frame(at: Point, nudge: Point = (0, 0)) -> Frame:
    """One whose table has its middle at the point."""
    x, y = (at[axis] + nudge[axis] - TABLE[axis] / 2 * SCALE for axis in (0, 1))
    return Frame(TABLE, (x, y), SCALE)


def _entries(for_print: bool) -> Iterator[tuple[str, str, Sketch]]:
    x, y = TABLE[0] / 2, TABLE[1] / 2

    def terrain(piece: Piece, look: DoorLook | None = None, nudge: float = 0) -> Sketch:
        drawn = Terrain(piece, look or DoorLook(), for_print)
        return lambda at: drawn.marks(_frame(at, (nudge, 0)))

    wall = "Wall, and its length" if for_print else "Wall"
    door = Piece("", DOOR, x, y, 3, 1, number=7)
    upright = replace(door, width=2, angle=90)
    yield WALL, wall, terrain(Piece("", WALL, x, y, 4, 2))
    yield "guide", 'Walls start 14" in', _guide
    yield DOOR, "Door 7" if for_print else "Door 7, open", terrain(door)
    yield CLOSED, "Closed", terrain(door, DoorLook(CLOSED))
    yield "damaged", "Damaged", terrain(upright, DoorLook(is_damaged=True), 5)
    yield DESTROYED, "Destroyed", terrain(door, DoorLook(DESTROYED))
    yield "rating", "Doorway (4)", terrain(replace(upright, rating=4), nudge=-6)
    yield BARRICADE, "Barricade", terrain(Piece("", BARRICADE, x, y, 3, 1))
    yield LIGHT_AREA, "Light Area", terrain(Piece("", LIGHT_AREA, x, y, 3.4, 2.2))
    yield LADDER, "Ladder", terrain(Piece("", LADDER, x, y, 2, 1))
    yield "marker", "Objective Marker 1", lambda at: [disc(1, at)]
    yield "holder", "Controlled by A", _held
    yield "owner", "Interfaced by A", lambda at: [value_tag(2, "A", at)]
    yield "section", "Section 6, beta", _section
    yield "zone", "Deployment zones", _zone
    yield "free-zone", "Deployment zones", _free_zone
    yield "confined", "Confined Space (8)", lambda at: [tiles.confined_mark("8", at)]
    yield "dark", "Abyssal Darkness", _darkness


def _guide(at: Point) -> Iterator[str]:
    x, y = at
    yield tiles.guide_lines(path_data([((x - 12, y), (x + 3, y))]))
    yield text("14", (x + 8, y), size=8)


def _held(at: Point) -> Iterator[str]:
    x, y = at
    yield disc(1, (x - 5, y))
    yield side_chip("A", (x + 5.5, y))


def _section(at: Point) -> Iterator[str]:
    x, y = at
    yield tiles.plate(at, 17, 12.5)
    yield text("6", (x - 3.5, y), size=9.5)
    yield tiles.greek("beta", (x + 3, y))


def _zone(at: Point) -> Iterator[str]:
    x, y = at
    yield side_chip("A", (x - 5.5, y))
    yield side_chip("B", (x + 5.5, y))


def _free_zone(at: Point) -> Iterator[str]:
    shape = Piece("", "", TABLE[0] / 2, TABLE[1] / 2, 3.4, 2).outline
    return tiles.zone_marks(shape, "top", "", _frame(at), for_print=True)


def _darkness(at: Point) -> Iterator[str]:
    x, y = at
    yield tiles.stipple(x - 1, y - 6, 13, 12)
    yield tiles.dark_mark((x - 6, y))
