"""A player's results, added up in the same few queries however many there are."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from django.db.models import Prefetch

from battles.models import Battle, Result, Seat
from battles.stages import standing_result
from battles.theatres.base import settings_across_theatres, theatres
from hivewar_site.accounts.models import Player

OUTCOMES = ("won", "drawn", "lost")
FORM_LENGTH = 10


@dataclass
class Tally:
    name: str = ""
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def played(self) -> int:
        """Abandoned battles are counted apart."""
        return sum(self.counts[outcome] for outcome in OUTCOMES)

    @property
    def win_rate(self) -> int | None:
        return round(100 * self.counts["won"] / self.played) if self.played else None

    @property
    def bar(self) -> Iterator[tuple[str, str, str]]:
        """Each outcome with its start and length, in hundredths of the whole."""
        start = 0.0
        for outcome in OUTCOMES:
            if self.counts[outcome]:
                length = 100 * self.counts[outcome] / self.played
                yield outcome, f"{start:.2f}%", f"{length:.2f}%"
                start += length


@dataclass(frozen=True)
class Played:
    outcome: str
    key: str
    opponent: str


@dataclass(frozen=True)
class Record:
    overall: Tally
    tables: dict[str, list[Tally]]
    """By what they are split on, the most played first."""
    latest: list[Played]
    """The newest first."""


def record_of(player: Player) -> Record:
    battles = _finished(player)
    settings = settings_across_theatres(battles)
    overall, played = Tally(), []
    tables: dict[str, dict[Hashable, Tally]] = {}
    for battle in battles:
        seats = list(battle.seats.all())
        mine = next(seat for seat in seats if seat.player_id == player.pk)
        rivals = [seat for seat in seats if seat.side_id != mine.side_id]
        result = standing_result(list(battle.results.all()))
        if result and result.winner == "void":
            continue
        words = {"draw": "drawn", "abandoned": "abandoned", mine.side.letter: "won"}
        outcome = words.get(result.winner if result else "abandoned", "lost")
        overall.counts[outcome] += 1
        played.append(Played(outcome, battle.public_id, " & ".join(map(str, rivals))))
        for title, key, name in _splits(battle, settings.get(battle.pk, ""), mine, rivals):
            tables.setdefault(title, {}).setdefault(key, Tally(name)).counts[outcome] += 1
    ordered = {
        title: sorted(rows.values(), key=lambda row: (-row.played, row.name.casefold()))
        for title, rows in tables.items()
        if title != "theatre" or len(rows) > 1
    }
    return Record(overall, ordered, played[:FORM_LENGTH])


def _finished(player: Player) -> list[Battle]:
    battles = Battle.objects.filter(
        pk__in=Seat.objects.filter(player=player).values("battle"),
        results__status=Result.Status.CONFIRMED,
    )
    # The demo's battles are nobody's results but the demo player's.
    if not player.is_example:
        battles = battles.filter(example="")
    seats = Seat.objects.select_related("side", "player", "roster")
    results = Result.objects.defer("tracked", "notes")
    found = battles.distinct().prefetch_related(
        Prefetch("seats", seats), Prefetch("results", results)
    )
    return sorted(found, key=lambda b: (b.date or b.created_at.date(), b.pk), reverse=True)


def _splits(
    battle: Battle, setting: str, mine: Seat, rivals: list[Seat]
) -> Iterator[tuple[str, Hashable, str]]:
    """For each table: its title, what tells its rows apart, and this battle's row's name."""
    theatre = theatres()[battle.theatre]
    mission = theatre.missions().get(
        battle.mission, "No mission chosen" if theatre.missions() else theatre.name
    )
    yield "theatre", theatre.slug, theatre.name
    yield "mission", mission, mission
    yield theatre.setting_name, setting, setting or f"No {theatre.setting_name} chosen"
    if mine.roster:
        yield "roster", mine.roster_id, mine.roster.name
    else:
        yield "roster", mine.army_name.casefold(), mine.army_name or "No army named"
    for seat in rivals:
        # Someone without an account may be a new player in every battle, known only by name.
        account = seat.player.user_id if seat.player else None
        yield "opponent", account or str(seat).casefold(), str(seat)
