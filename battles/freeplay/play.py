"""A game whose length and Victory Points are whatever its players say."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import Field

from battles.freeplay.brief import MOST_VP, Objective
from battles.log import DoesNotApply
from battles.play import scoring
from battles.play.game import MOST_TURNS, Game, Letter, Play, Words
from battles.play.referee import Referee
from battles.play.turns import Abandon, Concede, EndTurn, Start
from battles.score import Score, ScoreLine


@dataclass
class FreeGame(Game):
    """A theatre's game adds its own state to this."""

    agreed_turns: int = 0
    """The length that the players have agreed on since the start, if they have."""

    @property
    def last_turn(self) -> int:
        return max(self.agreed_turns or int(self.brief.turns), self.first_turn)

    def objectives(self) -> list[Objective]:
        """Those of the terms, and then every other reason that has scored."""
        known = {each.name.casefold(): each for each in self.brief.objectives}
        for each in self.every(Scored):
            if each.vp:
                known.setdefault(each.reason.casefold(), Objective(each.reason))
        return list(known.values())

    def vp(self, turn: int, side: str, reason: str) -> int:
        entry = self.facts.get((Scored.KIND, turn, side, reason.casefold()))
        return entry.happening.vp if entry and isinstance(entry.happening, Scored) else 0


class Scored(Play):
    """All that a side has for one reason in one turn. It goes by name, so new terms lose none."""

    KIND = "vp"
    side: Letter
    reason: Words = Field(min_length=1)
    vp: int = Field(default=0, ge=-MOST_VP, le=MOST_VP)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side, self.reason.casefold()

    def is_repeat(self, game: FreeGame) -> bool:
        return game.vp(self.turn, self.side, self.reason) == self.vp

    def describe(self, game: Game) -> str:
        return f"gave side {self.side} {self.vp or 'no'} VP in turn {self.turn}: {self.reason}"


class LastTurn(Play):
    """One more turn, or an early end."""

    KIND = "last-turn"
    last: int = Field(ge=1, le=MOST_TURNS)

    def apply(self, game: FreeGame) -> None:
        if self.last < self.turn:
            raise DoesNotApply(f"The battle has already reached turn {self.turn}.")
        game.agreed_turns = self.last

    def is_repeat(self, game: FreeGame) -> bool:
        return self.last == game.last_turn

    def describe(self, game: Game) -> str:
        return f"made turn {self.last} the last"


G = TypeVar("G", bound=FreeGame)


class FreeReferee(Referee[G]):
    """A theatre passes its class of game, and its own kinds of happening.

    One of its own with a shared `KIND`, such as a `Start`, takes the shared one's place.
    """

    def __init__(self, game: type[G], *kinds: Iterable[type[Play]]) -> None:
        super().__init__((Start, EndTurn, Concede, Abandon, Scored, LastTurn), *kinds)
        self._game = game

    def new_game(self, brief: Any) -> G:
        return self._game(brief)

    def plays_on(self, game: G) -> bool:
        return game.turn < game.last_turn

    def score(self, game: Any) -> Score:
        entered = (ScoreLine(s.side, s.turn, s.vp, s.reason) for s in game.every(Scored) if s.vp)
        lines = [*scoring.carried_in(game), *entered]
        points = Score((*lines, *scoring.floors(lines)))
        return scoring.stopped(game, points) or scoring.on_points(game, points)
