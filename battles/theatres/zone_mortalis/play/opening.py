"""Steps 6 and 7, Reserves, and who plays first. Any of it may be skipped."""

from typing import Literal

from pydantic import Field

from battles.log import DoesNotApply
from battles.play import opening, reserves
from battles.play.game import Game, Letter
from battles.play.opening import DeployedFirst
from battles.play.reserves import Arrival, in_reserve
from rulesdata.zone_mortalis.army import is_flyer
from rulesdata.zone_mortalis.pack import figure, pack

RESERVES_STEP, DEPLOYMENT_STEP = 6, 7


class StepDone(opening.StepDone):
    DEPLOYS = DEPLOYMENT_STEP
    step: int = Field(ge=RESERVES_STEP, le=DEPLOYMENT_STEP)

    @property
    def name(self) -> str:
        return next(step.name for step in pack().steps.values() if step.number == self.step)


class RollOff(opening.RollOff):
    about: Literal["reserves", "deployment"]

    def describe(self, game: Game) -> str:
        task = "declares Reserves" if self.about == "reserves" else "deploys"
        return f"rolled off: side {self.loser} loses, and {task} first"


class InReserve(reserves.InReserve):
    def apply(self, game: Game) -> None:
        super().apply(game)
        army = game.army(self.side)
        units = {unit.id for unit in army.units if not is_flyer(unit)} if army else set()
        if self.held and self.unit in game.unit_names[self.side].keys() - units:
            raise DoesNotApply("Under No Fly Zone a Flyer never deploys, even from Reserve.")
        if self.held and units and units <= {self.unit, *in_reserve(game, self.side)}:
            raise DoesNotApply("Each side must deploy at least one unit.")


class ReserveRoll(reserves.ReserveRoll):
    @property
    def needs(self) -> int:
        return figure("reserves", "arrives")


class Seize(opening.Seize):
    @property
    def needs(self) -> int:
        return figure("seize-the-initiative", "seizes")


HAPPENINGS = (StepDone, RollOff, InReserve, Arrival, ReserveRoll, DeployedFirst, Seize)


def declares_first(game: Game) -> Letter | None:
    roll = game.last(RollOff, about="reserves")
    return roll.loser if roll else None


def due_first(game: Game) -> Letter | None:
    """Who deployed first: as the players say, or else the loser of that roll-off."""
    noted, roll = game.last(DeployedFirst), game.last(RollOff, about="deployment")
    return noted.side if noted else roll.loser if roll else None


def first_player(game: Game) -> Letter:
    return opening.after_seizing(game, due_first(game) or "A")
