"""A campaign's tables with their results, named for reading, in a fixed number of queries."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from battles.campaigns.ledger import COUNTED
from battles.campaigns.models import Campaign, Entrant, Faction, Fixture
from battles.models import Result
from battles.play.game import enemy
from battles.theatres.base import theatres


class Name(NamedTuple):
    member: int
    name: str
    faction: Faction | None
    stand_in: str | None


class Report(NamedTuple):
    pk: int
    winner: str
    score_a: int | None
    score_b: int | None
    status: str
    reported_by: str
    referee: str | None
    notes: str
    objection: str
    at: datetime.datetime


@dataclass(frozen=True)
class Game:
    fixture: int
    public_id: str
    round: int
    made: datetime.datetime
    is_bye: bool
    state: str
    forfeited_by: str
    theatre: str
    mission: str
    """Its name."""
    district: str | None
    battle: int | None
    watch_token: str | None
    sides: dict[str, list[Name]]
    reports: list[Report]

    @property
    def is_forfeit(self) -> bool:
        return self.state == Fixture.State.FORFEITED and not self.is_bye

    @property
    def result(self) -> Report | None:
        """The one that stands."""
        if self.is_bye or self.is_forfeit:
            return None
        confirmed = (each for each in self.reports[::-1] if each.status == Result.Status.CONFIRMED)
        return next(confirmed, None)

    @property
    def counts(self) -> bool:
        """Whether it was fought, to a result that counts."""
        return self.result is not None and self.result.winner in COUNTED

    @property
    def report_url(self) -> str:
        return reverse("battles:story", args=[self.watch_token]) if self.watch_token else ""

    def names(self, letter: str) -> str:
        return " and ".join(each.name for each in self.sides[letter])

    def outcome_for(self, letter: str) -> str:
        if self.is_bye:
            return "Bye"
        if self.is_forfeit:
            return "Forfeited" if letter in self.forfeited_by else "Won by forfeit"
        if self.result:
            return outcome(self.result.winner, letter)
        if self.reports and self.reports[-1].status != Result.Status.LAPSED:
            return Result.Status(self.reports[-1].status).label
        return Fixture.State(self.state).label


def outcome(winner: str, letter: str) -> str:
    words = {letter: "Won", enemy(letter): "Lost", "draw": "Drew"}
    return words.get(winner, winner.capitalize())


def on_record(campaign: Campaign) -> QuerySet[Fixture]:
    """A cancelled table has a battle only if that was voided, and then its history stays."""
    called_off = Q(state=Fixture.State.CANCELLED, battle=None)
    return campaign.fixtures.exclude(called_off | Q(state=Fixture.State.OFFERED))


def games_of(campaign: Campaign, member: int | None = None) -> list[Game]:
    """In the order in which they count."""
    fixtures = on_record(campaign)
    if member is not None:
        fixtures = fixtures.filter(entrants__member=member)
    rows = list(
        fixtures.order_by("round__number", "created_at", "pk").values_list(
            "pk", "public_id", "round__number", "created_at", "kind", "state", "forfeited_by",
            "theatre", "mission", "battle__mission", "district__name", "battle",
            "battle__watch_token",
        )
    )  # fmt: skip

    factions = {faction.pk: faction for faction in campaign.factions.all()}
    sides = defaultdict[int, dict[str, list[Name]]](lambda: {"A": [], "B": []})
    entrants = Entrant.objects.filter(fixture__in=fixtures.values("pk")).values_list(
        "fixture", "letter", "member", "member__player__name", "faction", "stand_in__name"
    )
    for key, letter, who, name, faction, stand_in in entrants:
        sides[key][letter].append(Name(who, name, factions.get(faction), stand_in))

    reports = defaultdict[int, list[Report]](list)
    results = Result.objects.filter(battle__in=fixtures.values("battle")).values_list(
        "battle", "pk", "winner", "score_a", "score_b", "status", "reported_by", "referee__name",
        "notes", "objection", "created_at",
    )  # fmt: skip
    for result in results:
        report = Report(*result[1:])
        if report.objection or report.status != Result.Status.LAPSED:
            reports[result[0]].append(report)

    missions = {slug: theatre.missions() for slug, theatre in theatres().items()}
    return [
        Game(
            key, public_id, number, made, kind == Fixture.Kind.BYE, state, forfeited_by, theatre,
            missions.get(theatre, {}).get(played or planned, ""), district, battle, watch_token,
            sides[key], reports[battle],
        )
        for (
            key, public_id, number, made, kind, state, forfeited_by, theatre, planned, played,
            district, battle, watch_token,
        ) in rows
    ]  # fmt: skip
