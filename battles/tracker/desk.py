"""What every panel of the tracker is drawn from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from battles.score import Score
from battles.visibility import BattleView

B = TypeVar("B")
G = TypeVar("G")


@dataclass(frozen=True)
class BaseDesk(Generic[B, G]):
    """A theatre names the types of its brief and its game: `Desk = BaseDesk[Brief, Game]`."""

    view: BattleView
    """With the secrets of the viewer's own side, unless two players share the screen."""
    turn: int
    """The turn on show: the current one, or an earlier one that is being corrected."""
    can_tap: bool
    """False for spectators, and once the log is closed."""

    @property
    def brief(self) -> B:
        brief: B = self.view.details
        return brief

    @property
    def game(self) -> G:
        game: G = self.view.game
        return game

    @cached_property
    def score(self) -> Score:
        return self.view.theatre.score(self.view)

    @property
    def is_current(self) -> bool:
        return bool(self.turn == self.view.game.turn)
