"""Reads that several of these pages share."""

from collections import Counter

from django.db.models import Q

from battles.campaigns.models import Campaign, Faction, Fixture


def faction_sizes(campaign: Campaign) -> list[tuple[Faction, int]]:
    """Counting only those who have not dropped out."""
    sizes = Counter(campaign.members.filter(dropped=False).values_list("faction", flat=True))
    return [(faction, sizes[faction.pk]) for faction in campaign.factions.all()]


def smallest_faction(campaign: Campaign) -> Faction | None:
    sizes = faction_sizes(campaign)
    return min(sizes, key=lambda each: each[1])[0] if sizes else None


def has_been_played(campaign: Campaign) -> bool:
    begun = Q(battle__isnull=False) | Q(state=Fixture.State.FORFEITED)
    return campaign.fixtures.filter(begun).exists()
