"""A battle's report, put together once for both its page and its PDF."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from django.template.loader import render_to_string

from battles.models import Result
from battles.play.game import LETTERS
from battles.play_log import LogLine, log_page
from battles.reports.album import Album
from battles.reports.charts import bar_chart, line_chart
from battles.reports.story import Force, Scene, Series, Size, Story
from battles.score import Score, ScoreLine
from battles.visibility import BattleView, ResultView, SideView
from hivewar_site.pdf.sheet import Paper, Sheet

PAGE_MAP: Size = (420, 290)
PRINTED_MAP: Size = (263, 186)
LOG_START, LOG_END = 40, 160
"""How many lines are kept from each end of a long log."""
LOG_BAND = 48
"""On paper the log runs in two columns, in bands of at most so many lines that stay whole."""


@dataclass(frozen=True)
class Chart:
    title: str
    svg: str


@dataclass(frozen=True)
class ScoredTurn:
    title: str
    lines: tuple[ScoreLine, ...]
    totals: tuple[int, ...]
    """Each side's, once this turn is counted."""


@dataclass(frozen=True)
class Report:
    view: BattleView
    story: Story
    album: Album
    result: ResultView | None
    score: Score
    totals: tuple[int, int] | None
    turns: tuple[ScoredTurn, ...]
    charts: tuple[Chart, ...]
    log_start: list[LogLine]
    left_out: int
    log_end: list[LogLine]

    @property
    def title(self) -> str:
        return "Battle report" if self.view.is_closed else "Battle report so far"

    @property
    def headline(self) -> str:
        if self.result:
            return self.result.headline
        winner = self.score.winner
        if winner in LETTERS:
            return f"{self.view.side(winner).name} wins"
        if not winner:
            return f"Turn {self.story.turns[-1]}" if self.story.turns else "Not yet begun"
        return "A draw" if winner == "draw" else "Abandoned"

    @property
    def is_typed(self) -> bool:
        return self.result is not None and not self.result.is_tracked

    @property
    def verdict(self) -> str:
        return "" if self.is_typed else self.score.missing or self.score.verdict

    @property
    def standing(self) -> str:
        if self.result is None:
            return "No result has been reported yet."
        if self.result.reported_by is None:
            return f"Given by {self.result.referee}, as organiser."
        how = f"{'Typed in' if self.is_typed else 'Reported'} by {self.result.reported_by.name}"
        if self.result.status == Result.Status.CONFIRMED and self.result.confirms_at:
            return f"{how}, and not disputed."
        states: dict[str, str] = {
            Result.Status.CONFIRMED: "." if self.view.mode == "solo" else ", and confirmed.",
            Result.Status.DISPUTED: ", and disputed.",
        }
        return how + states.get(self.result.status, ", and not yet confirmed.")

    @property
    def sides(self) -> list[tuple[SideView, Force, int | None]]:
        totals = self.totals or (None, None)
        return list(zip(self.view.sides, self.story.forces, totals, strict=True))


def report_of(view: BattleView, album: Album, box: Size = PAGE_MAP) -> Report:
    """`view` is a spectator's, so that it holds no secret until the result is confirmed."""
    result = view.result if view.result and view.result.status != Result.Status.LAPSED else None
    score = (result.tracked if result else None) or view.theatre.score(view)
    story = view.theatre.story(view, box)
    turns = tuple(_scored_turns(score, story.turns))
    totals = score.totals if score.lines else None
    if result and not result.is_tracked:
        totals = result.scores
    size = len(view.entries)
    last = log_page(view, most=LOG_END)
    first = log_page(view, skip=max(LOG_END, size - LOG_START)) if size > LOG_END else []
    return Report(
        view=view,
        story=story,
        album=album,
        result=result,
        score=score,
        totals=totals,
        turns=turns if score.lines else (),
        charts=tuple(_charts(story, turns, totals)),
        log_start=first[::-1],
        left_out=size - len(first) - len(last),
        log_end=last[::-1],
    )


def report_sheet(view: BattleView, album: Album, paper: Paper = "a4") -> Sheet:
    report = report_of(view, album, PRINTED_MAP)
    key = [Scene("Key", report.story.key)] if report.story.key else []
    context = {
        "report": report,
        "view": view,
        "scenes": _pairs([*report.story.scenes, *key]),
        "photos": _pairs(album.photos),
        "has_armies": any(side.army or force.picks for side, force, _ in report.sides),
        "log_start": _bands(report.log_start),
        "log_end": _bands(report.log_end),
    }
    body = render_to_string("battles/reports/sheet.html", context)
    return Sheet(f"{view.title} · {report.title}", body, ("battles/report-sheet.css",), paper)


def _pairs(items: Sequence[object]) -> list[Sequence[object]]:
    return [items[start : start + 2] for start in range(0, len(items), 2)]


def _bands(lines: Sequence[LogLine]) -> list[list[Sequence[LogLine]]]:
    bands = (lines[start : start + LOG_BAND] for start in range(0, len(lines), LOG_BAND))
    return [[band[:half], band[half:]] for band in bands for half in [(len(band) + 1) // 2]]


def _scored_turns(score: Score, played: tuple[int, ...]) -> Iterator[ScoredTurn]:
    scored = {line.turn for line in score.lines}
    turns: list[int | None] = [*sorted({*played, *(t for t in scored if t is not None)})]
    if None in scored:
        turns.append(None)
    groups = [tuple(line for line in score.lines if line.turn == turn) for turn in turns]
    running = [
        list(accumulate(sum(line.vp for line in group if line.side == side) for group in groups))
        for side in LETTERS
    ]
    for turn, group, *totals in zip(turns, groups, *running, strict=True):
        title = "End" if turn is None else f"Turn {turn}" if turn else "Before"
        yield ScoredTurn(title, group, tuple(totals))


def _charts(
    story: Story, turns: tuple[ScoredTurn, ...], totals: tuple[int, int] | None
) -> Iterator[Chart]:
    if any(turn.lines for turn in turns if turn.title != "End"):
        values: dict[str, tuple[int, ...]] = {
            side: (0, *(t.totals[n] for t in turns)) for n, side in enumerate(LETTERS)
        }
        points = Series("Victory Points by turn", ("Start", *(t.title for t in turns)), values)
        yield Chart(points.title, line_chart(points))
    elif totals and any(totals):
        yield Chart("Victory Points", bar_chart("Victory Points", totals))
    for series in story.series:
        yield Chart(series.title, line_chart(series))
