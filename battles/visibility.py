"""The one door for secrets: what a viewer may see of a battle, by listing what is allowed."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.urls import reverse

from battles.belonging import belonging_of, term_in_words
from battles.deleted import not_found_if_deleted
from battles.doubles import joined
from battles.log import Entry, Note
from battles.log_store import entries_of
from battles.models import Battle, FrozenArmy, Result, Seat, Side, TerrainPiece, thaw
from battles.play.game import LETTERS
from battles.score import Score, load_score
from battles.stages import Stage, stage_of, standing_result
from battles.table.pieces import Piece
from battles.theatres.base import Theatre, theatres
from battles.theatres.campaigning import Bonus
from hivewar_site.address import absolute_url, phones_can_reach
from hivewar_site.prepared import Prepared
from rulesdata.army import Army
from rulesdata.phrases import listed
from rulesdata.problems import breaches

PIECE_COLUMNS = ("piece_id", *(each.name for each in fields(Piece)[1:]))


@dataclass(frozen=True)
class SideView:
    letter: str
    player: str
    """Empty while the seat is open."""
    army_name: str
    army: Army | None
    """With whatever the theatre let the side buy for this battle."""
    committed: bool
    waiver: str
    waived: tuple[str, ...]
    is_own: bool
    shows_secrets: bool
    brought: Army | None = None
    """The army as it was frozen."""
    bonuses: dict[str, Bonus] = field(default_factory=dict, hash=False)
    """What a campaign gave it, by slug."""

    @property
    def name(self) -> str:
        return self.player or f"Side {self.letter}"

    @property
    def points(self) -> Decimal | None:
        return self.army.points if self.army else None


@dataclass(frozen=True)
class ResultView:
    id: str
    winner: SideView | None
    """None for a draw, or a battle that was abandoned or voided."""
    is_abandoned: bool
    tracked: Score | None
    """The score as the tracker gave it; None for a typed result."""
    scores: tuple[int, int] | None
    notes: str
    reported_by: SideView | None
    """None where a referee gave it."""
    status: str
    objection: str
    at: datetime.datetime
    is_void: bool = False
    referee: str = ""
    fallen: tuple[str, ...] = ()
    confirms_at: datetime.datetime | None = None
    """When it confirms itself; or, once confirmed, when it did."""

    @property
    def headline(self) -> str:
        if self.winner:
            return f"{self.winner.name} wins"
        return "Void" if self.is_void else "Abandoned" if self.is_abandoned else "A draw"

    @property
    def is_tracked(self) -> bool:
        return self.tracked is not None


@dataclass(frozen=True)
class BattleView:
    theatre: Theatre
    version: int
    title: str
    mission: str
    points_limit: int | None
    table: tuple[int, int]
    date: datetime.date | None
    mode: str
    stage: Stage
    revealed: bool
    in_play: bool
    deployed: bool
    reopen_asked_by: str
    reopen_reason: str
    watch_url: str
    phones_can_reach: bool
    sides: tuple[SideView, SideView]
    results: tuple[ResultView, ...]
    pieces: tuple[Piece, ...]
    entries: tuple[Entry, ...]
    details: Any = None
    """The theatre's own part."""
    fixed: tuple[str, ...] = ()
    """The terms that a campaign has set."""
    inherits_map: bool = False

    @property
    def fixed_in_words(self) -> str:
        return listed(f"the {each}" for each in sorted(map(term_in_words, self.fixed)))

    def side(self, letter: str) -> SideView:
        return self.sides[letter == "B"]

    def breaches(self, letter: str) -> list[str]:
        """A sentence for each rule that a side's army breaks."""
        return [each.message for each in breaches(self.theatre.army_problems(self, letter))]

    def unwaived(self, letter: str) -> list[str]:
        return [each for each in self.breaches(letter) if each not in self.side(letter).waived]

    @property
    def log(self) -> list[Entry]:
        """The notes about the set-up."""
        return [entry for entry in self.entries if isinstance(entry.happening, Note)]

    @cached_property
    def game(self) -> Any:
        """The theatre's replay of the log, its own kind of `battles.play.game.Game`."""
        return self.theatre.replay(self)

    @property
    def result(self) -> ResultView | None:
        """What stands: a correction replaces a confirmed result only once confirmed itself."""
        confirmed = [result for result in self.results if result.status == Result.Status.CONFIRMED]
        return confirmed[-1] if confirmed else self.last_report

    @property
    def last_report(self) -> ResultView | None:
        return self.results[-1] if self.results else None

    @property
    def is_closed(self) -> bool:
        return any(result.status == Result.Status.CONFIRMED for result in self.results)

    @property
    def secrets_are_open(self) -> bool:
        return any(r.status == Result.Status.CONFIRMED and r.reported_by for r in self.results)


def view_of(battle: Battle, own: Collection[str] = ()) -> BattleView:
    """The battle as seen by someone who holds the sides in `own`: a spectator, if none."""
    with not_found_if_deleted(battle):
        return _seen(battle, _read(battle), own)


def shared_and_own(battle: Battle, letter: str) -> tuple[BattleView, BattleView]:
    """A spectator's view and one side's, from a single reading of the database."""
    with not_found_if_deleted(battle):
        rows = _read(battle)
        return _seen(battle, rows, ()), _seen(battle, rows, [letter])


