"""What the players say that they have won."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.claims import Adjust
from battles.play.game import Play
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.game import Game, Holder, Ruin, RuinNumber
from battles.theatres.hive_war.play.occupation import ELIGIBLE, Status, occupier


@lru_cache(maxsize=4096)
def _held_by(ruin: Ruin, holder: Holder) -> Ruin:
    """Most of a long log is this, and `replace` is slow."""
    return replace(ruin, holder=holder)


class Occupy(Play):
    """It holds in later turns too, until the next one for that ruin."""

    KIND = "occupy"
    ruin: RuinNumber
    holder: Holder

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.ruin

    def apply(self, game: Game) -> None:
        game.ruins[self.ruin] = _held_by(game.ruin(self.ruin), self.holder)

    def is_repeat(self, game: Game) -> bool:
        ruin = game.history.get(self.turn, {}).get(self.ruin)
        return ruin is not None and ruin.holder == self.holder

    def describe(self, game: Game) -> str:
        if self.holder in ("A", "B"):
            return f"gave ruin {self.ruin} to side {self.holder}"
        return f"marked ruin {self.ruin} {self.holder}"


class Settle(Play):
    """The units inside a ruin. It is never logged: the Occupy that follows from it is."""

    KIND = "settle"
    ruin: RuinNumber
    inside_a: tuple[Status, ...] = Field(default=(), max_length=500)
    inside_b: tuple[Status, ...] = Field(default=(), max_length=500)
    eligible_a: int = Field(default=0, ge=0, le=99)
    eligible_b: int = Field(default=0, ge=0, le=99)
    """Plain counts, for a side with no roster."""

    def completed(self, brief: Brief) -> Occupy:
        holder = occupier(
            self.inside_a + (ELIGIBLE,) * self.eligible_a,
            self.inside_b + (ELIGIBLE,) * self.eligible_b,
        )
        return Occupy(turn=self.turn, ruin=self.ruin, holder=holder)


class InZone(Play):
    """Overrules whether a ruin counts as in the Defender's zone."""

    KIND = "in-zone"
    ruin: RuinNumber
    inside: bool

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.ruin

    def apply(self, game: Game) -> None:
        if game.mission.slug != "desperate-defence":
            raise DoesNotApply(f"{game.mission.name} does not count the Defender's zone.")
        game.ruin(self.ruin)

    def describe(self, game: Game) -> str:
        return f"counted ruin {self.ruin} {'in' if self.inside else 'outside'} the Defender's zone"


HAPPENINGS = (Occupy, Settle, InZone, Adjust)
