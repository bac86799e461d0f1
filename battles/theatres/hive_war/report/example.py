"""The report of an invented battle, made with no database."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from battles.log import Entry
from battles.models import Mode, Result
from battles.play.game import Play
from battles.play.turns import EndTurn
from battles.reports.album import Album, NotesView
from battles.reports.report import report_sheet
from battles.stages import Stage
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.play.claims import Occupy
from battles.theatres.hive_war.play.game import Holder
from battles.theatres.hive_war.play.structures import Collapse, Damage
from battles.theatres.hive_war.play.turns import Start
from battles.theatres.hive_war.sheets.scatter import laid_out
from battles.theatres.hive_war.theatre import HIVE_WAR
from battles.visibility import BattleView, ResultView, SideView
from hivewar_site.pdf.sheet import Sheet

BEGAN = datetime.datetime(2026, 3, 14, 18, tzinfo=datetime.UTC)
TAKEN: tuple[dict[int, Holder], ...] = (
    {2: "A", 3: "B", 4: "B"},
    {1: "B", 5: "A"},
    {1: "A", 3: "contested"},
    {3: "A"},
)
"""The ruins that changed hands in each turn."""
NOTES = (
    NotesView("A", "Example Defender", "An example note: I was a turn late to the centre."),
    NotesView("B", "Example Attacker", "An example note: the collapse cost me the flank."),
)


def example_report(armies: Brief) -> Sheet:
    """The same two sides meet again, for The Vital Ground."""
    a, b = (
        replace(side, role=None, stratagems=tuple(p for p in side.stratagems or () if not p.free))
        for side in armies.sides
    )
    name = "Example battle: the Lantern Square"
    brief = replace(armies, name=name, mission="the-vital-ground", sides=(a, b), revealed=True)
    view = _view(laid_out(brief, "lantern square"))
    score = HIVE_WAR.score(view)
    result = ResultView(
        id="example",
        winner=next((side for side in view.sides if side.letter == score.winner), None),
        is_abandoned=False,
        tracked=score,
        scores=score.totals,
        notes="",
        reported_by=view.sides[0],
        status=Result.Status.CONFIRMED,
        objection="",
        at=view.entries[-1].at,
    )
    return report_sheet(replace(view, results=(result,)), Album(NOTES))


def _plays() -> Iterator[Play]:
    yield Start()
    for turn, taken in enumerate(TAKEN, 1):
        yield from (Occupy(turn=turn, ruin=ruin, holder=holder) for ruin, holder in taken.items())
        if turn == 2:
            yield Damage(turn=turn, ruin=4, lost=2)
        if turn == 3:
            yield Collapse(turn=turn, ruin=4)
        yield EndTurn(turn=turn)


def _view(brief: Brief) -> BattleView:
    entries = (
        Entry(str(n), play, side.letter, side.player, BEGAN + datetime.timedelta(minutes=9 * n))
        for n, play in enumerate(_plays())
        for side in [brief.sides[n % 2]]
    )
    return BattleView(
        theatre=HIVE_WAR,
        version=1,
        title=brief.name,
        mission=brief.mission or "",
        points_limit=brief.points_limit,
        table=brief.table,
        date=brief.date,
        mode=Mode.LINKED,
        stage=Stage.FINISHED,
        revealed=True,
        in_play=True,
        deployed=True,
        reopen_asked_by="",
        reopen_reason="",
        watch_url="",
        phones_can_reach=False,
        sides=(_side(brief.sides[0]), _side(brief.sides[1])),
        results=(),
        pieces=brief.pieces,
        entries=tuple(entries),
        details=brief,
    )


def _side(side: SideBrief) -> SideView:
    return SideView(
        side.letter,
        side.player,
        side.army_name,
        side.army,
        committed=True,
        waiver="",
        waived=(),
        is_own=False,
        shows_secrets=True,
    )
