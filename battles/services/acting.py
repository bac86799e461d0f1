"""The one door for writes to a battle: lock it, make sure of the seat, then write and log."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from battles.models import Battle, Event, Mode, Result, Seat, Side
from battles.play.game import LETTERS
from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.prepared import Prepared
from hivewar_site.writes import Refused, Stale


@dataclass(frozen=True)
class Actor:
    battle_id: int
    player: Player
    seat_id: int


@dataclass(frozen=True)
class Act:
    """A battle under lock, and who is writing to it."""

    battle: Battle
    side: Side
    seat: Seat
    player: Player

    @property
    def letters_held(self) -> tuple[str, ...]:
        """The host keeps both sides on a shared device, and in a battle run alone."""
        keeps_both = self.battle.mode != Mode.LINKED and self.player.pk == self.battle.host_id
        return LETTERS if keeps_both else (self.side.letter,)

    def log(
        self,
        kind: str,
        text: str,
        *,
        dice: Iterable[int] = (),
        secret: bool = False,
        about: str = "",
    ) -> None:
        """A note on the set-up, whose text follows the player's name."""
        Event.objects.create(
            battle=self.battle,
            kind=kind,
            side=self.side.letter,
            actor=self.seat.player or self.player,
            audience=self.side.letter if secret else "",
            data={"text": text, "dice": list(dice), "about": about},
        )
        (self.changed_own_side if secret else self.changed_openly)()

    def changed_openly(self, *only: str) -> None:
        """Saves the battle: all of it, or just its version and the fields in `only`."""
        self.battle.version += 1
        self.battle.save(update_fields=("version", *only) if only else None)

    def changed_own_side(self) -> None:
        self.side.version += 1
        self.side.save()

    def require_unfinished(self) -> None:
        if self.battle.results.filter(status=Result.Status.CONFIRMED).exists():
            raise Refused("This battle has a confirmed result, so its set-up stays as it was.")

    def require_before_play(self) -> None:
        self.require_unfinished()
        if self.battle.in_play:
            raise Refused(
                "Play has begun, so this takes both sides' consent. "
                "Ask to reopen the set-up on the battle's page."
            )

    def require_sealed(self) -> None:
        self.require_before_play()
        if self.battle.revealed:
            raise Refused(
                "The picks are revealed, so this takes both sides' consent. "
                "Ask to reopen the set-up on the battle's page."
            )

    def require_uncommitted(self) -> None:
        self.require_sealed()
        if self.side.committed:
            raise Refused("This side has committed. Take that back on the Picks page first.")


_locked_battle = Prepared(lambda pk: locking(Battle.objects.filter(pk=pk)))
_seat = Prepared(lambda pk: Seat.objects.select_related("side", "player").filter(pk=pk))


@contextmanager
def acting(actor: Actor) -> Iterator[Act]:
    with transaction.atomic():
        battle, seat = _locked_battle.first(actor.battle_id), _seat.first(actor.seat_id)
        if battle is None or seat is None or not seat.is_held_by(actor.player):
            raise Stale("You no longer hold this seat.")
        seat.side.battle = battle
        yield Act(battle, seat.side, seat, actor.player)
