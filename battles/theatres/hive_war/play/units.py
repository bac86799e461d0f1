"""What has become of each side's units."""

from collections.abc import Hashable
from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.claims import Feat
from battles.play.game import Letter, Play, Words
from battles.play.reserves import in_reserve
from battles.theatres.hive_war.play.game import Game
from battles.theatres.hive_war.play.muster import REMOVED, Combatant, Condition, Kind, State
from battles.theatres.hive_war.play.turns import Start
from rulesdata.phrases import counted

ANNIHILATION, GAUNTLET, ASSASSINATION = (
    "annihilation-protocol", "the-gauntlet", "assassination-in-the-ruins",
)  # fmt: skip
MOST_UNITS = 200
Points = Annotated[Decimal, Field(ge=0, le=99_999, decimal_places=2)]
Wounds = Annotated[int, Field(ge=1, le=999)]
STATE_WORDS: dict[State, str] = {
    "on-table": "on the table",
    "weakened": "weakened",
    "immobilised": "Immobilised",
    "falling-back": "Routed",
    "fled": "fled off the table",
    "destroyed": "destroyed",
    "exited": "out by the Exit edge",
    "lost-on-paper": "lost on paper",
}


class AddUnit(Play):
    """A unit that no roster lists. Its name is its id, as it is for Reserves."""

    KIND, IN_TURN = "add-unit", False
    side: Letter
    name: Words = Field(min_length=1, max_length=80)
    row: Kind = "infantry"
    points: Points
    wounds: Wounds | None = None

    def subject(self) -> Hashable:
        return self.KIND, self.side, self.name

    def is_repeat(self, game: Game) -> bool:
        # Armies often have two like squads, so the second must be refused and not swallowed.
        return False

    def apply(self, game: Game) -> None:
        require_mission(game, ANNIHILATION)
        units = game.combatants[self.side]
        if self.name in units:
            raise DoesNotApply(f"{self.name} is listed already. Give a second one another name.")
        if len(units) >= MOST_UNITS:
            raise DoesNotApply(f"A side can have at most {MOST_UNITS} units.")
        name = self.name
        units[name] = Combatant(name, name, name, self.row, self.points, self.wounds or 0)

    def describe(self, game: Game) -> str:
        return f"listed {self.name} for side {self.side}, at {self.points} points"


class UnitPlay(Play):
    side: Letter
    unit: Words

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side, self.unit

    def combatant(self, game: Game) -> Combatant:
        if self.unit not in game.combatants[self.side]:
            raise DoesNotApply("That unit is not in the army.")
        return game.combatants[self.side][self.unit]

    def named(self, game: Game) -> str:
        found = game.combatants[self.side].get(self.unit)
        return f"side {self.side}'s {found.name if found else 'unit'}"


class AmendUnit(UnitPlay):
    """Puts right what the roster, or our reading of it, got wrong. What is left out stays."""

    KIND, IN_TURN = "amend-unit", False
    row: Kind | None = None
    points: Points | None = None
    wounds: Wounds | None = None

    def apply(self, game: Game) -> None:
        require_mission(game, ANNIHILATION)
        unit = self.combatant(game)
        if self.row is None and self.points is None and self.wounds is None:
            raise DoesNotApply("Give the unit's kind, points or Wounds.")
        unit.kind, unit.wounds = self.row or unit.kind, self.wounds or unit.wounds
        unit.points = unit.points if self.points is None else self.points

    def describe(self, game: Game) -> str:
        points = None if self.points is None else f"{self.points} points"
        changes = (self.row, points, self.wounds and counted(self.wounds, "Wound"))
        return f"amended {self.named(game)}: {', '.join(each for each in changes if each)}"


class ConditionPlay(UnitPlay):
    """It holds in later turns too, until the next one for that unit."""

    def changed(self, condition: Condition) -> Condition:
        raise NotImplementedError

    def check(self, game: Game, unit: Combatant) -> None:
        raise NotImplementedError

    def apply(self, game: Game) -> None:
        unit = self.combatant(game)
        self.check(game, unit)
        unit.conditions[self.turn] = self.changed(unit.after(self.turn))

    def is_repeat(self, game: Game) -> bool:
        unit = game.combatants[self.side].get(self.unit)
        return unit is not None and self.changed(now := unit.after(self.turn)) == now


class UnitState(ConditionPlay):
    KIND = "unit-state"
    state: State

    def check(self, game: Game, unit: Combatant) -> None:
        if self.state not in states_of(game, self.side, unit):
            raise DoesNotApply(f"{unit.name} cannot be marked {STATE_WORDS[self.state]}.")

    def changed(self, condition: Condition) -> Condition:
        is_revived = condition.wounds_left == 0 and self.state != "destroyed"
        return Condition(self.state, None if is_revived else condition.wounds_left)

    def describe(self, game: Game) -> str:
        return f"marked {self.named(game)} {STATE_WORDS[self.state]}"


