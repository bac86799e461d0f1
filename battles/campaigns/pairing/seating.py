"""An organiser's changes to who sits where: swaps, doubles and stand-ins."""

from battles.campaigns.models import Entrant, Fixture, Member
from battles.campaigns.pairing.changes import loosen, name_of, record, require_live, require_table
from battles.campaigns.pairing.planning import Planner
from battles.campaigns.pairing.rounds import tell_of
from battles.campaigns.writing import Writer
from hivewar_site.accounts.models import Player
from hivewar_site.writes import Refused, Stale


def swap(writer: Writer, here: Fixture, one: int, there: Fixture | None, other: int) -> None:
    """Two members change places. With no `there`, the second had none and takes the first's."""
    if one == other:
        raise Refused("Choose two different players.")
    if there and there.round_id != here.round_id:
        raise Refused("Players can be swapped only within a round.")
    fixtures = [here, there] if there and there != here else [here]
    for fixture in fixtures:
        require_live(fixture)
        if fixture.kind == Fixture.Kind.CHALLENGE:
            raise Refused("A challenge is between its own players. Cancel it, or add a table.")
    first = _entrant(here, one)
    if there:
        second = _entrant(there, other)
        if (first.fixture_id, first.letter) == (second.fixture_id, second.letter):
            raise Refused("Those two are on the same side already.")
    else:
        member = writer.campaign.members.filter(pk=other, dropped=False).first()
        if member is None:
            raise Stale("That player is no longer in the campaign.")
        second = Entrant(member=member, faction_id=member.faction_id)
        here.round.absent.remove(member)
    if there != here:
        _require_new_to(here, second, leaving=first)
        if there:
            _require_new_to(there, first, leaving=second)
    for fixture in fixtures:
        loosen(writer, fixture)
    if there:
        first.fixture, second.fixture = there, here
        first.letter, second.letter = second.letter, first.letter
        first.save()
    else:
        second.fixture, second.letter = here, first.letter
        first.delete()
        text = f"{second.member} has taken your place in {here.round}."
        tell_of(writer.campaign, here.round, [first.member], "No table", text)
    second.save()
    # Nobody stands in for a bye.
    Entrant.objects.filter(fixture__in=fixtures, fixture__kind=Fixture.Kind.BYE).update(
        stand_in=None
    )
    record(writer, f"swapped {first.member} and {second.member} in {here.round}.", *fixtures)


def merge(writer: Writer, kept: Fixture, joining: Fixture) -> None:
    """Into doubles, on the terms of `kept`. Players of one faction become partners."""
    if kept == joining or kept.round_id != joining.round_id:
        raise Refused("Choose another table of the same round.")
    for fixture in (kept, joining):
        require_table(fixture)
        if fixture.kind == Fixture.Kind.CHALLENGE or fixture.entrants.count() != 2:
            raise Refused("Only paired tables of one against one can be merged.")
    (a, b), (c, d) = kept.entrants.all(), joining.entrants.all()
    if _allies(a, d) + _allies(b, c) > _allies(a, c) + _allies(b, d):
        c, d = d, c
    for fixture in (kept, joining):
        loosen(writer, fixture)
    for letter, entrant in (("A", c), ("B", d)):
        _require_new_to(kept, entrant)
        entrant.fixture, entrant.letter = kept, letter
        entrant.save()
    joining.delete()
    record(writer, f"merged table {joining.table} into doubles at {name_of(kept)}.", kept)


def split(writer: Writer, fixture: Fixture) -> Fixture:
    """Each side's second player goes to a new table, which gets its own proposal."""
    require_table(fixture)
    entrants = list(fixture.entrants.all())
    if [entrant.letter for entrant in entrants] != list("AABB"):
        raise Refused("Only doubles can be split.")
    loosen(writer, fixture)
    a, b = entrants[1], entrants[3]
    (other,) = Planner(writer.campaign, fixture.round).seat([(a.member, b.member)])
    # The places themselves move, with their stand-ins and the factions that they had.
    other.entrants.all().delete()
    Entrant.objects.filter(pk__in=(a.pk, b.pk)).update(fixture=other)
    other.date, other.state = fixture.date, fixture.state
    text = f"split the doubles in {fixture.round} into tables {fixture.table} and {other.table}."
    record(writer, text, fixture, other)
    return other


def set_stand_in(
    writer: Writer, fixture: Fixture, member: int, stand_in: Member | str | None
) -> None:
    """Another member or a name plays, and the result is still the member's. None takes it back."""
    require_table(fixture)
    entrant = _entrant(fixture, member)
    if stand_in is None:
        if entrant.stand_in is None:
            raise Stale(f"{entrant.member} has no stand-in.")
        entrant.stand_in, text = None, f"took back {entrant.member}'s stand-in"
    else:
        if isinstance(stand_in, Member):
            _require_new_to(fixture, Entrant(member=stand_in))
            entrant.stand_in = stand_in.player
        else:
            entrant.stand_in = Player.objects.create(name=stand_in)
        text = f"had {stand_in} stand in for {entrant.member}"
    loosen(writer, fixture)
    entrant.save()
    record(writer, f"{text} at {name_of(fixture)}.", fixture)
    if isinstance(stand_in, Member):
        text = f"You are standing in for {entrant.member} at {name_of(fixture)}."
        tell_of(writer.campaign, fixture.round, [stand_in], "You are standing in", text)


def _entrant(fixture: Fixture, member: int) -> Entrant:
    found = fixture.entrants.filter(member=member).first()
    if found is None:
        raise Stale("That player is no longer at that table.")
    return found


def _allies(one: Entrant, other: Entrant) -> bool:
    return one.faction_id == other.faction_id


def _require_new_to(fixture: Fixture, coming: Entrant, leaving: Entrant | None = None) -> None:
    staying = (entrant for entrant in fixture.entrants.all() if entrant != leaving)
    seated = {player for each in staying for player in (each.member.player, each.stand_in)}
    for player in (coming.member.player, coming.stand_in):
        if player and player in seated:
            raise Refused(f"{player} is at table {fixture.table} already.")
