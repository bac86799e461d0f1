"""An organiser's changes to single tables. Each takes fixtures that were read under the lock."""

import datetime
from collections.abc import Collection

from django.db.models import F

from battles.campaigns.models import District, Entrant, Fixture, Member, Round
from battles.campaigns.opening.services import release
from battles.campaigns.pairing.planning import Planner, allowed_missions
from battles.campaigns.pairing.rounds import tell_of, touch
from battles.campaigns.pairing.tables import standing_result, tables_of
from battles.campaigns.writing import Writer
from battles.models import Battle, Result
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused, Stale


def add_table(writer: Writer, round: Round, a: Member, b: Member) -> Fixture:
    """Either may have a table already, but gives up a bye."""
    if a == b:
        raise Refused("Choose two different players.")
    round.fixtures.filter(kind=Fixture.Kind.BYE, entrants__member__in=(a, b)).delete()
    round.absent.remove(a, b)
    (fixture,) = Planner(writer.campaign, round).seat([(a, b)])
    record(writer, f"added table {fixture.table} to {round}: {a} v {b}.", fixture)
    return fixture


def edit(
    writer: Writer,
    fixture: Fixture,
    *,
    district: District | None,
    attacker: str,
    theatre: str,
    mission: str,
    date: datetime.date | None,
) -> None:
    require_table(fixture)
    if district and district.theatre != theatre:
        raise Refused(f"{district} is fought over in another theatre. Choose one of its missions.")
    allowed = allowed_missions(writer.campaign)
    is_allowed = theatre in allowed and mission in ("", *allowed[theatre])
    if not is_allowed and (theatre, mission) != (fixture.theatre, fixture.mission):
        raise Refused("This campaign does not allow that theatre or mission.")
    terms = (district, attacker, theatre, mission)
    if terms != (fixture.district, fixture.attacker, fixture.theatre, fixture.mission):
        loosen(writer, fixture)
    elif date == fixture.date:
        return
    elif fixture.battle_id:
        Battle.objects.filter(pk=fixture.battle_id).update(
            date=date, version=F("version") + 1, terms_version=F("terms_version") + 1
        )
    fixture.district, fixture.attacker, fixture.theatre, fixture.mission = terms
    fixture.date = date
    record(writer, f"changed the terms of {name_of(fixture)}.", fixture)


def cancel(writer: Writer, fixture: Fixture) -> None:
    require_live(fixture)
    name, members = name_of(fixture), members_at(fixture)
    call_off(writer, fixture)
    touch(fixture.round)
    writer.note(f"cancelled {name}.", fixture.round.number)
    text = f"An organiser cancelled {name}."
    tell_of(writer.campaign, fixture.round, members, "Your table is cancelled", text)


def call_off(writer: Writer, fixture: Fixture) -> None:
    if fixture.kind == Fixture.Kind.BYE:
        fixture.delete()
        return
    if not _is_voided(fixture):
        loosen(writer, fixture)
    fixture.state, fixture.version = Fixture.State.CANCELLED, fixture.version + 1
    fixture.save()


def replay(writer: Writer, fixture: Fixture) -> None:
    require_table(fixture)
    if not _is_voided(fixture):
        raise Refused("Only a voided table can be played again.")
    _shelve(fixture)
    record(writer, f"set {name_of(fixture)} to be played again.", fixture)


def postpone(writer: Writer, fixture: Fixture) -> None:
    """It keeps its round, its district and whatever has been set up."""
    require_table(fixture)
    _move(writer, fixture, Fixture.State.SET, Fixture.State.POSTPONED, "postponed")


def resume(writer: Writer, fixture: Fixture) -> None:
    _move(writer, fixture, Fixture.State.POSTPONED, Fixture.State.SET, "resumed")


def forfeit(writer: Writer, fixture: Fixture, by: str) -> None:
    if by not in ("A", "B", "AB"):
        raise Refused("Choose who forfeits.")
    require_table(fixture)
    loosen(writer, fixture)
    fixture.state, fixture.forfeited_by = Fixture.State.FORFEITED, by
    names = " and ".join(str(e.member) for e in fixture.entrants.filter(letter__in=list(by)))
    record(writer, f"recorded a forfeit by {names} at {name_of(fixture)}.", fixture)


