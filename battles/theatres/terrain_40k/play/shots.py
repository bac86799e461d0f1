"""Player Turns, and who made ranged attacks in each: what Hidden depends on."""

from collections.abc import Hashable

from pydantic import Field, field_validator

from battles.log import DoesNotApply
from battles.play.game import Letter, Play, Words
from battles.theatres.terrain_40k.play.game import Game, PlayerTurn, TypedUnit
from rulesdata.terrain_40k.keywords import CHOICES

MOST_TYPED = 60
LONGEST_NAME = 60


class FirstPlayer(Play):
    KIND, IN_TURN = "first-player", False
    side: Letter

    def apply(self, game: Game) -> None:
        game.first = self.side

    def describe(self, game: Game) -> str:
        return f"gave side {self.side} the first Player Turn"


class ToPlay(Play):
    KIND = "to-play"
    side: Letter

    def apply(self, game: Game) -> None:
        if self.side == game.first:
            game.halfway.discard(self.turn)
        else:
            game.halfway.add(self.turn)

    def is_repeat(self, game: Game) -> bool:
        return game.now(self.turn).side == self.side

    def describe(self, game: Game) -> str:
        return f"made it side {self.side}'s Player Turn in turn {self.turn}"


class NameUnit(Play):
    """A unit that is on no roster. Naming it again changes its keyword."""

    KIND, IN_TURN = "name-unit", False
    side: Letter
    name: Words = Field(min_length=1, max_length=LONGEST_NAME)
    keyword: str = CHOICES[0]

    @field_validator("keyword")
    @classmethod
    def _is_known(cls, keyword: str) -> str:
        if keyword not in CHOICES:
            raise ValueError(f"choose from {', '.join(CHOICES)}")
        return keyword

    @property
    def key(self) -> str:
        return f"typed:{self.name.casefold()}"

    def subject(self) -> Hashable:
        return self.KIND, self.side, self.key

    def apply(self, game: Game) -> None:
        is_full = sum(side == self.side for side, _ in game.typed) >= MOST_TYPED
        if is_full and (self.side, self.key) not in game.typed:
            raise DoesNotApply(f"A side can name at most {MOST_TYPED} units.")
        game.typed[self.side, self.key] = TypedUnit(self.name, self.keyword)

    def describe(self, game: Game) -> str:
        return f"listed {self.name} ({self.keyword}) for side {self.side}"


class Shot(Play):
    """A shot in a turn's second Player Turn also shows that it has begun."""

    KIND = "shot"
    side: Letter
    unit: Words = Field(min_length=1)
    during: Letter
    """Whose Player Turn it was: a unit may also shoot in its opponent's."""
    shot: bool = True

    @property
    def mark(self) -> tuple[PlayerTurn, str, str]:
        return PlayerTurn(self.turn, self.during), self.side, self.unit

    def subject(self) -> Hashable:
        return self.KIND, self.mark

    def apply(self, game: Game) -> None:
        if game.unit_name(self.side, self.unit) is None:
            raise DoesNotApply(f"Side {self.side} has no such unit.")
        if not self.shot:
            game.shots.discard(self.mark)
            return
        game.shots.add(self.mark)
        if self.during != game.first:
            game.halfway.add(self.turn)

    def is_repeat(self, game: Game) -> bool:
        return (self.mark in game.shots) == self.shot

    def describe(self, game: Game) -> str:
        name = game.unit_name(self.side, self.unit) or "a unit"
        did = "shot" if self.shot else "did not shoot"
        return f"noted that side {self.side}'s {name} {did} in {self.during}'s turn {self.turn}"


HAPPENINGS = (FirstPlayer, ToPlay, NameUnit, Shot)
