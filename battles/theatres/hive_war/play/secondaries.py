"""The two things that raise the value of a secondary objective."""

from collections.abc import Hashable, Iterator

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Letter, Play
from battles.play.secondaries import (
    MoreStanding,
    Objective,
    Secondary,
    require_in_use,
    scored_in,
)
from battles.score import ScoreLine
from battles.theatres.hive_war.play import effects
from battles.theatres.hive_war.play.game import Game
from rulesdata.hive_war.pack import pack

BUNKER, COGITATOR = "command-bunker", "strategic-cogitator-array"


class BunkerBoost(Play):
    KIND, ONCE = "bunker-boost", True
    side: Letter
    objective: Objective | None = None
    """None takes it back."""

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side

    def apply(self, game: Game) -> None:
        if self.objective is None:
            return
        require_in_use(game, self.objective)
        if not has_bunker(game, self.side):
            raise DoesNotApply(f"Side {self.side} has no Command Bunker in play.")
        if not effects.bunker_stands(game, self.side):
            raise DoesNotApply(
                "A Command Bunker works only once revealed, and while its ruin stands."
            )

    def describe(self, game: Game) -> str:
        if self.objective is None:
            return f"left side {self.side}'s Command Bunker unused"
        return f"raised {name_of(self.objective)} with side {self.side}'s Command Bunker"


class CogitatorBoost(Play):
    KIND, ONCE = "cogitator-boost", True
    side: Letter
    request: int = Field(default=1, ge=1, le=99)
    """Which of the side's successful requests it follows."""
    objective: Objective

    def subject(self) -> Hashable:
        return self.KIND, self.side, self.request

    def apply(self, game: Game) -> None:
        require_in_use(game, self.objective)
        if self.request > effects.cogitators_spent(game, self.side):
            raise DoesNotApply("A successful roll for a Strategic Cogitator Array comes first.")
        others = (each for each in cogitations(game, self.side) if each.request != self.request)
        if any(each.objective == self.objective for each in others):
            raise DoesNotApply(f"{name_of(self.objective)} has been raised that way already.")

    def describe(self, game: Game) -> str:
        return f"raised {name_of(self.objective)} with side {self.side}'s Cogitator Array"


HAPPENINGS = (Secondary, MoreStanding, BunkerBoost, CogitatorBoost)


def name_of(objective: str) -> str:
    return pack().rules[objective].name


def values_of(game: Game) -> dict[str, int]:
    """The VP of each secondary in use."""
    return game.secondaries


def has_bunker(game: Game, letter: str) -> bool:
    return any(pick.slug == BUNKER for pick in game.picks(letter))


def bunker_choice(game: Game, letter: str, turn: int) -> str | None:
    boost = game.last(BunkerBoost, turn=turn, side=letter)
    return boost.objective if boost else None


def cogitations(game: Game, letter: str) -> list[CogitatorBoost]:
    return [each for each in game.every(CogitatorBoost) if each.side == letter]


def lines(game: Game, turn: int | None) -> Iterator[ScoreLine]:
    """For a turn or, with None, for the end of the battle."""
    for objective, line in scored_in(game, turn):
        yield line
        yield from _raised(game, line.side, objective, turn)


def _raised(game: Game, letter: str, objective: str, turn: int | None) -> Iterator[ScoreLine]:
    name = name_of(objective)
    if turn and bunker_choice(game, letter, turn) == objective:
        rise = pack().stratagems[BUNKER].figures["rise"]
        yield ScoreLine(letter, turn, rise, f"{name}, raised by the Command Bunker")
    boosts = cogitations(game, letter)
    if any(each.objective == objective and each.turn <= (turn or game.turn) for each in boosts):
        rise = pack().assets[COGITATOR].figures["rise"]
        yield ScoreLine(letter, turn, rise, f"{name}, raised by a Strategic Cogitator Array")
