"""How a game starts, moves from turn to turn, and ends."""

from collections.abc import Hashable
from typing import Any, Literal, cast

from pydantic import Field

from battles.play.game import MOST_TURNS, Game, Letter, Play


class Start(Play):
    """A theatre's own adds what its mission needs and the set-up may not have."""

    KIND, IN_TURN, ONCE = "start", False, True
    from_turn: int = Field(default=1, ge=1, le=MOST_TURNS)
    vp_a: int = Field(default=0, ge=0, le=99_999)
    vp_b: int = Field(default=0, ge=0, le=99_999)
    """Scored on paper before `from_turn`."""

    def apply(self, game: Any) -> None:
        game.first_turn = self.from_turn
        game.started = game.deployed = True

    def describe(self, game: Game) -> str:
        if self.from_turn == 1:
            return "started the battle"
        return f"took the battle up at turn {self.from_turn}, on {self.vp_a}–{self.vp_b}"


class EndTurn(Play):
    KIND, ONCE = "end-turn", True
    wiped_out: Literal["", "A", "B", "AB"] = ""
    """The sides with no models left on the table, which is Sudden Death."""
    nobody: bool = False
    """Takes a Sudden Death back, which the other phone's plain end of the turn must not do."""

    @classmethod
    def of(cls, game: Game, turn: int) -> "EndTurn | None":
        entry = game.facts.get((cls.KIND, turn))
        return cast(EndTurn, entry.happening) if entry else None

    def is_repeat(self, game: Game) -> bool:
        end = self.of(game, self.turn)
        is_plain = not (self.wiped_out or self.nobody)
        return end is not None and (is_plain or end.wiped_out == self.wiped_out)

    def describe(self, game: Game) -> str:
        sides = "both sides" if len(self.wiped_out) > 1 else f"side {self.wiped_out}"
        return f"ended turn {self.turn}" + (f", with {sides} wiped out" if self.wiped_out else "")


class Concede(Play):
    KIND, ONCE = "concede", True
    side: Letter

    def subject(self) -> Hashable:
        return "stop"

    def describe(self, game: Game) -> str:
        return f"recorded that side {self.side} concedes"


class Abandon(Play):
    KIND, ONCE = "abandon", True

    def subject(self) -> Hashable:
        return "stop"

    def describe(self, game: Game) -> str:
        return "abandoned the battle"
