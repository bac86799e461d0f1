"""The last steps before turn 1. Any of them may be skipped."""

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar

from battles.log import DoesNotApply
from battles.play.game import LETTERS, Game, Letter, Play, enemy


class StepDone(Play):
    """A theatre's own gives `step` its bounds."""

    KIND, IN_TURN = "step", False
    DEPLOYS: ClassVar[int]
    """The step in which the armies go on the table."""
    step: int

    @property
    def name(self) -> str:
        raise NotImplementedError

    def subject(self) -> Hashable:
        return self.KIND, self.step

    def apply(self, game: Game) -> None:
        game.deployed |= self.step == self.DEPLOYS

    def describe(self, game: Game) -> str:
        return f"finished step {self.step} ({self.name.lower()})"


class RollOff(Play):
    """A D6 for side A and then one for side B, again and again until they differ."""

    KIND, IN_TURN, ONCE = "roll-off", False, True
    about: str
    """A theatre's own lists what can be rolled off for."""

    @property
    def winner(self) -> Letter:
        return LETTERS[self.dice[-2] < self.dice[-1]]

    @property
    def loser(self) -> Letter:
        return enemy(self.winner)

    def subject(self) -> Hashable:
        return self.KIND, self.about

    def next_die(self, thrown: Sequence[int]) -> int | None:
        is_settled = thrown and len(thrown) % 2 == 0 and thrown[-2] != thrown[-1]
        return None if is_settled else 6

    def completed(self, brief: Any) -> Play:
        if self.dice and self.dice[::2] == self.dice[1::2]:
            raise DoesNotApply("That is a tie, so both sides roll again.")
        return self

    def describe(self, game: Game) -> str:
        return f"rolled off for {self.about}: side {self.winner} wins"


class DeployedFirst(Play):
    KIND, IN_TURN, ONCE = "deployed-first", False, True
    side: Letter

    def describe(self, game: Game) -> str:
        return f"noted that side {self.side} deployed first"


class GoesFirst(Play):
    KIND, IN_TURN, ONCE = "goes-first", False, True
    side: Letter

    def describe(self, game: Game) -> str:
        return f"noted that side {self.side} is due to go first"


class Seize(Play):
    """Seize the Initiative: the side that is due to go second may roll to go first."""

    KIND, IN_TURN, ONCE, DICE = "seize", False, True, (6,)

    @property
    def needs(self) -> int:
        """From the theatre's pack."""
        raise NotImplementedError

    @property
    def succeeds(self) -> bool:
        return self.dice[0] >= self.needs

    def describe(self, game: Game) -> str:
        return f"rolled to Seize the Initiative: {'seized' if self.succeeds else 'not seized'}"


def after_seizing(game: Game, due: Letter) -> Letter:
    """Who goes first, given who was due to."""
    seize = game.last(Seize)
    return enemy(due) if seize and seize.succeeds else due
