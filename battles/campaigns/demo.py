"""A map campaign in mid-season, run through the same services as a real one."""

import datetime
from itertools import cycle

from django.utils import timezone

from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, Fixture
from battles.campaigns.opening.grounds import ground_of
from battles.campaigns.opening.services import battle_for
from battles.campaigns.pairing.services import pair_round
from battles.campaigns.records.services import award_points, write_post
from battles.campaigns.results.services import answer, enter_result, report
from battles.campaigns.results.tables import table_of
from battles.campaigns.running.membership import set_roster
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.services import add_named, create_campaign
from battles.campaigns.writing import Writer, organising, taking_part
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player

ORDER = 40
KEY = "season"
OTHERS = "Ash Brand Cinder Dross Ember Flint Grit Husk Iron Jet Kiln"
ROUNDS = (
    ((9, 4), (3, 7), (8, 6), (5, 5), (2, 10), (11, 7)),
    ((4, 8), (7, 2), (6, 9), (10, 3), (1, 6), (8, 5)),
    ((12, 5), (6, 6), (3, 9), (7, 4), (9, 8), (4, 11)),
)
"""Each table's score."""
POST = (
    "This campaign and its players are invented. You organise it, and play in it too.\n\n"
    "Your opponent has reported this round's game, so confirm it or dispute it. Another table "
    "cannot agree on its result, and waits for your ruling."
)


def load(player: Player) -> None:
    if player.organised_campaigns.filter(example=KEY).exists():
        return
    so_far = datetime.timedelta(PRESETS["map"].days * len(ROUNDS) + 2)
    campaign = create_campaign(
        organiser=player,
        name="Example: The war for the hive",
        description="Twelve example players, three rounds in.",
        starts=timezone.localdate() - so_far,
        plays=True,
        seed=KEY,
        example=KEY,
    )
    with organising(campaign, player) as writer:
        _enlist(writer)
        rounds = list(campaign.rounds.all())
        has_collapsed = False
        for round, scores in zip(rounds, ROUNDS, strict=False):
            for fixture, (a, b) in zip(pair_round(writer, round, seed=KEY), scores, strict=True):
                fallen = [] if has_collapsed else _a_ruin(writer, fixture)
                has_collapsed |= bool(fallen)
                # A city takes longer to lay out than all else here, so only one battle has one.
                battle_for(writer, fixture, set_up=False, mapped=bool(fallen))
                winner = "draw" if a == b else "A" if a > b else "B"
                enter_result(writer, fixture, winner, (a, b), fallen)
        painter = campaign.members.all()[3].pk
        reason = "A fully painted army."
        award_points(writer, points=1, reason=reason, round_number=len(ROUNDS), member=painter)
        _leave_waiting(writer, pair_round(writer, rounds[len(ROUNDS)], seed=KEY))
        write_post(writer, title="The fourth round is paired", text=POST)


def _enlist(writer: Writer) -> None:
    if writer.member:
        set_roster(writer.member, writer.player.rosters.exclude(example="").order_by("pk").first())
    factions = cycle(reversed(writer.campaign.factions.all()))
    added = [add_named(writer, f"Example {name}", next(factions)) for name in OTHERS.split()]
    Player.objects.filter(memberships__in=added).update(is_example=True)


def _a_ruin(writer: Writer, fixture: Fixture) -> list[str]:
    if fixture.district is None or not theatres()[fixture.theatre].campaigning.has_collapses:
        return []
    return list(ground_of(fixture.district, war_of(writer.campaign)).can_fall)[:1]


def _leave_waiting(writer: Writer, fixtures: list[Fixture]) -> None:
    """A report for the player to confirm, and a dispute for them to settle."""
    sides = {
        fixture: [each.member.player for each in fixture.entrants.select_related("member__player")]
        for fixture in fixtures
    }
    own = next(fixture for fixture in fixtures if writer.player in sides[fixture])
    other = next(fixture for fixture in fixtures if fixture != own)
    is_a = sides[own][0] == writer.player
    _report(writer.campaign, sides[own][is_a], own, *(("A", (9, 6)) if is_a else ("B", (6, 9))))
    _report(writer.campaign, sides[other][0], other, "A", (7, 6))
    with taking_part(writer.campaign, sides[other][1]) as theirs:
        if said := table_of(other).open_report:
            objection = "We missed a point of mine in the last turn. I make it a draw."
            answer(theirs, other, result_id=said.public_id, objection=objection)


def _report(
    campaign: Campaign, player: Player, fixture: Fixture, winner: str, scores: tuple[int, int]
) -> None:
    with taking_part(campaign, player) as writer:
        battle_for(writer, fixture, set_up=False)
        report(writer, fixture, seen=table_of(fixture).stamp, winner=winner, scores=scores)
