"""The one door for writes to a campaign: lock it, make sure of the player, then write and note."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from battles.campaigns.access import visitor_of
from battles.campaigns.models import Campaign, Deed, Fixture, Member
from battles.campaigns.running.selectors import begun_rounds
from battles.models import Battle
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.writes import Refused, Stale


@dataclass(frozen=True)
class Writer:
    """Whoever holds a campaign's lock, for the length of one transaction."""

    campaign: Campaign
    player: Player
    member: Member | None
    is_organiser: bool

    def note(self, text: str, round_number: int | None = None) -> None:
        """For the chronicle: words that follow the player's name."""
        number = current_round_number(self.campaign) if round_number is None else round_number
        self.campaign.deeds.create(
            kind=Deed.Kind.NOTE, by=self.player, text=text, round_number=number
        )

    def fixture(self, public_id: str, seen: int | None = None) -> Fixture:
        found = self.campaign.fixtures.select_related("round").filter(public_id=public_id).first()
        if found is None:
            raise Stale("That table is no longer in the round.")
        if seen is not None and seen != found.version:
            raise Stale("That table has just been changed. Look at it again.")
        lock_battles([found])
        return found


@contextmanager
def taking_part(
    campaign: Campaign, player: Player, *, even_ended: bool = False
) -> Iterator[Writer]:
    """For a member or an organiser. Lock the campaign before any of its battles."""
    with transaction.atomic():
        locked = locking(Campaign.objects.filter(pk=campaign.pk)).first()
        if locked is None or not (visitor := visitor_of(locked, player)).is_insider:
            raise Stale("You are no longer in this campaign.")
        if locked.ended and not even_ended:
            raise Refused("This campaign has ended. An organiser can reopen it.")
        yield Writer(locked, player, visitor.member, visitor.is_organiser)


@contextmanager
def organising(campaign: Campaign, player: Player, *, even_ended: bool = False) -> Iterator[Writer]:
    with taking_part(campaign, player, even_ended=even_ended) as writer:
        if not writer.is_organiser:
            raise Refused("Only an organiser can do that.")
        yield writer


def lock_battles(fixtures: Iterable[Fixture]) -> None:
    """Before reading their results: a battle's own pages write under its lock alone."""
    if keys := [each.battle_id for each in fixtures if each.battle_id]:
        list(locking(Battle.objects.filter(pk__in=keys)).values_list("pk"))


def current_round_number(campaign: Campaign) -> int:
    """The latest round that has begun; 1 before any has."""
    return begun_rounds().filter(campaign=campaign).aggregate(last=Max("number"))["last"] or 1