class UnitWounds(ConditionPlay):
    KIND = "unit-wounds"
    left: int = Field(ge=0, le=99_999)

    def check(self, game: Game, unit: Combatant) -> None:
        require_mission(game, ANNIHILATION)
        if not unit.wounds:
            raise DoesNotApply(f"Say first how many Wounds {unit.name} began with.")
        if self.left > unit.wounds:
            raise DoesNotApply(f"{unit.name} began with only {unit.wounds}.")

    def changed(self, condition: Condition) -> Condition:
        if self.left == 0:
            return Condition("destroyed", 0)
        if condition.state in ("destroyed", "weakened"):
            return Condition("on-table", self.left)
        return replace(condition, wounds_left=self.left)

    def describe(self, game: Game) -> str:
        return f"put {self.named(game)} on {self.left} left"


class Tally(Play):
    """For a side with no roster: how many units it got out (The Gauntlet) or lost in a turn."""

    KIND = "tally"
    side: Letter
    count: int = Field(ge=0, le=MOST_UNITS)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.side

    def is_repeat(self, game: Game) -> bool:
        return tally(game, self.side, self.turn) == self.count

    def apply(self, game: Game) -> None:
        require_mission(game, GAUNTLET, ASSASSINATION)
        if game.combatants[self.side]:
            raise DoesNotApply("That side has a roster, so mark its units one by one.")
        if game.mission.slug != GAUNTLET:
            return
        if self.side != game.side_in_role("attacker"):
            raise DoesNotApply("Only the Attacker's units leave by the Exit edge.")
        left = starting_units(game) - sum(tally(game, self.side, t) for t in range(self.turn))
        if self.count > left:
            raise DoesNotApply(f"The Attacker has only {counted(left, 'unit')} still to get out.")

    def describe(self, game: Game) -> str:
        what = "out" if game.brief.mission == GAUNTLET else "lost"
        return f"counted {counted(self.count, 'unit')} {what} for side {self.side}"


class WarlordSlain(Feat):
    """For Assassination, where the roster does not single the Defender's Warlord out."""

    KIND = "warlord-slain"

    def check(self, game: Game) -> None:
        require_mission(game, ASSASSINATION)

    def describe(self, game: Game) -> str:
        return f"marked the Defender's Warlord {'a casualty' if self.done else 'alive'}"


class ModelsDestroyed(Play):
    """Annihilation Protocol's tie-break, asked for the turn in which the battle ended."""

    KIND, ONCE = "models-destroyed", True
    by_a: int = Field(ge=0, le=9999)
    by_b: int = Field(ge=0, le=9999)

    def apply(self, game: Game) -> None:
        require_mission(game, ANNIHILATION)

    def describe(self, game: Game) -> str:
        return f"counted the models destroyed: {self.by_a} by side A, {self.by_b} by side B"


HAPPENINGS = (AddUnit, AmendUnit, UnitState, UnitWounds, Tally, WarlordSlain, ModelsDestroyed)


def require_mission(game: Game, *slugs: str) -> None:
    if game.mission.slug not in slugs:
        raise DoesNotApply(f"{game.mission.name} does not count that.")


def states_of(game: Game, letter: str, unit: Combatant) -> tuple[State, ...]:
    """Those that this mission tells apart for this unit."""
    mission = game.brief.mission
    if mission == ANNIHILATION:
        if unit.kind == "vehicle":
            return "on-table", "immobilised", "destroyed"
        if not unit.wounds:
            return "on-table", "weakened", "falling-back", "fled", "destroyed"
        return "on-table", "falling-back", "fled", "destroyed"
    if mission == GAUNTLET and letter == game.side_in_role("attacker"):
        return "on-table", "exited", "fled", "destroyed"
    if mission == ASSASSINATION:
        on_paper: tuple[State, ...] = ("lost-on-paper",) if game.first_turn > 1 else ()
        return "on-table", "fled", "destroyed", *on_paper
    if unit.kind == "vehicle":
        return "on-table", "destroyed"
    return "on-table", "falling-back", "destroyed"


def tally(game: Game, letter: str, turn: int) -> int:
    entry = game.facts.get((Tally.KIND, turn, letter))
    return entry.happening.count if entry and isinstance(entry.happening, Tally) else 0


def starting_units(game: Game) -> int:
    """The Attacker's, in The Gauntlet."""
    listed = game.combatants[game.side_in_role("attacker") or "A"]
    start = game.facts[Start.KIND, 0].happening
    return len(listed) or (start.attacker_units if isinstance(start, Start) else 0)


def on_table(game: Game, letter: str, turn: int) -> list[Combatant]:
    waiting = in_reserve(game, letter, before_turn=turn + 1)
    return [
        each
        for each in game.combatants[letter].values()
        if each.after(turn).state not in (*REMOVED, "exited") and each.unit not in waiting
    ]


def units_standing(game: Game, letter: str) -> int:
    """For Last Man Standing, by what has been marked. A squadron is one unit."""
    present = on_table(game, letter, game.turn)
    return len({each.unit for each in present if each.after(game.turn).state != "falling-back"})


def warlord_of(game: Game) -> Combatant | None:
    """The unit of the Defender's High Command choice, if the roster has exactly one."""
    letter = game.side_in_role("defender") or "B"
    army = game.brief.side(letter).army
    found = [unit for unit in (army.units if army else ()) if unit.role == "High Command"]
    return game.combatants[letter][found[0].id] if len(found) == 1 else None