def take_back_forfeit(writer: Writer, fixture: Fixture) -> None:
    fixture.forfeited_by = ""
    _move(writer, fixture, Fixture.State.FORFEITED, Fixture.State.SET, "took back the forfeit at")


def _move(writer: Writer, fixture: Fixture, was: str, becomes: str, verb: str) -> None:
    if fixture.state != was:
        raise Stale("That table has just been changed. Look at it again.")
    fixture.state = becomes
    record(writer, f"{verb} {name_of(fixture)}.", fixture)


def require_live(fixture: Fixture) -> None:
    if fixture.state in (Fixture.State.OFFERED, Fixture.State.CANCELLED):
        raise Stale("That table is not in the round.")
    if fixture.state == Fixture.State.FORFEITED:
        raise Refused(f"{fixture} was forfeited. Take the forfeit back first.")
    if fixture.battle_id and standing_result(list(Result.objects.filter(battle=fixture.battle_id))):
        raise Refused(f"{fixture} has a result. Void it first.")


def require_table(fixture: Fixture) -> None:
    if fixture.kind == Fixture.Kind.BYE:
        raise Refused("A bye can only be swapped or cancelled.")
    require_live(fixture)


def loosen(writer: Writer, fixture: Fixture) -> None:
    """A battle has its own copy of the players and terms, so it cannot follow a change."""
    if _is_voided(fixture):
        _shelve(fixture)
    elif fixture.battle_id:
        release(writer, fixture)


def _is_voided(fixture: Fixture) -> bool:
    if fixture.battle_id is None:
        return False
    results = list(Result.objects.filter(battle=fixture.battle_id))
    return not standing_result(results) and any(each.winner == "void" for each in results)


def _shelve(fixture: Fixture) -> None:
    """A voided battle stays on record, with a cancelled copy of the table as it was played."""
    copy = Fixture.objects.get(pk=fixture.pk)
    fixture.battle = None
    fixture.save(update_fields=["battle"])
    copy.pk, copy.public_id, copy.import_key = None, new_token(), ""
    copy.state = Fixture.State.CANCELLED
    copy.save()
    for entrant in Entrant.objects.filter(fixture=fixture):
        entrant.pk, entrant.fixture = None, copy
        entrant.save()


def members_at(fixture: Fixture) -> list[Member]:
    return [entrant.member for entrant in fixture.entrants.select_related("member__player")]


def name_of(fixture: Fixture) -> str:
    entrants = list(fixture.entrants.select_related("member__player"))
    if fixture.kind == Fixture.Kind.BYE:
        return f"{entrants[0].member}'s bye in {fixture.round}"
    sides = (" & ".join(str(e.member) for e in entrants if e.letter == letter) for letter in "AB")
    return f"table {fixture.table} of {fixture.round} ({' v '.join(sides)})"


def record(writer: Writer, text: str, *fixtures: Fixture) -> None:
    """Saves the changed tables of one round, notes the change and tells their players."""
    for fixture in fixtures:
        fixture.version += 1
        fixture.save()
    round = fixtures[0].round
    touch(round)
    writer.note(text, round.number)
    announce(writer, round, fixtures, f"{writer.player} {text}\n\n")


def announce(writer: Writer, round: Round, fixtures: Collection[Fixture], lead: str = "") -> None:
    entrants = Entrant.objects.filter(fixture__in=fixtures).select_related("member")
    members = {entrant.member_id: entrant.member for entrant in entrants}
    for table in tables_of(writer.campaign, round):
        if table.fixture not in fixtures:
            continue
        if table.is_bye:
            subject, text = f"Your bye in {round}", f"You have the bye in {round}."
        else:
            day = table.date and f"{table.date.day} {table.date:%B %Y}"
            terms = (table.district, table.theatre, table.mission, day, table.state)
            subject = f"Your table in {round}"
            text = f"Table {table.number}: {table.title}\n" + " · ".join(str(t) for t in terms if t)
        seated = [members[place.member] for place in table.places]
        tell_of(writer.campaign, round, seated, subject, lead + text)
