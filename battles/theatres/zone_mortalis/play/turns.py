"""What a Zone Mortalis game needs to start, and the two halves of a Battle Turn."""

from typing import Annotated

from pydantic import Field, StringConstraints

from battles.log import DoesNotApply
from battles.play import turns
from battles.play.game import LETTERS, Play
from battles.play.turns import Abandon, Concede, EndTurn
from battles.theatres.zone_mortalis.play.game import Door, Game, Worth
from rulesdata.zone_mortalis.pack import figure

MOST_DOORS = 99
Terminal = Annotated[str, StringConstraints(pattern=r"^(0|[AB][1-9])$")]


class Start(turns.Start):
    doors: int = Field(default=0, ge=0, le=MOST_DOORS)
    """How many there are, where the map has none."""
    terminals: tuple[Terminal, ...] = Field(default=(), max_length=9)
    """For Terminal Control taken up from paper, each marker's owner and value: "A2", or "0"."""

    def apply(self, game: Game) -> None:
        mission = game.mission
        if self.from_turn > mission.turns:
            raise DoesNotApply(f"{mission.name} has no turn {self.from_turn}.")
        if any(each != "0" for each in self.terminals):
            game.first_worths = self._worths(game)
        game.doors = game.doors or {n: Door(n) for n in range(1, self.doors + 1)}
        super().apply(game)

    def _worths(self, game: Game) -> tuple[Worth, ...]:
        mission, most = game.mission, figure("interfacing", "most")
        if not mission.interfacing or self.from_turn == 1:
            raise DoesNotApply("Only Terminal Control taken up from paper starts with values.")
        worths = tuple(
            Worth(0) if each == "0" else Worth(int(each[1]), LETTERS[each[0] == "B"])
            for each in self.terminals
        )
        if len(worths) != mission.markers or any(each.value > most for each in worths):
            raise DoesNotApply(f"Give all {mission.markers} terminals a value from 0 to {most}.")
        return worths


class EndPlayerTurn(Play):
    """Ends a Battle Turn's first Player Turn. The second ends with the Battle Turn."""

    KIND, ONCE = "end-player-turn", True

    def apply(self, game: Game) -> None:
        game.halfway.add(self.turn)

    def describe(self, game: Game) -> str:
        return f"ended side {game.first}'s Player Turn"


HAPPENINGS = (Start, EndPlayerTurn, EndTurn, Concede, Abandon)
