"""A campaign in mid-season, for tests of what is printed."""

from battles.campaigns.hive.services import raise_hive
from battles.campaigns.pairing.services import pair_round
from battles.campaigns.results.services import enter_result
from battles.campaigns.writing import organising
from tests.campaigns.club import campaign_of


def season_of(organiser, *, players=(), names=12, played=2, hive="medium", **fields):
    """The round after the last that was played is paired."""
    campaign = campaign_of(organiser, players=players, names=names, rounds=played + 2, **fields)
    if hive:
        raise_hive(campaign, "prints", hive)
    with organising(campaign, organiser) as writer:
        for round in campaign.rounds.all()[: played + 1]:
            fixtures = pair_round(writer, round, seed="prints")
            for count, fixture in enumerate(fixtures if round.number <= played else ()):
                if fixture.kind != "bye":
                    winner = ("A", "B", "A", "draw")[(count + round.number) % 4]
                    enter_result(writer, fixture, winner)
    campaign.refresh_from_db()
    return campaign
