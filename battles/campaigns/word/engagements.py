"""A player's fixtures as plain rows, for their home page and their calendar."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.urls import reverse

from battles.campaigns.models import Entrant, Fixture
from battles.models import Result
from battles.play.game import enemy
from battles.theatres.base import theatres


@dataclass(frozen=True)
class Engagement:
    fixture: Fixture
    letter: str
    opponents: str
    stand_in: str
    status: str | None
    """Of the latest report, as are the next two."""
    reported_by: str | None
    confirms_at: datetime.datetime | None

    @property
    def url(self) -> str:
        fixture = self.fixture
        return reverse("campaigns:table", args=[fixture.campaign.public_id, fixture.public_id])

    @property
    def facts(self) -> list[str]:
        fixture = self.fixture
        theatre = theatres().get(fixture.theatre)
        facts = (
            str(fixture.round),
            str(fixture) if fixture.table else "",
            fixture.district.name if fixture.district else "",
            theatre.missions().get(fixture.mission, theatre.name) if theatre else "",
        )
        return [fact for fact in facts if fact]


def last_report(column: str, battle: str = "fixture__battle") -> Subquery:
    """A report that the log has overtaken counts as none."""
    reports = Result.objects.filter(battle=OuterRef(battle)).exclude(status=Result.Status.LAPSED)
    return Subquery(reports.order_by("-pk").values(column)[:1])


def last_status(battle: str = "fixture__battle") -> Coalesce:
    """Empty where there is no report."""
    return Coalesce(last_report("status", battle), Value(""))


def engagements(entries: QuerySet[Entrant]) -> list[Engagement]:
    """In two queries. A bye is no engagement."""
    entries = entries.exclude(fixture__kind=Fixture.Kind.BYE)
    rows = list(
        entries.select_related("fixture__campaign", "fixture__round", "fixture__district")
        .select_related("stand_in")
        .defer("fixture__campaign__hive", "fixture__district__shape")
        .annotate(
            status=last_report("status"),
            reported_by=last_report("reported_by"),
            confirms_at=last_report("confirms_at"),
        )
        .order_by("fixture__campaign", "fixture__round__number", "fixture")
    )
    names = defaultdict[tuple[int, str], list[str]](list)
    everyone = Entrant.objects.filter(fixture__in=entries.values("fixture"))
    for key, letter, name in everyone.values_list("fixture", "letter", "member__player__name"):
        names[key, letter].append(name)
    return [
        Engagement(
            row.fixture,
            row.letter,
            " and ".join(names[row.fixture_id, enemy(row.letter)]),
            row.stand_in.name if row.stand_in else "",
            row.status,
            row.reported_by,
            row.confirms_at,
        )
        for row in rows
    ]
