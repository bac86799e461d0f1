"""What every panel of the tracker is drawn from."""

from dataclasses import dataclass
from functools import cached_property

from battles.score import Score
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.game import Game
from battles.visibility import BattleView


@dataclass(frozen=True)
class Desk:
    view: BattleView
    """With the secrets of the viewer's own side, unless two players share the screen."""
    turn: int
    """The turn on show: the current one, or an earlier one that is being corrected."""
    can_tap: bool
    """False for spectators, and once the log is closed."""

    @property
    def brief(self) -> Brief:
        brief: Brief = self.view.details
        return brief

    @property
    def game(self) -> Game:
        game: Game = self.view.game
        return game

    @cached_property
    def score(self) -> Score:
        return self.view.theatre.score(self.view)

    @property
    def is_current(self) -> bool:
        return self.turn == self.game.turn
