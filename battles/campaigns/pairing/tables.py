"""A round's tables as plain rows, for pages and print, in the same few queries however many."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from battles.campaigns.models import Campaign, District, Entrant, Faction, Fixture, Round
from battles.models import Result
from battles.theatres.base import theatres

WAITING = (Result.Status.REPORTED, Result.Status.DISPUTED)


@dataclass(frozen=True)
class Place:
    member: int
    player: int
    name: str
    faction: Faction | None
    dropped: bool
    stand_in: str
    stand_in_player: int | None


@dataclass(frozen=True)
class TableSide:
    letter: str
    places: tuple[Place, ...]
    attacks: bool
    won: bool
    score: int | None

    @property
    def names(self) -> str:
        return " & ".join(place.name for place in self.places)


@dataclass(frozen=True)
class Table:
    fixture: Fixture
    sides: tuple[TableSide, ...]
    """A and B. A bye has only A."""
    district: District | None
    theatre: str
    mission: str
    """Names, as they are shown."""
    status: str
    """A key of `STATES`."""
    state: str
    """The status in words."""
    result: str
    """Such as "Drawn". Empty until one is confirmed."""

    @property
    def has_missions(self) -> bool:
        theatre = theatres().get(self.fixture.theatre)
        return theatre is None or bool(theatre.missions())

    @property
    def key(self) -> str:
        return self.fixture.public_id

    @property
    def number(self) -> int:
        return self.fixture.table

    @property
    def date(self) -> datetime.date | None:
        return self.fixture.date

    @property
    def is_bye(self) -> bool:
        return self.status == "bye"

    @property
    def is_challenge(self) -> bool:
        return self.fixture.kind == Fixture.Kind.CHALLENGE

    @property
    def has_result(self) -> bool:
        return self.status in ("reported", "disputed", "played")

    @property
    def is_to_play(self) -> bool:
        return self.status in ("set", "opened", "playing")

    @property
    def is_outstanding(self) -> bool:
        return self.is_to_play or self.status in ("postponed", "reported", "disputed")

    @property
    def can_change(self) -> bool:
        return self.is_to_play or self.status in ("bye", "postponed", "voided")

    @property
    def can_merge(self) -> bool:
        return self.can_change and len(self.places) == 2 and not self.is_challenge

    @property
    def places(self) -> list[Place]:
        return [place for side in self.sides for place in side.places]

    @property
    def title(self) -> str:
        return " v ".join(side.names for side in self.sides)

    def seats(self, player: int | None) -> bool:
        return player is not None and any(
            player in (place.player, place.stand_in_player) for place in self.places
        )


STATES = {
    "bye": "Bye",
    "opened": "Setting up",
    "playing": "In play",
    "reported": "To confirm",
    "disputed": "Disputed",
    "played": "Played",
    "voided": "Voided",
    **dict(Fixture.State.choices),
}


def tables_of(campaign: Campaign, round: Round, *, offers: bool = False) -> list[Table]:
    """By number, with the bye last. `offers` adds the challenges that are not yet accepted."""
    hidden = [Fixture.State.CANCELLED, *([] if offers else [Fixture.State.OFFERED])]
    fixtures = campaign.fixtures.filter(round=round).exclude(state__in=hidden)
    rows = list(fixtures.select_related("district", "battle", "round"))
    places = defaultdict[tuple[int, str], tuple[Place, ...]](tuple)
    entrants = Entrant.objects.filter(fixture__round=round)
    for entrant in entrants.select_related("member__player", "faction", "stand_in"):
        places[entrant.fixture_id, entrant.letter] += (_place(entrant),)
    results = defaultdict[int | None, list[Result]](list)
    for result in Result.objects.filter(battle__in=fixtures.values("battle")).defer("tracked"):
        results[result.battle_id].append(result)
    missions = {slug: theatre.missions() for slug, theatre in theatres().items()}
    tables = [
        _table(
            row,
            {letter: places[row.pk, letter] for letter in "AB" if places[row.pk, letter]},
            results[row.battle_id],
            missions.get(row.theatre, {}).get(row.mission, ""),
        )
        for row in rows
    ]
    return sorted(tables, key=lambda table: (table.is_bye, table.number))


def standing_result(results: list[Result]) -> Result | None:
    """The last that was confirmed, unless it is a void; or else a report that awaits its answer."""
    confirmed = [each for each in results if each.status == Result.Status.CONFIRMED]
    if confirmed and confirmed[-1].winner != "void":
        return confirmed[-1]
    return results[-1] if results and results[-1].status in WAITING else None


def _place(entrant: Entrant) -> Place:
    member, stand_in = entrant.member, entrant.stand_in
    return Place(
        member.pk,
        member.player_id,
        member.player.name,
        entrant.faction,
        member.dropped,
        stand_in.name if stand_in else "",
        entrant.stand_in_id,
    )


def _table(
    fixture: Fixture, places: dict[str, tuple[Place, ...]], results: list[Result], mission: str
) -> Table:
    result = standing_result(results)
    status = _status(fixture, result, was_voided=any(each.winner == "void" for each in results))
    winner, scores = "", dict[str, int | None]()
    if status == "forfeited":
        winner = {"A": "B", "B": "A"}.get(fixture.forfeited_by, "")
    elif result and status == "played":
        winner, scores = result.winner, {"A": result.score_a, "B": result.score_b}
    sides = tuple(
        TableSide(letter, each, letter == fixture.attacker, letter == winner, scores.get(letter))
        for letter, each in places.items()
    )
    victor = next((side.names for side in sides if side.won), "")
    if status == "forfeited":
        words = f"{victor} won by forfeit" if victor else "Both sides forfeited"
    else:
        words = f"{victor} won" if victor else {"draw": "Drawn"}.get(winner, winner.capitalize())
    theatre = theatres().get(fixture.theatre)
    name = theatre.name if theatre else ""
    return Table(fixture, sides, fixture.district, name, mission, status, STATES[status], words)


def _status(fixture: Fixture, result: Result | None, *, was_voided: bool) -> str:
    if fixture.kind == Fixture.Kind.BYE:
        return "bye"
    if result and fixture.state != Fixture.State.FORFEITED:
        return "played" if result.status == Result.Status.CONFIRMED else result.status
    if fixture.state == Fixture.State.SET and fixture.battle:
        if was_voided:
            return "voided"
        return "playing" if fixture.battle.in_play else "opened"
    return fixture.state