@dataclass(frozen=True)
class _Rows:
    """All that is stored of a battle, secrets included."""

    results: list[Result]
    seats: list[Seat]
    pieces: tuple[Piece, ...]
    entries: tuple[Entry, ...]
    watch_url: str
    of_theatre: Any


_results = Prepared(lambda battle: Result.objects.filter(battle=battle).select_related("referee"))
_seats = Prepared(
    lambda battle: Seat.objects.filter(battle=battle).select_related("side", "player")
)
_pieces = Prepared(
    lambda battle: TerrainPiece.objects.filter(battle=battle).values_list(*PIECE_COLUMNS)
)


def _read(battle: Battle) -> _Rows:
    seats = _seats_with_armies(battle)
    return _Rows(
        results=_results(battle.pk),
        seats=seats,
        pieces=tuple(Piece(*row) for row in _pieces(battle.pk)),
        entries=entries_of(battle, tuple(map(str, seats))),
        watch_url=absolute_url(reverse("battles:watch", args=[battle.watch_token])),
        of_theatre=theatres()[battle.theatre].read(battle),
    )


def _seats_with_armies(battle: Battle) -> list[Seat]:
    seats = _seats(battle.pk)
    try:
        for seat in seats:
            if seat.frozen_id:
                thaw(seat.frozen_id)
    except FrozenArmy.DoesNotExist:
        # A reader holds no lock, so an army can be replaced between the two queries.
        return _seats_with_armies(battle)
    return seats


def _seen(battle: Battle, rows: _Rows, own: Collection[str]) -> BattleView:
    theatre, results, seats = theatres()[battle.theatre], rows.results, rows.seats
    # A side's confirmed report opens every secret. A referee's word opens none.
    is_over = any(r.status == Result.Status.CONFIRMED and r.reported_by for r in results)
    knows = LETTERS if is_over else tuple(own)
    a, b = (
        _side(side, rows, battle, own, knows)
        for side in sorted({seat.side for seat in seats}, key=lambda side: side.letter)
    )
    part_of = belonging_of(battle)
    shared = BattleView(
        theatre=theatre,
        version=battle.version,
        title=title_of(battle),
        mission=battle.mission,
        points_limit=battle.points_limit,
        table=(battle.table_width, battle.table_depth),
        date=battle.date,
        mode=battle.mode,
        stage=stage_of(battle, standing_result(results)),
        revealed=battle.revealed,
        in_play=battle.in_play,
        deployed=battle.deployed,
        reopen_asked_by=battle.reopen_asked_by,
        reopen_reason=battle.reopen_reason,
        watch_url=rows.watch_url,
        phones_can_reach=phones_can_reach(rows.watch_url),
        sides=(a, b),
        results=tuple(_result(result, {"A": a, "B": b}) for result in results),
        pieces=rows.pieces,
        entries=tuple(e for e in rows.entries if e.audience in ("", *knows)),
        fixed=tuple(part_of.fixed),
        inherits_map=part_of.inherits_map,
    )
    return replace(shared, details=theatre.view(battle, rows.of_theatre, shared))


def title_of(battle: Battle) -> str:
    theatre = theatres()[battle.theatre]
    return battle.name or theatre.missions().get(battle.mission) or f"{theatre.name} battle"


def _side(
    side: Side, rows: _Rows, battle: Battle, own: Collection[str], knows: Collection[str]
) -> SideView:
    theatre = theatres()[battle.theatre]
    seats = [seat for seat in rows.seats if seat.side == side]
    given = belonging_of(battle).bonuses.get(side.letter, ())
    army = joined(tuple(seat.frozen_id for seat in seats if seat.frozen_id))
    # A waiver names the broken rule, and so can give a sealed pick away.
    is_open = side.letter in knows or battle.revealed or not theatre.seals_picks
    return SideView(
        letter=side.letter,
        player=" & ".join(seat.player.name for seat in seats if seat.player),
        army_name=" & ".join(seat.army_name for seat in seats if seat.army_name),
        army=army and theatre.equip(rows.of_theatre, side.letter, army),
        brought=army,
        bonuses={slug: bonus for slug in given if (bonus := theatre.campaigning.bonus(slug))},
        committed=side.committed,
        waiver=side.waiver if is_open else "",
        waived=tuple(side.waived) if is_open else (),
        is_own=side.letter in own,
        shows_secrets=side.letter in knows,
    )


def _result(result: Result, sides: dict[str, SideView]) -> ResultView:
    a, b = result.score_a, result.score_b
    return ResultView(
        id=result.public_id,
        winner=sides.get(result.winner),
        is_abandoned=result.winner == "abandoned",
        tracked=load_score(result.tracked) if result.tracked else None,
        scores=None if a is None or b is None else (a, b),
        notes=result.notes,
        reported_by=sides.get(result.reported_by),
        status=result.status,
        objection=result.objection,
        at=result.created_at,
        is_void=result.winner == "void",
        referee=result.referee.name if result.referee else "",
        fallen=tuple(result.fallen),
        confirms_at=result.confirms_at,
    )
