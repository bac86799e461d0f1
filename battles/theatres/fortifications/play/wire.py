"""Razorwire: who is caught in it, and vehicles that tear it up."""

from collections.abc import Hashable

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Game, Letter, Play, Words
from battles.theatres.fortifications.play.naming import Number, structure_of, title_of
from rulesdata.fortifications.odds import escapes_on, tears_on
from rulesdata.fortifications.structures import RAZORWIRE


class InWire(Play):
    """A model goes by whatever name its player gives it."""

    side: Letter
    model: Words = Field(min_length=1, max_length=60)
    nth: int = Field(default=1, ge=1, le=9999)
    """Its place among the battle's entries about wire, so that two phones count it once."""

    @property
    def who(self) -> tuple[str, str]:
        return self.side, self.model.casefold()

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.who, self.nth


class WireTest(InWire):
    KIND, ONCE, DICE = "wire-test", True, (6,)
    initiative: int = Field(ge=1, le=10)
    wholly: bool = False

    @property
    def is_free(self) -> bool:
        return self.dice[0] <= escapes_on(self.initiative, wholly=self.wholly)

    def apply(self, game: Game) -> None:
        if not any(each.kind == RAZORWIRE for each in game.brief.structures):
            raise DoesNotApply("This battle has no razorwire.")

    def describe(self, game: Game) -> str:
        return (
            f"tested {self.model} of side {self.side}, {'wholly' if self.wholly else 'partly'} in "
            f"wire, on Initiative {self.initiative}: {'free' if self.is_free else 'caught'}"
        )


class OutOfWire(InWire):
    """With no test: it is a casualty, or the wire has gone."""

    KIND = "out-of-wire"

    def apply(self, game: Game) -> None:
        if all(each.who != self.who for each in caught(game, self.turn)):
            raise DoesNotApply(f"{self.model} is not caught in wire.")

    def describe(self, game: Game) -> str:
        return f"took {self.model} of side {self.side} out of the wire"


class Tear(Play):
    KIND, ONCE, DICE = "tear-wire", True, (6,)
    structure: Number
    nth: int = Field(default=1, ge=1, le=9999)
    ram: bool = False

    @property
    def is_torn(self) -> bool:
        return self.dice[0] >= tears_on(ram=self.ram)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.structure, self.nth

    def apply(self, game: Game) -> None:
        structure_of(game.brief, self.structure, RAZORWIRE)

    def describe(self, game: Game) -> str:
        vehicle = "a vehicle with a ram or blade" if self.ram else "a vehicle"
        result = "tearing it up" if self.is_torn else "which held"
        return f"drove {vehicle} over {title_of(game.brief, self.structure)}, {result}"


HAPPENINGS = (WireTest, OutOfWire, Tear)


def caught(game: Game, turn: int) -> list[WireTest]:
    """The failed test of each model that is still held."""
    latest = {each.who: each for each in game.every(InWire) if each.turn <= turn}
    return [each for each in latest.values() if isinstance(each, WireTest) and not each.is_free]
