"""What every write to a round shares: finding it, numbering its tables, telling its players."""

from collections.abc import Iterable, Iterator
from itertools import count

from django.db.models import F, QuerySet
from django.urls import reverse

from battles.campaigns.models import Campaign, Fixture, Member, Round
from battles.campaigns.word.mail import tell
from battles.campaigns.writing import Writer
from hivewar_site.writes import Stale


def live(round: Round) -> QuerySet[Fixture]:
    return round.fixtures.exclude(state__in=(Fixture.State.OFFERED, Fixture.State.CANCELLED))


def free_numbers(round: Round) -> Iterator[int]:
    """A cancelled table's number is used again, as the table itself is."""
    used = set(live(round).values_list("table", flat=True))
    return (number for number in count(1) if number not in used)


def round_of(writer: Writer, number: int, seen: int | None = None) -> Round:
    found = writer.campaign.rounds.filter(number=number).first()
    if found is None:
        raise Stale("That round is no longer in the campaign.")
    if seen is not None and seen != found.version:
        raise Stale("The round has just been changed. Look at it again.")
    return found


def touch(round: Round) -> None:
    Round.objects.filter(pk=round.pk).update(version=F("version") + 1)
    round.refresh_from_db(fields=["version"])


def tell_of(
    campaign: Campaign, round: Round, members: Iterable[Member], subject: str, text: str
) -> None:
    tell(
        members, subject, text, reverse("campaigns:round", args=[campaign.public_id, round.number])
    )
