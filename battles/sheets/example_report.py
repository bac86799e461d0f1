"""The report of an invented battle, made with no database."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from battles.log import Entry
from battles.models import Mode, Result
from battles.play.game import Play
from battles.reports.album import Album, NotesView
from battles.reports.report import report_sheet
from battles.stages import Stage
from battles.theatres.base import Theatre
from battles.visibility import BattleView, ResultView, SideView
from hivewar_site.pdf.sheet import Sheet

BEGAN = datetime.datetime(2026, 3, 14, 18, tzinfo=datetime.UTC)


def invented_report(
    theatre: Theatre,
    brief: Any,
    plays: Iterable[Play],
    *,
    title: str,
    table: tuple[int, int],
    notes: Sequence[NotesView] = (),
) -> Sheet:
    """`brief` is the theatre's own. The sides take turns to enter `plays`."""
    view = _view(theatre, brief, plays, title, table)
    score = theatre.score(view)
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
    return report_sheet(replace(view, results=(result,)), Album(tuple(notes)))


def _view(
    theatre: Theatre, brief: Any, plays: Iterable[Play], title: str, table: tuple[int, int]
) -> BattleView:
    entries = (
        Entry(str(n), play, side.letter, side.player, BEGAN + datetime.timedelta(minutes=9 * n))
        for n, play in enumerate(plays)
        for side in [brief.sides[n % 2]]
    )
    return BattleView(
        theatre=theatre,
        version=1,
        title=title,
        mission=brief.mission or "",
        points_limit=brief.points_limit,
        table=table,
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


def _side(side: Any) -> SideView:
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
