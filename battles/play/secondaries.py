"""The secondary objectives of the Horus Heresy, for the theatres of that game."""

from collections.abc import Iterator, Sequence
from typing import Literal, Protocol

from battles.log import DoesNotApply
from battles.play.claims import Feat
from battles.play.game import LETTERS, Game, Letter, Play
from battles.score import ScoreLine
from rulesdata.schema import SecondaryValue

Objective = Literal["slay-the-warlord", "first-strike", "giant-killer", "last-man-standing"]
FIRST_STRIKE, LAST_MAN = "first-strike", "last-man-standing"


class Mission(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def secondaries(self) -> Sequence[SecondaryValue]: ...


class HeresyGame(Game):
    """What the secondaries need from a theatre's pack."""

    @property
    def mission(self) -> Mission:
        raise NotImplementedError

    @property
    def secondaries(self) -> dict[str, int]:
        """By slug, the VP of each one in use."""
        return {each.slug: each.vp for each in self.mission.secondaries}

    def name_of(self, objective: str) -> str:
        raise NotImplementedError


class Secondary(Feat):
    KIND = "secondary"
    side: Letter
    objective: Objective
    on_paper: bool = False
    """Scored before the tracker took the game up, so its VP are among those carried in."""

    def about(self) -> tuple[str, ...]:
        return self.side, self.objective

    def check(self, game: HeresyGame) -> None:
        require_in_use(game, self.objective)
        if self.objective == LAST_MAN:
            raise DoesNotApply("Last Man Standing is settled when the battle ends.")
        if self.on_paper and game.first_turn == 1:
            raise DoesNotApply("No turn of this battle was played on paper.")
        if self.done and not self.on_paper and not is_open(self.objective, self.turn):
            raise DoesNotApply("First Strike can be scored only in turn 1.")

    def describe(self, game: HeresyGame) -> str:
        name = game.name_of(self.objective)
        if not self.done:
            return f"took {name} back from side {self.side}"
        return f"gave {name} to side {self.side}{', as scored on paper' if self.on_paper else ''}"


class MoreStanding(Play):
    """Asked for the turn in which the battle ended, so a further turn asks again."""

    KIND, ONCE = "more-standing", True
    side: Literal["A", "B", "neither"]

    def apply(self, game: HeresyGame) -> None:
        require_in_use(game, LAST_MAN)

    def describe(self, game: HeresyGame) -> str:
        who = "neither side" if self.side == "neither" else f"side {self.side}"
        return f"noted that {who} has more units standing"


def require_in_use(game: HeresyGame, objective: str) -> None:
    if objective not in game.secondaries:
        raise DoesNotApply(f"{game.mission.name} does not use {game.name_of(objective)}.")


def is_open(objective: str, turn: int) -> bool:
    """Whether it can be scored in the course of that turn."""
    return objective != LAST_MAN and (objective != FIRST_STRIKE or turn == 1)


def asks_last_man(game: HeresyGame) -> bool:
    return game.ending == "time" and LAST_MAN in game.secondaries


def more_standing(game: HeresyGame) -> MoreStanding | None:
    return game.last(MoreStanding, turn=game.turn)


def missing(game: HeresyGame) -> str:
    """The question that the result waits for, if any."""
    if asks_last_man(game) and more_standing(game) is None:
        return "For Last Man Standing: who has more units on the table, not counting Routed ones?"
    return ""


def scored_in(game: HeresyGame, turn: int | None) -> Iterator[tuple[str, ScoreLine]]:
    """Each objective's slug and line, for a turn or, with None, for the end of the battle."""
    values = game.secondaries
    if turn is None:
        answer = more_standing(game) if asks_last_man(game) else None
        if answer and answer.side != "neither":
            yield LAST_MAN, ScoreLine(answer.side, None, values[LAST_MAN], game.name_of(LAST_MAN))
        return
    for letter in LETTERS:
        for objective, vp in values.items():
            claim = Secondary.claim(game, letter, objective)
            if claim and claim.turn == turn and not claim.on_paper:
                yield objective, ScoreLine(letter, turn, vp, game.name_of(objective))
