"""A campaign's rows, made directly, for tests that are about something else."""

from battles.campaigns.models import Campaign, Entrant, Faction, Fixture, Member, Round
from hivewar_site.accounts.models import Player


def campaign_of(organiser, *, players=(), names=0, rounds=3, **fields):
    """`players` and then `names` name-only players join, taking the two factions in turn."""
    fields = {
        "name": "Test War",
        "preset": "map",
        "theatres": ["hive-war", "zone-mortalis"],
    } | fields
    campaign = Campaign.objects.create(**fields)
    campaign.organisers.add(organiser)
    factions = [
        Faction.objects.create(campaign=campaign, name=name, position=position)
        for position, name in enumerate(("Loyalist", "Traitor"))
    ]
    named = [Player.objects.create(name=f"Example {number + 1}") for number in range(names)]
    for index, player in enumerate((*players, *named)):
        claim = f"claim-{campaign.pk}-{index}" if player in named else ""
        Member.objects.create(
            campaign=campaign, player=player, faction=factions[index % 2], claim_token=claim
        )
    for number in range(1, rounds + 1):
        Round.objects.create(campaign=campaign, number=number, points_limit=1500)
    return campaign


def table(campaign, a, b=(), *, round=1, **fields):
    """`a` and `b` are members, or lists of them. With no `b` it is a bye."""
    sides = {"A": a if isinstance(a, list) else [a], "B": b if isinstance(b, list | tuple) else [b]}
    fields = {"theatre": "hive-war", "kind": "paired" if sides["B"] else "bye"} | fields
    fixture = Fixture.objects.create(
        campaign=campaign,
        round=campaign.rounds.get(number=round),
        table=campaign.fixtures.filter(round__number=round).count() + 1,
        **fields,
    )
    for letter, members in sides.items():
        for member in members:
            Entrant.objects.create(
                fixture=fixture, letter=letter, member=member, faction=member.faction
            )
    return fixture
