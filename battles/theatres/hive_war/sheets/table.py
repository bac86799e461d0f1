"""The city on paper: its map, and the figures to lay it out from with a tape measure."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from battles.sheets.grids import legible, printed_map
from battles.sheets.layout.blocks import (
    Block,
    Figure,
    Grid,
    Heading,
    Run,
    Stack,
    Text,
    bold,
)
from battles.sheets.layout.pages import Flow
from battles.sheets.placement import HOW_TO_READ, angle_of, from_edges, size_of
from battles.table.geometry import Size
from battles.table.pieces import Piece
from battles.table.svg import MARGIN
from battles.theatres.hive_war.battlefield import battlefield_svg
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.city.drawing import legend_svg
from battles.theatres.hive_war.city.placement import has_vital_ground
from battles.theatres.hive_war.markers.listing import Placed, placements
from battles.theatres.hive_war.terrain import KINDS, RUIN, ruins_in

RunIn = Literal["", "others", "all"]
"""Which pieces leave the table for running text: none, all but the ruins, or all."""
RUN_INS: tuple[RunIn, ...] = ("", "others", "all")
HEAD = ("Piece", "Size", "Levels", "Angle", "Centre")
SHARES = (40, 15, 10, 10, 25)
MOST_ROWS = 24
"""In one block of the table, which stays whole in its column."""
FROM_EDGES = re.compile(r'([\d.]+)" from the (left|right), ([\d.]+)" from the (top|bottom)')


def map_box(brief: Brief, width: float, most_height: float) -> Size:
    """No taller than the table needs at that width."""
    left, top, right, bottom = MARGIN
    needed = (width - left - right) * brief.table[1] / brief.table[0] + top + bottom
    return width, min(most_height, math.ceil(needed))


def map_figure(brief: Brief, box: Size, grid: int = 12) -> Figure:
    return Figure(legible(battlefield_svg(brief, box=box, grid=grid)), box)


def key_figure(brief: Brief, width: float) -> Figure:
    svg = legend_svg(brief.pieces, vital_ground=has_vital_ground(brief), width=width)
    return printed_map(svg, width)


def placement(brief: Brief, *, run_in: RunIn) -> Iterator[Flow | Block]:
    others = [
        piece for kind in KINDS if kind != RUIN for piece in brief.pieces if piece.kind == kind
    ]
    every = ruins_in(brief.pieces) + others
    cut = {"": len(every), "others": len(every) - len(others), "all": 0}[run_in]
    listed, running = every[:cut], every[cut:]
    heading = Heading("Placement", HOW_TO_READ if brief.pieces else "")
    rest: list[Block] = []
    if running:
        rest.append(Text(*_run_in(brief, running)))
    rest += [
        Text(bold(f"Side {side.letter}:"), *words)
        for side in brief.sides
        if (words := _markers(brief, side))
    ]
    if listed:
        yield Flow(list(_grids([_row(brief, piece) for piece in listed])), heading)
    elif rest:
        rest[0] = Stack(heading, rest[0])
    yield from rest


def placed_text(row: Placed) -> tuple[Run, str]:
    return bold(row.code), f"{row.name}: {row.where.rstrip('.')}."


def _grids(rows: Sequence[Sequence[str]]) -> Iterator[Block]:
    """An even number of like blocks, so that the two columns end level."""
    each = math.ceil(len(rows) / (2 * math.ceil(len(rows) / (2 * MOST_ROWS))))
    for start in range(0, len(rows), each):
        yield Grid(HEAD, rows[start : start + each], SHARES)


def _row(brief: Brief, piece: Piece) -> tuple[str, ...]:
    kind = KINDS.get(piece.kind, piece.kind)
    name = f"{piece.number}. {piece.name or kind}" if piece.kind == RUIN else kind
    if piece.name and piece.kind != RUIN:
        name = f"{piece.name} ({kind.split()[-1].lower()})"
    levels = f"+{piece.levels}" if piece.levels else ""
    return (
        name,
        size_of(piece),
        levels,
        angle_of(piece),
        from_edges((piece.x, piece.y), brief.table),
    )


def _run_in(brief: Brief, pieces: Sequence[Piece]) -> Iterator[Run | str]:
    for kind, label in KINDS.items():
        if alike := [_in_brief(brief, piece) for piece in pieces if piece.kind == kind]:
            yield bold(f"{label}:")
            yield f"{'; '.join(alike)}."


def _in_brief(brief: Brief, piece: Piece) -> str:
    levels = f"+{piece.levels}" if piece.levels else ""
    name = f"{piece.number}. {piece.name}".strip() if piece.kind == RUIN else piece.name
    words = (
        name,
        size_of(piece),
        levels,
        angle_of(piece),
        "at",
        from_edges((piece.x, piece.y), brief.table),
    )
    return " ".join(filter(None, words))


def _markers(brief: Brief, side: SideBrief) -> list[Run | str]:
    if not (brief.pieces or side.markers):
        return []
    rows = (row for row in placements(brief, side) if row.where and not row.is_secret)
    short = (replace(row, where=FROM_EDGES.sub(_as_in_table, row.where)) for row in rows)
    return [run for row in (short if brief.pieces else rows) for run in placed_text(row)]


def _as_in_table(found: re.Match[str]) -> str:
    return f"{found[2][0].upper()}{found[1]} {found[4][0].upper()}{found[3]}"
