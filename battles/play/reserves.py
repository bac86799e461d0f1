"""Units that are held back at the start, and their arrival."""

from collections.abc import Hashable

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Game, Letter, Play, Words


class InReserve(Play):
    KIND, IN_TURN = "in-reserve", False
    side: Letter
    unit: Words = Field(min_length=1)
    """A unit's id, or its typed name where the side has no roster."""
    held: bool = True

    def subject(self) -> Hashable:
        return self.KIND, self.side, self.unit

    def apply(self, game: Game) -> None:
        army = game.army(self.side)
        if army and army.units and all(unit.id != self.unit for unit in army.units):
            raise DoesNotApply("That unit is not in the army.")

    def describe(self, game: Game) -> str:
        name = unit_name(game, self.side, self.unit)
        return f"{'put' if self.held else 'took'} {name} {'in' if self.held else 'out of'} Reserve"


class Arrival(Play):
    """A unit comes on with no roll, as the rulebook allows in ways that we do not have."""

    KIND, ONCE = "arrival", True
    side: Letter
    unit: Words

    @property
    def arrives(self) -> bool:
        return True

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side, self.unit

    def apply(self, game: Game) -> None:
        if self.unit not in in_reserve(game, self.side):
            raise DoesNotApply(f"{unit_name(game, self.side, self.unit)} is not in Reserve.")

    def describe(self, game: Game) -> str:
        return f"brought {unit_name(game, self.side, self.unit)} on from Reserve"


class ReserveRoll(Arrival):
    KIND, DICE = "reserve-roll", (6,)

    @property
    def needs(self) -> int:
        """From the theatre's pack."""
        raise NotImplementedError

    @property
    def arrives(self) -> bool:
        return self.dice[0] >= self.needs

    def describe(self, game: Game) -> str:
        name = unit_name(game, self.side, self.unit)
        return f"rolled for {name}: it {'arrives' if self.arrives else 'stays in Reserve'}"


def unit_name(game: Game, letter: str, unit: str) -> str:
    return game.unit_names[letter].get(unit, unit)


def in_reserve(game: Game, letter: str, before_turn: int | None = None) -> list[str]:
    """The units that have not come on yet, or had not as `before_turn` began."""
    arrived = {
        each.unit
        for each in game.every(Arrival)
        if each.side == letter and each.arrives and (before_turn is None or each.turn < before_turn)
    }
    held = (each.unit for each in game.every(InReserve) if each.side == letter and each.held)
    return [unit for unit in held if unit not in arrived]
