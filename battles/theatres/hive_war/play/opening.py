"""The last steps before turn 1, and Reserves."""

from collections.abc import Hashable

from pydantic import Field

from battles.log import DoesNotApply
from battles.play import opening, reserves
from battles.play.game import Letter, Play, Words
from battles.play.opening import DeployedFirst, GoesFirst
from battles.play.reserves import Arrival, InReserve, unit_name
from battles.theatres.hive_war.play.game import Game
from rulesdata.hive_war.pack import figure, pack

DEPLOYMENT_STEP = 9


class StepDone(opening.StepDone):
    DEPLOYS = DEPLOYMENT_STEP
    step: int = Field(ge=5, le=DEPLOYMENT_STEP)

    @property
    def name(self) -> str:
        return next(step.name for step in pack().steps.values() if step.number == self.step)


class ReserveRoll(reserves.ReserveRoll):
    @property
    def needs(self) -> int:
        return figure("reserves", "arrives")


class EdgeRoll(Play):
    """In The Gauntlet, the edge by which one of the Defender's units comes on."""

    KIND, ONCE, DICE = "edge-roll", True, (6,)
    side: Letter
    unit: Words

    @property
    def edge(self) -> str:
        highest = pack().missions["the-gauntlet"].figures["entry_up_to"]
        return "Entry" if self.dice[0] <= highest else "Exit"

    def subject(self) -> Hashable:
        return self.KIND, self.side, self.unit

    def apply(self, game: Game) -> None:
        if not rolls_for_edge(game, self.side):
            raise DoesNotApply("Only the Defender in The Gauntlet rolls for an edge.")

    def describe(self, game: Game) -> str:
        return f"rolled for {unit_name(game, self.side, self.unit)}: the {self.edge} edge"


class DuskAndDawn(Play):
    KIND, IN_TURN, ONCE, DICE = "dusk-and-dawn", False, True, (6,)

    @property
    def outcome(self) -> str:
        if self.dice[0] == figure("dusk-and-dawn", "dawn"):
            return "night in turn 1"
        if self.dice[0] == figure("dusk-and-dawn", "dusk"):
            return f"night in turn {figure('dusk-and-dawn', 'dusk_turn')}, if there is one"
        return "daylight throughout"

    def describe(self, game: Game) -> str:
        return f"rolled for Dusk & Dawn: {self.outcome}"


class Seize(opening.Seize):
    @property
    def needs(self) -> int:
        return figure("seize-the-initiative", "seizes")


HAPPENINGS = (
    StepDone, InReserve, Arrival, ReserveRoll, EdgeRoll, DeployedFirst, DuskAndDawn, GoesFirst,
    Seize,
)  # fmt: skip


def rolls_for_edge(game: Game, letter: str) -> bool:
    return game.mission.slug == "the-gauntlet" and letter == game.side_in_role("defender")


def due_first(game: Game) -> Letter | None:
    """Before any Seize the Initiative. In a mission with roles it is the Attacker."""
    noted = game.last(GoesFirst)
    return noted.side if noted else game.side_in_role("attacker")


def first_player(game: Game) -> Letter | None:
    due = due_first(game)
    return opening.after_seizing(game, due) if due else None


def is_night(game: Game, turn: int) -> bool:
    roll = game.last(DuskAndDawn)
    if roll is None:
        return False
    if roll.dice[0] == figure("dusk-and-dawn", "dawn"):
        return turn <= 1
    is_dusk = roll.dice[0] == figure("dusk-and-dawn", "dusk")
    return is_dusk and turn >= figure("dusk-and-dawn", "dusk_turn")
