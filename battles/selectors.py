"""A player's battles, for lists. Rows hold public facts only."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Case, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery, When

from battles.models import Battle, Result, Seat, Side
from battles.stages import BY_RESULT, Stage, stage_of, standing_result
from battles.theatres.base import settings_across_theatres, theatres
from battles.visibility import title_of
from hivewar_site.accounts.models import Player


@dataclass(frozen=True)
class BattleRow:
    url: str
    title: str
    facts: tuple[str, ...]
    date: datetime.date | None
    sides: tuple[tuple[str, str, str], ...]
    """Letter, player and army."""
    stage: Stage
    outcome: str
    waits_on_me: str


def battles_of(
    player: Player,
    *,
    text: str = "",
    theatre: str = "",
    stage: str = "",
    mission: str = "",
    outcome: str = "",
) -> QuerySet[Battle]:
    last = Result.objects.filter(battle=OuterRef("pk")).order_by(
        Case(When(status=Result.Status.CONFIRMED, then=0), default=1), "-pk"
    )
    mine = Seat.objects.filter(Q(player=player) | Q(keeper=player)).order_by(
        F("keeper").asc(nulls_first=True)
    )
    battles = Battle.objects.filter(
        Q(pk__in=mine.values("battle"))
        | Q(pk__in=Battle.objects.filter(unseated=player).values("pk"))
    ).alias(
        status=Subquery(last.values("status")[:1]),
        winner=Subquery(last.values("winner")[:1]),
        my_letter=Subquery(mine.filter(battle=OuterRef("pk")).values("side__letter")[:1]),
    )
    wanted = _matching(text) & _at_stage(stage) & _with_outcome(outcome)
    if theatre:
        wanted &= Q(theatre=theatre)
    if mission:
        wanted &= Q(mission=mission)
    seats = Prefetch("sides__seats", Seat.objects.select_related("player"))
    return battles.filter(wanted).prefetch_related(seats, "results").order_by("-created_at", "-pk")


def rows_of(battles: Sequence[Battle], player: Player) -> list[BattleRow]:
    settings = settings_across_theatres(battles)
    return [_row(battle, player, settings.get(battle.pk, "")) for battle in battles]


def _matching(text: str) -> Q:
    if not text:
        return Q()
    seats = Seat.objects.filter(Q(player__name__icontains=text) | Q(army_name__icontains=text))
    has_seat = Q(Exists(seats.filter(battle=OuterRef("pk"))))
    missions = [
        slug
        for theatre in theatres().values()
        for slug, name in theatre.missions().items()
        if text.casefold() in name.casefold()
    ]
    return Q(name__icontains=text) | Q(mission__in=missions) | has_seat


def _at_stage(stage: str) -> Q:
    for status, reached in BY_RESULT.items():
        if stage == reached:
            return Q(status=status)
    unreported = Q(status__isnull=True) | Q(status=Result.Status.LAPSED)
    if stage == Stage.IN_PLAY:
        return unreported & Q(in_play=True)
    return unreported & Q(in_play=False, revealed=stage == Stage.READY) if stage else Q()


def _with_outcome(outcome: str) -> Q:
    def wins(mine: str, winner: str) -> Q:
        return Q(my_letter=mine, winner=winner)

    outcomes = {
        "won": wins("A", "A") | wins("B", "B"),
        "lost": wins("A", "B") | wins("B", "A"),
        "drawn": Q(winner="draw"),
    }
    return Q(status=Result.Status.CONFIRMED) & outcomes[outcome] if outcome else Q()


def _row(battle: Battle, player: Player, setting: str) -> BattleRow:
    sides = list(battle.sides.all())
    held = [(t.keeper_id or 0, s) for s in sides for t in s.seats.all() if t.is_held_by(player)]
    # Their own seat before one that they keep.
    mine = min(held, key=lambda each: each[0])[1] if held else None
    results = list(battle.results.all())
    result = standing_result(results)
    stage = stage_of(battle, result)
    outcome = "" if mine else "Seat reissued"
    if mine and result and stage is Stage.FINISHED:
        words = {"draw": "Drawn", "abandoned": "Abandoned", "void": "Void", mine.letter: "Won"}
        outcome = words.get(result.winner, "Lost")
    waits = _waits_on(mine, battle, results[-1] if results else None) if mine else ""
    theatre = theatres()[battle.theatre]
    mission = theatre.missions().get(battle.mission, "") if battle.name else ""
    points = f"{battle.points_limit:,} points" if battle.points_limit else ""
    return BattleRow(
        url=battle.get_absolute_url(),
        title=title_of(battle),
        facts=tuple(filter(None, (theatre.name, mission, setting, points))),
        date=battle.date,
        sides=tuple((s.letter, str(t), t.army_name) for s in sides for t in s.seats.all()),
        stage=stage,
        outcome=outcome,
        waits_on_me=waits,
    )


def _waits_on(side: Side, battle: Battle, report: Result | None) -> str:
    if report:
        is_reporter = report.reported_by == side.letter
        if report.status == Result.Status.REPORTED and not is_reporter:
            return "Confirm the result"
        is_disputed = report.status == Result.Status.DISPUTED
        return "Your report is disputed" if is_disputed and is_reporter else ""
    if battle.reopen_asked_by not in ("", side.letter):
        return "Answer the request to reopen"
    if not side.committed and any(each.committed for each in battle.sides.all()):
        return "Your opponent has committed"
    return ""
