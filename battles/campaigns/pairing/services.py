"""Pairing a whole round, or those left without a game. Only an organiser may."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from battles.campaigns.models import Fixture, Member, Round
from battles.campaigns.pairing.changes import announce, call_off
from battles.campaigns.pairing.planning import Planner
from battles.campaigns.pairing.rounds import live, tell_of, touch
from battles.campaigns.pairing.rules.matching import match
from battles.campaigns.pairing.stranded import stranded_among
from battles.campaigns.pairing.tables import Table, tables_of
from battles.campaigns.writing import Writer
from hivewar_site.writes import Refused, Stale


def add_round(writer: Writer, number: int) -> Round:
    """After the last, at its points limit."""
    last = writer.campaign.rounds.last()
    if number != (last.number if last else 0) + 1:
        raise Stale("The rounds have just been changed. Look at them again.")
    limit = last.points_limit if last else None
    return writer.campaign.rounds.create(number=number, points_limit=limit)


def mark_absent(writer: Writer, round: Round, absent: Collection[int]) -> None:
    round.absent.set(writer.campaign.members.filter(pk__in=absent, dropped=False))
    touch(round)


def pair_round(
    writer: Writer, round: Round, *, again: bool = False, seed: str = ""
) -> list[Fixture]:
    """Everyone who is here and has no table. `again` first clears the tables nobody has begun."""
    tables = [table for table in tables_of(writer.campaign, round) if not table.is_challenge]
    if tables and not again:
        raise Stale(f"{round} has been paired already.")
    cleared = [table for table in tables if _is_untouched(table)]
    kept = [place for table in tables if not _is_untouched(table) for place in table.places]
    here = _members(writer).exclude(pk__in=round.absent.all())
    busy = {player for place in kept for player in (place.player, place.stand_in_player)}
    field = [member for member in here if member.player_id not in busy]
    if len(field) < 2:
        raise Refused("Pairing needs two players who are here and have no game under way.")
    Fixture.objects.filter(pk__in=[table.fixture.pk for table in cleared]).delete()
    fixtures = _pair(writer, round, field, {}, seed)
    writer.note(f"paired {round}{' again' if tables else ''}.", round.number)
    left_out = {place.member for table in cleared for place in table.places}
    left_out -= {member.pk for member in field}
    text = f"{round} was paired again, and you now have no table in it."
    tell_of(writer.campaign, round, _members(writer).filter(pk__in=left_out), "No table", text)
    return fixtures


def pair_stranded(
    writer: Writer, round: Round, chosen: Collection[int] | None = None
) -> list[Fixture]:
    """Those `chosen`, or else those suggested. Only a table with a side missing is called off."""
    absent = set(round.absent.values_list("pk", flat=True))
    stranded = [
        each
        for each in stranded_among(_members(writer), absent, tables_of(writer.campaign, round))
        if (each.is_suggested if chosen is None else each.member.pk in chosen)
    ]
    if chosen is not None and len(stranded) < len(set(chosen)):
        raise Stale("Someone you ticked is no longer stranded. Look at the round again.")
    leaving = {t.key: t for each in stranded for t in each.tables if t.status != "postponed"}
    if len(stranded) < 2 and all(table.is_bye for table in leaving.values()) and leaving:
        raise Refused("There is nobody for the player with the bye to meet.")
    for table in leaving.values():
        call_off(writer, table.fixture)
    live(round).filter(kind=Fixture.Kind.BYE, entrants__member__dropped=True).delete()
    owed = {each.member.pk: each.owes for each in stranded}
    fixtures = _pair(writer, round, [each.member for each in stranded], owed, "")
    if not fixtures:
        raise Refused("That makes no new table. Tick two players who can meet.")
    names = ", ".join(str(each.member) for each in stranded)
    writer.note(f"paired the stranded in {round}: {names}.", round.number)
    return fixtures


def _members(writer: Writer) -> QuerySet[Member]:
    return writer.campaign.members.filter(dropped=False).select_related("player")


def _is_untouched(table: Table) -> bool:
    return table.is_bye or (table.status == "set" and table.fixture.battle_id is None)


def _pair(
    writer: Writer, round: Round, field: Sequence[Member], owed: dict[int, set[int]], seed: str
) -> list[Fixture]:
    planner, members = Planner(writer.campaign, round, seed), {each.pk: each for each in field}
    contenders = [planner.contender(each, owed.get(each.pk, ())) for each in field]
    matching = match(contenders, planner.seed)
    fixtures = planner.seat(
        [(members[a], members[b]) for a, b in matching.pairs if b not in owed.get(a, ())]
    )
    bye = matching.bye
    if bye and not owed.get(bye) and not live(round).filter(kind=Fixture.Kind.BYE).exists():
        fixture = round.fixtures.create(campaign=writer.campaign, kind=Fixture.Kind.BYE)
        fixture.entrants.create(letter="A", member_id=bye, faction_id=members[bye].faction_id)
        fixtures.append(fixture)
    touch(round)
    announce(writer, round, fixtures)
    return fixtures
