"""A campaign in the plain shapes that files are read against and written from."""

from collections import Counter, defaultdict
from typing import NamedTuple

from battles.campaigns.files.reading.games import Game, Table
from battles.campaigns.files.reading.known import Known, KnownRound
from battles.campaigns.files.reading.people import LONGEST_NAME
from battles.campaigns.ledger import COUNTED
from battles.campaigns.models import Campaign, Entrant, Fixture
from battles.campaigns.records.games import on_record
from battles.models import Result
from battles.theatres.base import theatres
from hivewar_site.accounts.names import name_key


class Played(NamedTuple):
    fixture: Fixture
    table: Table
    entrants: list[Entrant]
    results: list[Result]


def names_of(campaign: Campaign) -> dict[int, str]:
    """By member. Namesakes are numbered, so that a file can tell them apart."""
    names = dict(campaign.members.values_list("pk", "player__name"))
    counts, seen = Counter(map(name_key, names.values())), Counter[str]()
    for key, name in names.items():
        if counts[name_key(name)] > 1:
            seen[name_key(name)] += 1
            names[key] = f"{name[: LONGEST_NAME - 6]} ({seen[name_key(name)]})"
    return names


def played_in(campaign: Campaign) -> list[Played]:
    """Every fixture that is on record, in the order that they count."""
    fixtures = on_record(campaign)
    rows = list(fixtures.select_related("round", "battle").order_by("round__number", "pk"))
    entrants = defaultdict[int, list[Entrant]](list)
    for entrant in Entrant.objects.filter(fixture__campaign=campaign).select_related("stand_in"):
        entrants[entrant.fixture_id].append(entrant)
    results = defaultdict[int | None, list[Result]](list)
    for result in Result.objects.filter(battle__in=fixtures.values("battle")).defer("tracked"):
        results[result.battle_id].append(result)
    return [_played(each, entrants[each.pk], results[each.battle_id]) for each in rows]


def _played(fixture: Fixture, entrants: list[Entrant], results: list[Result]) -> Played:
    a, b = (tuple(each.member_id for each in entrants if each.letter == side) for side in "AB")
    confirmed = [each for each in results if each.status == Result.Status.CONFIRMED]
    verdict, scores = "", None
    if fixture.kind == Fixture.Kind.BYE:
        verdict = "bye"
    elif fixture.state == Fixture.State.FORFEITED:
        verdict = f"forfeit {fixture.forfeited_by}"
    elif confirmed and (last := confirmed[-1]).winner in COUNTED:
        verdict = last.winner
        if last.score_a is not None and last.score_b is not None:
            scores = last.score_a, last.score_b
    game = Game(a, b, fixture.round.number, fixture.date, verdict, scores)
    table = Table(fixture.pk, game, fixture.import_key, is_open=not (verdict or results))
    return Played(fixture, table, entrants, results)


def known_of(campaign: Campaign) -> Known:
    allowed = {slug: theatres()[slug] for slug in campaign.theatres}
    districts = list(campaign.districts.filter(theatre__in=allowed).defer("shape"))
    return Known(
        theatres={slug: theatre.name for slug, theatre in allowed.items()},
        members=names_of(campaign),
        factions={str(each.pk): each.name for each in campaign.factions.all()},
        rounds={
            each.number: KnownRound(str(each), each.starts, each.ends)
            for each in campaign.rounds.all()
        },
        missions={
            f"{slug}/{mission}": name
            for slug, theatre in allowed.items()
            for mission, name in theatre.missions().items()
        },
        districts={str(each.pk): each.name for each in districts},
        district_theatres={each.pk: each.theatre for each in districts},
        tables=tuple(
            each.table
            for each in played_in(campaign)
            if each.fixture.state != Fixture.State.CANCELLED
        ),
    )
