"""Secondary objectives, and the two things that raise their value."""

from collections.abc import Hashable, Iterator
from typing import Literal

from pydantic import Field

from battles.log import DoesNotApply
from battles.score import ScoreLine
from battles.theatres.hive_war.play import effects
from battles.theatres.hive_war.play.claims import Feat
from battles.theatres.hive_war.play.game import LETTERS, Game, Letter, Play
from rulesdata.hive_war.pack import pack

Objective = Literal["slay-the-warlord", "first-strike", "giant-killer", "last-man-standing"]
FIRST_STRIKE, LAST_MAN = "first-strike", "last-man-standing"
BUNKER, COGITATOR = "command-bunker", "strategic-cogitator-array"


class Secondary(Feat):
    KIND = "secondary"
    side: Letter
    objective: Objective
    on_paper: bool = False
    """Scored before the tracker took the game up, so its VP are among those carried in."""

    def about(self) -> tuple[str, ...]:
        return self.side, self.objective

    def check(self, game: Game) -> None:
        _require_in_use(game, self.objective)
        if self.objective == LAST_MAN:
            raise DoesNotApply("Last Man Standing is settled when the battle ends.")
        if self.on_paper and game.first_turn == 1:
            raise DoesNotApply("No turn of this battle was played on paper.")
        if self.done and not self.on_paper and not is_open(self.objective, self.turn):
            raise DoesNotApply("First Strike can be scored only in turn 1.")

    def describe(self, game: Game) -> str:
        name = name_of(self.objective)
        if not self.done:
            return f"took {name} back from side {self.side}"
        return f"gave {name} to side {self.side}{', as scored on paper' if self.on_paper else ''}"


class MoreStanding(Play):
    """Asked for the turn in which the battle ended, so a further turn asks again."""

    KIND, ONCE = "more-standing", True
    side: Literal["A", "B", "neither"]

    def apply(self, game: Game) -> None:
        _require_in_use(game, LAST_MAN)

    def describe(self, game: Game) -> str:
        who = "neither side" if self.side == "neither" else f"side {self.side}"
        return f"noted that {who} has more units standing"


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
        _require_in_use(game, self.objective)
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
        _require_in_use(game, self.objective)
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
    return {each.slug: each.vp for each in game.mission.secondaries}


def _require_in_use(game: Game, objective: str) -> None:
    if objective not in values_of(game):
        raise DoesNotApply(f"{game.mission.name} does not use {name_of(objective)}.")


def is_open(objective: str, turn: int) -> bool:
    """Whether it can be scored in the course of that turn."""
    return objective != LAST_MAN and (objective != FIRST_STRIKE or turn == 1)


def has_bunker(game: Game, letter: str) -> bool:
    return any(pick.slug == BUNKER for pick in game.picks(letter))


def bunker_choice(game: Game, letter: str, turn: int) -> str | None:
    boost = game.last(BunkerBoost, turn=turn, side=letter)
    return boost.objective if boost else None


def cogitations(game: Game, letter: str) -> list[CogitatorBoost]:
    return [each for each in game.every(CogitatorBoost) if each.side == letter]


def asks_last_man(game: Game) -> bool:
    return game.ending == "time" and LAST_MAN in values_of(game)


def more_standing(game: Game) -> MoreStanding | None:
    return game.last(MoreStanding, turn=game.turn)


def turn_lines(game: Game, turn: int) -> Iterator[ScoreLine]:
    for letter in LETTERS:
        for objective in values_of(game):
            claim = Secondary.claim(game, letter, objective)
            if claim and claim.turn == turn and not claim.on_paper:
                yield from _scored(game, letter, objective, turn)


def end_lines(game: Game) -> Iterator[ScoreLine]:
    answer = more_standing(game) if asks_last_man(game) else None
    if answer and answer.side != "neither":
        yield from _scored(game, answer.side, LAST_MAN, None)


def _scored(game: Game, letter: str, objective: str, turn: int | None) -> Iterator[ScoreLine]:
    name = name_of(objective)
    yield ScoreLine(letter, turn, values_of(game)[objective], name)
    if turn and bunker_choice(game, letter, turn) == objective:
        rise = pack().stratagems[BUNKER].figures["rise"]
        yield ScoreLine(letter, turn, rise, f"{name}, raised by the Command Bunker")
    boosts = cogitations(game, letter)
    if any(each.objective == objective and each.turn <= (turn or game.turn) for each in boosts):
        rise = pack().assets[COGITATOR].figures["rise"]
        yield ScoreLine(letter, turn, rise, f"{name}, raised by a Strategic Cogitator Array")
