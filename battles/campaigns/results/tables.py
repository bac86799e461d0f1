"""Tables with their players and results, read in the same few queries however many there are."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from battles.campaigns.models import Entrant, Fixture
from battles.models import Result
from battles.play.game import LETTERS
from hivewar_site.accounts.models import Player

VOID = "void"
NO_RESULT: dict[str, str] = {
    Fixture.State.OFFERED: "This challenge has not been accepted yet.",
    Fixture.State.FORFEITED: "This table was forfeited, so it takes no result.",
    Fixture.State.CANCELLED: "This table was cancelled, so it takes no result.",
}


@dataclass(frozen=True)
class Table:
    fixture: Fixture
    entrants: list[Entrant]
    results: list[Result]
    """The oldest first."""

    def name(self, letter: str) -> str:
        return " & ".join(str(each.member) for each in self.entrants if each.letter == letter)

    @property
    def names(self) -> tuple[str, str]:
        return self.name("A"), self.name("B")

    @property
    def title(self) -> str:
        fixture = self.fixture
        is_paired = fixture.kind == Fixture.Kind.PAIRED
        return str(fixture) if is_paired else fixture.get_kind_display()

    @property
    def last(self) -> Result | None:
        return self.results[-1] if self.results else None

    @property
    def standing(self) -> Result | None:
        confirmed = [each for each in self.results if each.status == Result.Status.CONFIRMED]
        return confirmed[-1] if confirmed else None

    @property
    def open_report(self) -> Result | None:
        """One that still waits for an answer, or for an organiser."""
        waiting = (Result.Status.REPORTED, Result.Status.DISPUTED)
        return self.last if self.last and self.last.status in waiting else None

    @property
    def is_void(self) -> bool:
        return self.standing is not None and self.standing.winner == VOID

    @property
    def latest_claim(self) -> Result | None:
        """The last word on how the battle went, which a correction starts from."""
        said = (r for r in self.results[::-1] if r.status != Result.Status.LAPSED)
        return next((each for each in said if each.winner != VOID), None)

    @property
    def voided(self) -> Result | None:
        """What reinstating would bring back."""
        confirmed = (r for r in self.results[::-1] if r.status == Result.Status.CONFIRMED)
        return next((r for r in confirmed if r.winner != VOID), None) if self.is_void else None

    @property
    def bar(self) -> str:
        """Why it takes no result, if it does not."""
        if self.fixture.kind == Fixture.Kind.BYE:
            return "A bye needs no result."
        return NO_RESULT.get(self.fixture.state, "")

    @property
    def stamp(self) -> str:
        """Changes with who plays, for what, and with any news of the result."""
        last = self.last and (self.last.pk, self.last.status)
        sides = [(each.letter, each.member_id) for each in self.entrants]
        facts = (self.fixture.public_id, self.fixture.district_id, sides, last)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    def letter_of(self, player: Player | None) -> str:
        """The side on which they play in person, if any."""
        for each in self.entrants:
            if player and (each.stand_in_id or each.member.player_id) == player.pk:
                return each.letter
        return ""

    def words(self, result: Result) -> str:
        if result.winner in LETTERS:
            winners = sum(each.letter == result.winner for each in self.entrants)
            return f"{self.name(result.winner)} {'win' if winners > 1 else 'wins'}"
        return {"draw": "A draw", "abandoned": "Abandoned", VOID: "Void"}[result.winner]


def tables_in(fixtures: QuerySet[Fixture]) -> list[Table]:
    entrants = Entrant.objects.select_related("member__player", "faction", "stand_in")
    found = list(
        fixtures.select_related("round", "district", "battle", "campaign")
        .prefetch_related(Prefetch("entrants", entrants))
        .order_by("table", "pk")
    )
    results = defaultdict[int | None, list[Result]](list)
    battles = [each.battle_id for each in found if each.battle_id]
    for result in Result.objects.filter(battle__in=battles).select_related("referee"):
        results[result.battle_id].append(result)
    return [Table(each, list(each.entrants.all()), results[each.battle_id]) for each in found]


def table_of(fixture: Fixture) -> Table:
    """As it is now, whenever `fixture` was read."""
    return tables_in(Fixture.objects.filter(pk=fixture.pk))[0]


def scores_of(result: Result) -> tuple[int, int] | None:
    a, b = result.score_a, result.score_b
    return None if a is None or b is None else (a, b)
