"""The briefing, from which a whole game can be played."""

from collections.abc import Iterator, Sequence

from battles.freeplay import briefing as common
from battles.sheets.grids import figure, outline, printed_map, ruled, stroke
from battles.sheets.layout.blocks import (
    HALF_WIDTH,
    PAGE_WIDTH,
    Block,
    Columns,
    Grid,
    Heading,
    Stack,
    Text,
)
from battles.sheets.layout.pages import Item
from battles.table.geometry import Size
from battles.table.svg import INK, number, text
from battles.theatres.terrain_40k.areas import Area, areas_of
from battles.theatres.terrain_40k.brief import GAME, NAME, Brief
from battles.theatres.terrain_40k.drawing import corner_of, key_svg, map_svg
from hivewar_site.pdf.sheet import Paper
from rulesdata.terrain_40k.pack import figure as rule_figure

MAP_HEIGHT = 385
AREAS_TOGETHER, UNITS_TOGETHER = 20, 24
"""A table cannot break across pages, so a long one is made of several."""
LEAST_UNITS, LONGEST_NAME, ROW, NAMES = 8, 27, 12.5, 108


def briefing(brief: Brief, paper: Paper) -> str:
    def draw(box: Size) -> str:
        return map_svg(brief.table, brief.pieces, box=box)

    key = key_svg(brief.pieces, PAGE_WIDTH)
    items: list[Item] = [
        *common.head(brief, NAME, GAME),
        common.objectives(brief),
        Stack(
            common.battlefield(brief, draw, MAP_HEIGHT),
            *([printed_map(key, PAGE_WIDTH)] if key else []),
        ),
        common.score_grid(brief, 13),
        *_areas(areas_of(brief.pieces), brief.seed),
        *_who_shot(brief),
    ]
    return common.laid_out(items, paper)


def _areas(areas: Sequence[Area], seed: str) -> Iterator[Block]:
    head = ("Area", "Size, dotted corner, turn clockwise", "Features", "Obscures", "Hides")
    rows = [_row(area) for area in areas]
    for start in range(0, len(rows), AREAS_TOGETHER):
        remark = "Every area gives cover to INFANTRY, BEASTS and SWARM within it."
        heading = Heading(
            "Terrain areas", f"{remark} Seed: {seed}" if 0 < len(seed) < 25 else remark
        )
        yield Stack(heading, Grid(head, rows[start : start + AREAS_TOGETHER], (10, 25, 45, 10, 10)))


def _row(area: Area) -> tuple[str, ...]:
    piece, (x, y) = area.piece, corner_of(area.piece)
    # Once turned, its sides are given as they lie: across the table first.
    quarters, slant = divmod(piece.angle, 90)
    across, down = (piece.depth, piece.width) if quarters % 2 else (piece.width, piece.depth)
    place = f'{number(across)}" × {number(down)}" at {number(x)}, {number(y)}'
    named = f"{piece.name}. " if piece.name and not area.is_lone else ""
    return (
        str(area.number),
        place + (f", turned {number(slant)}°" if slant else ""),
        named + area.contents,
        "Yes" if area.is_obscuring else "No",
        "Yes" if area.can_hide else "No",
    )


def _who_shot(brief: Brief) -> Iterator[Block]:
    names = [[unit.name for unit in side.army.units] if side.army else [] for side in brief.sides]
    count = max(LEAST_UNITS, *map(len, names))
    hidden = (
        "Tick the Player Turn in which a unit makes a ranged attack. With no tick in this box or "
        "the one before, its INFANTRY, BEASTS and SWARM models are Hidden in an area that hides: "
        f'only enemies within {rule_figure("hidden", "detection")}" can see them.'
    )
    is_long = brief.turns > common.TURNS_ACROSS
    for start in range(0, count, UNITS_TOGETHER):
        grids = [
            _boxes(
                side.letter,
                (units + [""] * count)[start : min(start + UNITS_TOGETHER, count)],
                brief.turns,
                PAGE_WIDTH if is_long else HALF_WIDTH,
            )
            for side, units in zip(brief.sides, names, strict=True)
        ]
        heading = Heading("Who shot", "Each turn has a box for its first and second Player Turn.")
        yield Stack(heading, Text(hidden), Stack(*grids) if is_long else Columns(*grids))


def _boxes(letter: str, names: Sequence[str], turns: int, width: float) -> Block:
    cell, top = (width - 1 - NAMES) / turns, 12
    xs = [NAMES + cell * half / 2 for half in range(2 * turns + 1)]
    ys = [top + ROW * line for line in range(len(names) + 1)]
    marks = [
        stroke([*ruled(xs, ys), *(((0, y), (NAMES, y)) for y in ys)]),
        stroke([outline(x, top, cell, ys[-1] - top) for x in xs[:-1:2]], INK, 0.9),
        text(f"SIDE {letter}", (0, 6), size=10, anchor="start"),
        *(text(f"T{turn}", (x, 6)) for turn, x in enumerate(xs[1::2], 1)),
        *(
            text(common.shortened(name, LONGEST_NAME), (0, y + ROW / 2), anchor="start")
            for name, y in zip(names, ys, strict=False)
            if name
        ),
    ]
    return figure(marks, (width, ys[-1] + 1), f"Who shot, for side {letter}")
