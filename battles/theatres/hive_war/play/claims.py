"""What the players say that they have won."""

from collections.abc import Hashable
from dataclasses import replace

from battles.theatres.hive_war.play.game import Game, Holder, Play, RuinNumber


class Occupy(Play):
    """It holds in later turns too, until the next one for that ruin."""

    KIND = "occupy"
    ruin: RuinNumber
    holder: Holder

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.ruin

    def apply(self, game: Game) -> None:
        game.ruins[self.ruin] = replace(game.ruin(self.ruin), holder=self.holder)

    def is_repeat(self, game: Game) -> bool:
        ruin = game.history.get(self.turn, {}).get(self.ruin)
        return ruin is not None and ruin.holder == self.holder

    def describe(self, game: Game) -> str:
        if self.holder in ("A", "B"):
            return f"gave ruin {self.ruin} to side {self.holder}"
        return f"marked ruin {self.ruin} {self.holder}"


HAPPENINGS = (Occupy,)
