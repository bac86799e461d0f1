"""One of every sheet, for an invented battle between the demo's armies."""

from collections.abc import Iterator
from dataclasses import replace

from battles.play.game import Play
from battles.play.secondaries import MoreStanding
from battles.play.turns import EndTurn
from battles.sheets.example_report import invented_report
from battles.theatres.zone_mortalis.board.kinds import TABLE
from battles.theatres.zone_mortalis.brief import Brief, SideBrief
from battles.theatres.zone_mortalis.play.objectives import Interface
from battles.theatres.zone_mortalis.play.turns import EndPlayerTurn, Start
from battles.theatres.zone_mortalis.sheets.catalogue import KINDS, build_sheet
from battles.theatres.zone_mortalis.sheets.unsaved import unsaved_brief
from battles.theatres.zone_mortalis.theatre import ZONE_MORTALIS
from hivewar_site.pdf.sheet import Sheet
from rosters.demo import example_armies
from rulesdata.zone_mortalis.pack import pack

INTERFACED = (
    ((1,), (3, 4)),
    ((1, 2), (4, 5)),
    ((1, 2, 5), (3, 4)),
    ((1, 2, 5), (3, 4)),
    ((2, 5), (1, 3, 4)),
)
"""The terminals that Side A and then Side B worked in each Battle Turn."""


def example_sheets() -> dict[str, Sheet]:
    brief = example_brief()
    sheets = {kind: build_sheet(kind, shared=brief) for kind in KINDS}
    sheets["report"] = example_report(brief)
    return {f"{pack().slug}-{kind}": sheet for kind, sheet in sheets.items()}


def example_report(brief: Brief) -> Sheet:
    return invented_report(ZONE_MORTALIS, brief, _plays(brief), title=brief.title, table=TABLE)


def _plays(brief: Brief) -> Iterator[Play]:
    yield Start().completed(brief)
    for turn, (first, second) in enumerate(INTERFACED, 1):
        yield from (Interface(turn=turn, side="A", marker=n, result="passed") for n in first)
        yield EndPlayerTurn(turn=turn)
        yield from (Interface(turn=turn, side="B", marker=n, result="passed") for n in second)
        yield EndTurn(turn=turn)
    yield MoreStanding(turn=len(INTERFACED), side="A")


def example_brief() -> Brief:
    first, second = example_armies()
    return replace(
        unsaved_brief("terminal-control", "", first.points_limit, "gun-deck"),
        title="Example battle: the Gun Deck",
        top_side="A",
        sides=(
            SideBrief("A", "Example Player A", first.name, first),
            SideBrief("B", "Example Player B", second.name, second),
        ),
    )
