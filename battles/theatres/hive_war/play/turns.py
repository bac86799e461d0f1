"""How a game starts, moves from turn to turn, and ends."""

from collections.abc import Hashable
from typing import Literal

from pydantic import Field

from battles.log import DoesNotApply
from battles.theatres.hive_war.play.game import LAST_TURN, Game, Letter, Play, Ruin, RuinNumber
from rulesdata.hive_war.pack import pack

Score = Field(default=0, ge=0, le=99_999)


class Start(Play):
    """It carries what the mission needs and the set-up may not have."""

    KIND, IN_TURN, ONCE = "start", False, True
    ruins: int = Field(default=0, ge=0, le=40)
    """How many there are, where the map has none."""
    defender_ruins: tuple[RuinNumber, ...] = ()
    attacker_units: int = Field(default=0, ge=0, le=200)
    """For The Gauntlet, where the Attacker has no roster."""
    from_turn: int = Field(default=1, ge=1, le=LAST_TURN)
    vp_a: int = Score
    vp_b: int = Score
    """Scored on paper before `from_turn`."""

    def apply(self, game: Game) -> None:
        mission = game.mission
        if mission.has_roles and game.side_in_role("attacker") is None:
            raise DoesNotApply("Settle who attacks first.")
        if self.from_turn > mission.turns + mission.random_length:
            raise DoesNotApply(f"{mission.name} has no turn {self.from_turn}.")
        ruins = game.ruins or {n: Ruin(n) for n in range(1, self.ruins + 1)}
        if counts_ruins(mission.slug) and not ruins:
            raise DoesNotApply("This mission is scored on ruins. Say how many there are.")
        if mission.slug == "desperate-defence" and not self.defender_ruins:
            raise DoesNotApply("Tick at least one ruin in the Defender's zone (a ruling).")
        if missing := [number for number in self.defender_ruins if number not in ruins]:
            raise DoesNotApply(f"There is no ruin {missing[0]}.")
        if mission.slug == "the-gauntlet" and not (self.attacker_units or has_roster(game)):
            raise DoesNotApply("Say how many units the Attacker starts with.")
        game.ruins, game.first_turn = ruins, self.from_turn
        game.started = game.deployed = True

    def describe(self, game: Game) -> str:
        if self.from_turn == 1:
            return "started the battle"
        return f"took the battle up at turn {self.from_turn}, on {self.vp_a}–{self.vp_b}"


class EndTurn(Play):
    KIND, ONCE = "end-turn", True
    wiped_out: Literal["", "A", "B", "AB"] = ""
    """The sides with no models left on the table, which is Sudden Death."""
    nobody: bool = False
    """Takes a Sudden Death back, which the other phone's plain end of the turn must not do."""

    def is_repeat(self, game: Game) -> bool:
        end = game.last(EndTurn, turn=self.turn)
        is_plain = not (self.wiped_out or self.nobody)
        return end is not None and (is_plain or end.wiped_out == self.wiped_out)

    def describe(self, game: Game) -> str:
        sides = "both sides" if len(self.wiped_out) > 1 else f"side {self.wiped_out}"
        return f"ended turn {self.turn}" + (f", with {sides} wiped out" if self.wiped_out else "")


class LengthRoll(Play):
    KIND, ONCE, DICE = "length-roll", True, (6,)

    @property
    def plays_on(self) -> bool:
        return self.dice[0] >= pack().rules["random-game-length"].figures["plays_on"]

    def apply(self, game: Game) -> None:
        if not game.mission.random_length or self.turn != game.mission.turns:
            raise DoesNotApply(f"There is no roll for game length after turn {self.turn}.")
        end = game.last(EndTurn, turn=self.turn)
        if end and end.wiped_out:
            raise DoesNotApply("No roll for game length follows Sudden Death.")

    def describe(self, game: Game) -> str:
        return f"rolled for game length: {'one more turn' if self.plays_on else 'the battle ends'}"


class Concede(Play):
    KIND, ONCE = "concede", True
    side: Letter

    def subject(self) -> Hashable:
        return "stop"

    def describe(self, game: Game) -> str:
        return f"recorded that side {self.side} concedes"


class Abandon(Play):
    KIND, ONCE = "abandon", True

    def subject(self) -> Hashable:
        return "stop"

    def describe(self, game: Game) -> str:
        return "abandoned the battle"


HAPPENINGS = (Start, EndTurn, LengthRoll, Concede, Abandon)


def counts_ruins(mission: str) -> bool:
    return mission in (
        "street-by-street",
        "the-vital-ground",
        "total-domination",
        "desperate-defence",
    )


def has_roster(game: Game) -> bool:
    """Whether the Attacker's units are known."""
    army = game.brief.side(game.side_in_role("attacker") or "A").army
    return army is not None and bool(army.units)


def move_on(game: Game) -> bool:
    """Close the turn just replayed if it was ended. True if the game has reached another."""
    if game.turn == 0:
        game.turn = game.first_turn if game.started else 0
        return game.started
    end = game.last(EndTurn, turn=game.turn)
    if end:
        game.ended_turns.append(game.turn)
    if stop := game.facts.get("stop"):
        game.ending = "conceded" if isinstance(stop.happening, Concede) else "abandoned"
    elif end and end.wiped_out:
        game.ending = "sudden-death"
    elif end and _has_another_turn(game):
        game.turn += 1
        return True
    elif end and not game.awaits_length_roll:
        game.ending = "time"
    return False


def _has_another_turn(game: Game) -> bool:
    mission = game.mission
    if game.turn != mission.turns or not mission.random_length:
        return game.turn < mission.turns
    roll = game.last(LengthRoll)
    game.awaits_length_roll = roll is None
    return roll is not None and roll.plays_on
