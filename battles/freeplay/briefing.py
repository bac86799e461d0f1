"""The blocks that every briefing with no mission has."""

from collections.abc import Callable, Iterator, Sequence

from battles.freeplay.brief import FreeBrief, SideBrief
from battles.sheets.grids import TallyRow, printed_map, tally
from battles.sheets.head import briefing_title as title
from battles.sheets.head import date_fact, player_and_army, waiver
from battles.sheets.layout.blocks import (
    PAGE_WIDTH,
    Block,
    Columns,
    Fact,
    Heading,
    Line,
    Stack,
    Text,
    bold,
    split,
)
from battles.sheets.layout.pages import Item, fit, part
from battles.table.geometry import Size
from battles.table.svg import MARGIN
from hivewar_site.pdf.sheet import Paper
from hivewar_site.templatetags.site import points

LEAST_ROWS = 4
TURNS_ACROSS = 8
LONGEST_LABEL = 30
"""What fits beside the score grid. The list of objectives has each name in full."""


def head(brief: FreeBrief, theatre: str, game: str) -> Iterator[Block]:
    """The title, the terms and the sides."""
    yield title(f"{game} · Briefing", theatre, _subtitle(brief, theatre), brief.watch_url)
    yield Columns(
        Fact("Points limit", points(brief.points_limit)),
        Fact("Turns", str(brief.turns)),
        Fact("Table", '{}" × {}"'.format(*brief.table)),
        date_fact(brief.date),
    )
    yield Columns(*map(_side, brief.sides))


def _subtitle(brief: FreeBrief, theatre: str) -> str:
    return "" if brief.title == f"{theatre} battle" else brief.title


def _side(side: SideBrief) -> Block:
    army = player_and_army(side.player, side.army_name, side.army)
    return Stack(Heading(f"Side {side.letter}"), *army, *waiver(side.waiver, side.waived))


def battlefield(brief: FreeBrief, draw: Callable[[Size], str], height: float = 300) -> Block:
    """`draw` gives the map in a box. With no terrain it is a ruled table to sketch on."""
    left, top, right, bottom = MARGIN
    snug = (PAGE_WIDTH - left - right) * brief.table[1] / brief.table[0] + top + bottom
    heading = Heading("The battlefield", "" if brief.pieces else "Sketch your terrain here.")
    return Stack(heading, printed_map(draw((PAGE_WIDTH, round(min(height, snug)))), PAGE_WIDTH))


def objectives(brief: FreeBrief) -> Block:
    lines: list[Block] = [
        Text(bold(f"{number}."), str(each)) for number, each in enumerate(brief.objectives, 1)
    ]
    blanks: list[Block] = [Line(f"{number + 1}.") for number in range(LEAST_ROWS)]
    heading = Heading("Objectives", "The players’ own. The higher total of VP wins.")
    return Stack(heading, split(lines or blanks, 2))


def score_grid(brief: FreeBrief, row_height: float = 15) -> Block:
    rows = [
        TallyRow(
            shortened(f"{number}. {each.name}", LONGEST_LABEL), f"{each.vp} VP" if each.vp else ""
        )
        for number, each in enumerate(brief.objectives, 1)
    ] or [TallyRow(f"Objective {number + 1}") for number in range(LEAST_ROWS)]
    rows += [TallyRow("Other"), TallyRow("Running total")]
    turns = turn_labels(brief)
    groups = [f"Side {side.letter}" for side in brief.sides]
    # A long game's columns would be too narrow to write in, so each side takes a grid.
    sets = [groups] if len(turns) <= TURNS_ACROSS else [[each] for each in groups]
    return Stack(
        Heading("Score", "Victory Points, turn by turn."),
        *(tally(rows, each, turns, row_height=row_height) for each in sets),
        Columns(Line("First turn"), Line("Winner")),
    )


def turn_labels(brief: FreeBrief) -> list[str]:
    return [f"T{turn + 1}" for turn in range(brief.turns)]


def shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else f"{words[: longest - 1].rstrip()}…"


def laid_out(items: Sequence[Item], paper: Paper, most: int = 2) -> str:
    """In the largest type that keeps to `most` pages, with what is left ruled for notes."""
    pages = fit([items], paper, most)
    pages[-1].rule_off("Notes")
    return part(pages)
