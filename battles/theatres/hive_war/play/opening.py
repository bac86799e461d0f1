"""The last steps before turn 1, and Reserves."""

from collections.abc import Hashable

from pydantic import Field

from battles.log import DoesNotApply
from battles.theatres.hive_war.play.game import Game, Letter, Play, Words
from rulesdata.hive_war.pack import pack

DEPLOYMENT_STEP = 9


def _figure(rule: str, name: str) -> int:
    return pack().rules[rule].figures[name]


class StepDone(Play):
    KIND, IN_TURN = "step", False
    step: int = Field(ge=5, le=DEPLOYMENT_STEP)

    def subject(self) -> Hashable:
        return self.KIND, self.step

    def apply(self, game: Game) -> None:
        game.deployed |= self.step == DEPLOYMENT_STEP

    def describe(self, game: Game) -> str:
        step = next(step for step in pack().steps.values() if step.number == self.step)
        return f"finished step {self.step} ({step.name.lower()})"


class InReserve(Play):
    KIND, IN_TURN = "in-reserve", False
    side: Letter
    unit: Words = Field(min_length=1)
    """A unit's id, or its typed name where the side has no roster."""
    held: bool = True

    def subject(self) -> Hashable:
        return self.KIND, self.side, self.unit

    def apply(self, game: Game) -> None:
        army = game.brief.side(self.side).army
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
    def arrives(self) -> bool:
        return self.dice[0] >= _figure("reserves", "arrives")

    def describe(self, game: Game) -> str:
        name = unit_name(game, self.side, self.unit)
        return f"rolled for {name}: it {'arrives' if self.arrives else 'stays in Reserve'}"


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


class DeployedFirst(Play):
    KIND, IN_TURN, ONCE = "deployed-first", False, True
    side: Letter

    def describe(self, game: Game) -> str:
        return f"noted that side {self.side} deployed first"


class DuskAndDawn(Play):
    KIND, IN_TURN, ONCE, DICE = "dusk-and-dawn", False, True, (6,)

    @property
    def outcome(self) -> str:
        if self.dice[0] == _figure("dusk-and-dawn", "dawn"):
            return "night in turn 1"
        if self.dice[0] == _figure("dusk-and-dawn", "dusk"):
            return f"night in turn {_figure('dusk-and-dawn', 'dusk_turn')}, if there is one"
        return "daylight throughout"

    def describe(self, game: Game) -> str:
        return f"rolled for Dusk & Dawn: {self.outcome}"


class GoesFirst(Play):
    KIND, IN_TURN, ONCE = "goes-first", False, True
    side: Letter

    def describe(self, game: Game) -> str:
        return f"noted that side {self.side} is due to go first"


class Seize(Play):
    KIND, IN_TURN, ONCE, DICE = "seize", False, True, (6,)

    @property
    def succeeds(self) -> bool:
        return self.dice[0] >= _figure("seize-the-initiative", "seizes")

    def describe(self, game: Game) -> str:
        return f"rolled to Seize the Initiative: {'seized' if self.succeeds else 'not seized'}"


HAPPENINGS = (
    StepDone, InReserve, Arrival, ReserveRoll, EdgeRoll, DeployedFirst, DuskAndDawn, GoesFirst,
    Seize,
)  # fmt: skip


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


def rolls_for_edge(game: Game, letter: str) -> bool:
    return game.mission.slug == "the-gauntlet" and letter == game.side_in_role("defender")


def due_first(game: Game) -> Letter | None:
    """Before any Seize the Initiative. In a mission with roles it is the Attacker."""
    noted = game.last(GoesFirst)
    return noted.side if noted else game.side_in_role("attacker")


def first_player(game: Game) -> Letter | None:
    due, seize = due_first(game), game.last(Seize)
    if due and seize and seize.succeeds:
        return "B" if due == "A" else "A"
    return due


def is_night(game: Game, turn: int) -> bool:
    roll = game.last(DuskAndDawn)
    if roll is None:
        return False
    if roll.dice[0] == _figure("dusk-and-dawn", "dawn"):
        return turn <= 1
    is_dusk = roll.dice[0] == _figure("dusk-and-dawn", "dusk")
    return is_dusk and turn >= _figure("dusk-and-dawn", "dusk_turn")
