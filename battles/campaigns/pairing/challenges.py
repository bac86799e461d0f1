"""Games that players arrange themselves. The campaign's lock keeps the cap for both."""

from collections import Counter

from battles.campaigns.models import Entrant, Fixture, Member, Round
from battles.campaigns.pairing.changes import members_at, record
from battles.campaigns.pairing.planning import Planner
from battles.campaigns.pairing.rounds import free_numbers, tell_of
from battles.campaigns.writing import Writer, current_round_number
from hivewar_site.writes import Refused, Stale


def challenge(writer: Writer, round: Round, opponent: Member) -> Fixture:
    member = writer.member
    if member is None:
        raise Refused("Only a player in the campaign can make a challenge.")
    if round.number != current_round_number(writer.campaign):
        raise Refused("A challenge can be made only in the current round.")
    if opponent == member:
        raise Refused("Choose another player.")
    offers = round.fixtures.filter(state=Fixture.State.OFFERED, entrants__member=member)
    if offers.filter(entrants__member=opponent).exists():
        raise Refused(f"A challenge between you and {opponent} is already waiting for an answer.")
    _require_room(writer, round, member, opponent)
    fixture = round.fixtures.create(
        campaign=writer.campaign, kind=Fixture.Kind.CHALLENGE, state=Fixture.State.OFFERED
    )
    for letter, each in (("A", member), ("B", opponent)):
        fixture.entrants.create(letter=letter, member=each, faction_id=each.faction_id)
    text = f"{member} challenges you to a battle in {round}. Accept or decline it here:"
    tell_of(writer.campaign, round, [opponent], f"{member} challenges you", text)
    return fixture


def accept(writer: Writer, fixture: Fixture) -> None:
    """Its terms are proposed now, from the hive as it stands."""
    a, b = _offer(writer, fixture, "B")
    _require_room(writer, fixture.round, a, b, besides=fixture)
    (proposal,) = Planner(writer.campaign, fixture.round, f"{fixture.pk}").proposals([(a, b)])
    fixture.district_id, fixture.attacker, fixture.theatre, fixture.mission = proposal
    fixture.state, fixture.table = Fixture.State.SET, next(free_numbers(fixture.round))
    for member in (a, b):
        fixture.entrants.filter(member=member).update(faction=member.faction_id)
    on_behalf = "" if writer.member == b else f" for {b}"
    record(writer, f"accepted {a}'s challenge{on_behalf}.", fixture)


def decline(writer: Writer, fixture: Fixture) -> None:
    a, b = _offer(writer, fixture, "B")
    fixture.delete()
    text = f"Your challenge to {b} was declined."
    tell_of(writer.campaign, fixture.round, [a], "Challenge declined", text)


def withdraw(writer: Writer, fixture: Fixture) -> None:
    a, b = _offer(writer, fixture, "A")
    fixture.delete()
    text = f"{a}'s challenge to you was withdrawn."
    tell_of(writer.campaign, fixture.round, [b], "Challenge withdrawn", text)


def challenges_in(round: Round, besides: Fixture | None = None) -> Counter[int]:
    """By member, those made and received, whether waiting or accepted."""
    fixtures = round.fixtures.filter(kind=Fixture.Kind.CHALLENGE)
    counted = fixtures.exclude(state=Fixture.State.CANCELLED)
    if besides:
        counted = counted.exclude(pk=besides.pk)
    return Counter(Entrant.objects.filter(fixture__in=counted).values_list("member", flat=True))


def _offer(writer: Writer, fixture: Fixture, letter: str) -> tuple[Member, Member]:
    """An organiser may answer too, since a player who is only a name cannot."""
    if fixture.state != Fixture.State.OFFERED:
        raise Stale("That challenge has been answered already.")
    a, b = members_at(fixture)
    whose = a if letter == "A" else b
    if writer.member != whose and not writer.is_organiser:
        raise Refused(f"Only {whose} or an organiser can do that.")
    return a, b


def _require_room(
    writer: Writer, round: Round, *pair: Member, besides: Fixture | None = None
) -> None:
    cap, counts = writer.campaign.challenge_cap, challenges_in(round, besides)
    if not cap:
        raise Refused("This campaign has no challenges.")
    for member in pair:
        if member.dropped:
            raise Refused(f"{member} has dropped out.")
        if counts[member.pk] >= cap:
            who = "You have" if member == writer.member else f"{member} has"
            raise Refused(f"{who} no challenge left in {round}: the cap is {cap}.")
