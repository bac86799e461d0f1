"""The board on paper: its map, and the figures to lay it out from with a tape measure."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from battles.sheets.grids import printed_map
from battles.sheets.layout.blocks import Block, Grid, Heading, Run, Stack, Text, bold, italic
from battles.sheets.placement import HOW_TO_READ, angle_of, from_edges, size_of
from battles.sheets.wording import section
from battles.table.geometry import Point
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.drawing import board_svg
from battles.theatres.zone_mortalis.board.key import key_svg
from battles.theatres.zone_mortalis.board.kinds import BARRICADE, DOOR, KINDS, TABLE, WALL, doors_in
from battles.theatres.zone_mortalis.board.marks import Pin
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.sheets.wording import ranges, under
from rulesdata.text import plain
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.schema import SectionGroup
from rulesdata.zone_mortalis.sections import NUMBERS
from rulesdata.zone_mortalis.tables import faces

MANY = (WALL, DOOR, BARRICADE)
NUMBERING = f"Sections are numbered {NUMBERS[0]}–{NUMBERS[-1]}, row by row from the top left."


def drawn(brief: Brief, width: float, with_key: bool) -> Block:
    pins = [Pin(number, *point) for number, point in enumerate(brief.markers, 1)]
    shown = brief.sections, brief.pieces, pins
    svg = board_svg(*shown, top_side=brief.top_side, for_print=True, box=(width, width))
    key = with_key and key_svg(
        *shown, for_print=True, width=width, zones_taken=bool(brief.top_side)
    )
    return Stack(
        Heading("The board", "To scale. A reconstruction, not the printed diagram."),
        printed_map(svg, width),
        *([printed_map(key, width)] if key else []),
    )


def map_rules(brief: Brief) -> Iterator[Block]:
    if chosen := pack().configurations.get(brief.configuration):
        yield Heading(chosen.name)
        yield Text(plain(chosen.text), NUMBERING, under(brief.switches).rulings(chosen.slug))


def map_table() -> Block:
    """What each map would give its Sections, while none is chosen."""
    rows = [
        (
            f"{faces(each)}: {each.name}",
            f"{ranges(each.top)}; {ranges(each.bottom)}",
            _group(each.alpha),
            _group(each.beta),
        )
        for each in pack().configurations.values()
    ]
    return Stack(
        Grid(("D6: map", "Top; bottom zone", "Alpha", "Beta"), rows, (25, 15, 30, 30)),
        Text(NUMBERING, italic("Ruling: which are α and which β is a reconstruction.")),
    )


def _group(group: SectionGroup) -> str:
    rule = "Abyssal Darkness" if group.dark else f"Confined Space ({group.confined})"
    return f"{rule}: {ranges(group.sections)}"


def placement(brief: Brief) -> Iterator[Block]:
    """Like pieces stand together, so that they can be fetched and put down together."""
    if not brief.pieces:
        guidance = under(brief.switches).rule(pack().rules["terrain-guidance"])
        remark = "Sketch your walls on the board, and number the doors."
        yield from section("Laying it out", [Stack(*guidance)], remark)
        return
    # The kinds that a board has few of share the last paragraph.
    few = [run for kind in KINDS if kind not in MANY for run in _kind(brief, kind)]
    few += [bold("Objective Markers."), *_markers(brief.markers)] if brief.markers else []
    blocks = [Text(*runs) for runs in (*(_kind(brief, kind) for kind in MANY), few) if runs]
    yield from section("Laying it out", blocks, HOW_TO_READ)


def _kind(brief: Brief, kind: str) -> list[Run | str]:
    alike = [piece for piece in brief.pieces if piece.kind == kind]
    lead = bold(f"{KINDS[kind]}{'s' * (len(alike) > 1)} ({len(alike)}).")
    return [lead, *(_doors(alike) if kind == DOOR else _by_size(alike))] if alike else []


def _markers(points: Sequence[Point]) -> Iterator[Run | str]:
    for number, point in enumerate(points, 1):
        yield from (bold(f"{number}:"), f"{_place(point)}.")


def _by_size(pieces: Sequence[Piece]) -> Iterator[Run | str]:
    def order(piece: Piece) -> tuple[float, float, str, float, float]:
        sides = sorted((piece.width, piece.depth))
        return -sides[1], -sides[0], _shape(piece), piece.y, piece.x

    for shape, alike in groupby(sorted(pieces, key=order), _shape):
        yield bold(f"{shape}:")
        yield f"{', '.join(_place(piece.centre) for piece in alike)}."


def _doors(doors: Sequence[Piece]) -> Iterator[Run | str]:
    for door in doors_in(doors):
        yield from (bold(f"{door.number}:"), f"{_shape(door)} at {_place(door.centre)}.")


def _shape(piece: Piece) -> str:
    return f"{size_of(piece)} {angle_of(piece)}".strip()


def _place(point: Point) -> str:
    """As one word, so that no line ends between its two figures."""
    return from_edges(point, TABLE).replace(" ", "·")
