"""What the players say that they have won, in any theatre."""

from collections.abc import Hashable
from typing import Any, Self

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Game, Letter, Play, Words


class Feat(Play):
    """Something done once in a battle. The earliest turn that claims it is the one."""

    done: bool = True

    def about(self) -> tuple[str, ...]:
        return ()

    def check(self, game: Any) -> None:
        raise NotImplementedError

    def subject(self) -> Hashable:
        return self.KIND, self.turn, *self.about()

    def apply(self, game: Game) -> None:
        self.check(game)
        claim = self.claim(game, *self.about())
        if not self.done and claim and claim.turn < self.turn:
            raise DoesNotApply(f"That was in turn {claim.turn}, so take it back there.")

    def is_repeat(self, game: Game) -> bool:
        claim = self.claim(game, *self.about())
        if claim is None or not self.done:
            return claim is None and not self.done
        return claim.turn < self.turn or claim == self

    @classmethod
    def claim(cls, game: Game, *about: str) -> Self | None:
        entries = (game.facts.get((cls.KIND, turn, *about)) for turn in range(1, game.turn + 1))
        claims = (entry.happening for entry in entries if entry)
        return next((each for each in claims if isinstance(each, cls) and each.done), None)


class Adjust(Play):
    """Victory Points by hand. The same reason in the same turn restates them, and 0 drops them."""

    KIND = "adjust"
    side: Letter
    vp: int = Field(ge=-9999, le=9999)
    reason: Words = Field(min_length=1)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side, self.reason.casefold()

    def describe(self, game: Game) -> str:
        return f"adjusted side {self.side} by {self.vp:+} VP: {self.reason}"
