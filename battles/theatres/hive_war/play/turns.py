"""What a Hive War game needs to start, and how long it lasts."""

from pydantic import Field

from battles.log import DoesNotApply
from battles.play import turns
from battles.play.game import Play
from battles.play.turns import Abandon, Concede, EndTurn
from battles.theatres.hive_war.play.game import LAST_TURN, Game, Ruin, RuinNumber
from rulesdata.hive_war.pack import figure


class Start(turns.Start):
    ruins: int = Field(default=0, ge=0, le=40)
    """How many there are, where the map has none."""
    defender_ruins: tuple[RuinNumber, ...] = ()
    attacker_units: int = Field(default=0, ge=0, le=200)
    """For The Gauntlet, where the Attacker has no roster."""
    from_turn: int = Field(default=1, ge=1, le=LAST_TURN)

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
        game.ruins = ruins
        super().apply(game)


class LengthRoll(Play):
    KIND, ONCE, DICE = "length-roll", True, (6,)

    @property
    def plays_on(self) -> bool:
        return self.dice[0] >= figure("random-game-length", "plays_on")

    def apply(self, game: Game) -> None:
        if not game.mission.random_length or self.turn != game.mission.turns:
            raise DoesNotApply(f"There is no roll for game length after turn {self.turn}.")
        end = game.last(EndTurn, turn=self.turn)
        if end and end.wiped_out:
            raise DoesNotApply("No roll for game length follows Sudden Death.")

    def describe(self, game: Game) -> str:
        return f"rolled for game length: {'one more turn' if self.plays_on else 'the battle ends'}"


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


def plays_on(game: Game) -> bool | None:
    mission = game.mission
    if game.turn != mission.turns or not mission.random_length:
        return game.turn < mission.turns
    roll = game.last(LengthRoll)
    game.awaits_length_roll = roll is None
    return roll.plays_on if roll else None
