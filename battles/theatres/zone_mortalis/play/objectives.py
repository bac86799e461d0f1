"""Objective Markers: who controls them, Interfacing, and where Signal Influx puts them."""

from collections.abc import Hashable, Sequence

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Play
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.play.game import Attempt, Game, InPlayerTurn, Worth
from rulesdata.zone_mortalis.control import interfaced
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import INFLUX_FACES, influx_point
from rulesdata.zone_mortalis.switches import InfluxDie

INFLUX = "signal-influx"


class AtMarker(InPlayerTurn):
    marker: int = Field(ge=1, le=9)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side, self.marker

    def claims(self, game: Game) -> dict[int, Attempt]:
        if self.marker > game.mission.markers:
            raise DoesNotApply(f"There is no marker {self.marker}.")
        return game.controlled.setdefault((self.turn, self.side), {})


class Control(AtMarker):
    """It holds for this Victory Sub-Phase alone. Giving it up drops any attempt to Interface."""

    KIND = "control"
    held: bool = True

    def apply(self, game: Game) -> None:
        if self.held:
            self.claims(game).setdefault(self.marker, "none")
        else:
            self.claims(game).pop(self.marker, None)

    def is_repeat(self, game: Game) -> bool:
        return (self.marker in game.controls(self.turn, self.side)) == self.held

    def describe(self, game: Game) -> str:
        change = "gave marker {} to" if self.held else "took marker {} from"
        return f"{change.format(self.marker)} side {self.side}"


class Interface(AtMarker):
    """The Player Turn's one attempt, so a second restates it. Only a controller can make it."""

    KIND = "interface"
    result: Attempt

    def apply(self, game: Game) -> None:
        if not game.mission.interfacing:
            raise DoesNotApply(f"{game.mission.name} has no Interfacing.")
        claims = self.claims(game)
        if self.result != "none" or self.marker in claims:
            claims[self.marker] = self.result

    def is_repeat(self, game: Game) -> bool:
        return game.controls(self.turn, self.side).get(self.marker, "none") == self.result

    def describe(self, game: Game) -> str:
        check = f"side {self.side}'s Check at marker {self.marker}"
        return f"took back {check}" if self.result == "none" else f"marked {check} {self.result}"


class Influx(Play):
    """A die across and a die down for each marker. A pair that came up already is passed over."""

    KIND, ONCE = "influx", True
    die: InfluxDie = "d5"
    """Filled in from the battle's switch."""

    @property
    def rolls(self) -> list[tuple[int, int]]:
        return _distinct_pairs(self.dice)

    def next_die(self, thrown: Sequence[int]) -> int | None:
        is_done = len(_distinct_pairs(thrown)) == pack().missions[INFLUX].markers
        return None if is_done else INFLUX_FACES[self.die]

    def completed(self, brief: Brief) -> Play:
        placed = len(self.rolls)
        if placed < min(len(self.dice) // 2, pack().missions[INFLUX].markers):
            raise DoesNotApply("Two markers share an intersection. Roll both dice again for one.")
        return self.model_copy(update={"die": brief.switches.influx_die})

    def apply(self, game: Game) -> None:
        if not game.mission.rolled_markers:
            raise DoesNotApply(f"The markers of {game.mission.name} are not rolled for.")
        game.signals[self.turn] = tuple(influx_point(h, v, self.die) for h, v in self.rolls)

    def describe(self, game: Game) -> str:
        places = "; ".join(f"{h} across, {v} down" for h, v in self.rolls)
        return f"rolled for the markers: {places}"


HAPPENINGS = (Control, Interface, Influx)


def _distinct_pairs(dice: Sequence[int]) -> list[tuple[int, int]]:
    return list(dict.fromkeys(zip(dice[::2], dice[1::2], strict=False)))


def settle_worths(game: Game) -> None:
    """Interfacing goes by the order of play and comes before scoring, however it was tapped."""
    worths = list(game.worths.get((game.turn - 1, game.order[1]), game.first_worths))
    for side in game.order:
        for marker, attempt in game.controls(game.turn, side).items():
            if attempt == "passed":
                was = worths[marker - 1]
                worths[marker - 1] = Worth(*interfaced(was.value, was.owner, side))
        game.worths[game.turn, side] = tuple(worths)
