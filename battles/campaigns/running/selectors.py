"""Reads that several of these pages share."""

from collections import Counter

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from battles.campaigns.models import Campaign, Faction, Fixture, Round
from battles.campaigns.running.presets import PRESETS


def faction_sizes(campaign: Campaign) -> list[tuple[Faction, int]]:
    """Counting only those who have not dropped out."""
    sizes = Counter(campaign.members.filter(dropped=False).values_list("faction", flat=True))
    return [(faction, sizes[faction.pk]) for faction in campaign.factions.all()]


def smallest_faction(campaign: Campaign) -> Faction | None:
    sizes = faction_sizes(campaign)
    return min(sizes, key=lambda each: each[1])[0] if sizes else None


def is_by_challenge(campaign: Campaign) -> bool:
    preset = PRESETS.get(campaign.preset)
    return preset is not None and preset.by_challenge and campaign.challenge_cap > 0


def begun_rounds() -> QuerySet[Round]:
    """A round begins with its first table. Nobody pairs a ladder, so there its date will do."""
    tables = Fixture.objects.filter(round=OuterRef("pk")).exclude(state=Fixture.State.CANCELLED)
    is_due = Q(
        campaign__preset__in=[key for key, each in PRESETS.items() if each.by_challenge],
        campaign__challenge_cap__gt=0,
        starts__lte=timezone.localdate(),
    )
    return Round.objects.filter(is_due | Exists(tables))


def has_been_played(campaign: Campaign) -> bool:
    begun = Q(battle__isnull=False) | Q(state=Fixture.State.FORFEITED)
    return campaign.fixtures.filter(begun).exists()
