"""The state of a Hive War game, which is only ever the result of replaying its log."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import LETTERS, Letter, Play
from battles.play.secondaries import HeresyGame
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.muster import Combatant, muster
from battles.theatres.hive_war.play.pick_state import PickState
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission

Holder = Literal["A", "B", "contested", "empty"]
RuinNumber = Annotated[int, Field(ge=1, le=99)]
LAST_TURN = 5


@dataclass(frozen=True, slots=True)
class Ruin:
    number: int
    piece: str = ""
    """Its piece's id; empty without a map."""
    size: str = ""
    """A ruin size's slug; empty until someone says, where there is no map."""
    damage: int = 0
    """Hull Points lost."""
    holder: Holder = "empty"
    fortified: bool = False
    dangerous: bool = False
    collapsed_in: int | None = None
    """The turn in which it fell."""
    was: tuple[str, ...] = ()
    """Of "Fortified" and "Dangerous", what its collapse ended."""


@dataclass
class Game(HeresyGame):
    brief: Brief
    awaits_length_roll: bool = False
    ruins: dict[int, Ruin] = field(default_factory=dict)
    history: dict[int, dict[int, Ruin]] = field(default_factory=dict)
    """The ruins as each turn left them, the unfinished one too; turn 0 is the start."""
    pick_states: dict[tuple[str, str], dict[int, PickState]] = field(default_factory=dict)
    """By side and pick id, its state after each turn that changed it."""
    felled_by: dict[int, Play] = field(default_factory=dict)
    """What brought each collapsed ruin down."""
    cleared: dict[str, int] = field(default_factory=dict)
    """By piece id, the turn in which an obstacle was removed."""
    granted: list[tuple[str, int]] = field(default_factory=list)
    """The side and turn of each successful request at a Strategic Cogitator Array."""

    @property
    def mission(self) -> Mission:
        if self.brief.mission is None:
            raise DoesNotApply("Choose the mission first.")
        return pack().missions[self.brief.mission]

    @cached_property
    def combatants(self) -> dict[str, dict[str, Combatant]]:
        """By side and id, with what has become of them. Mustered only if something asks."""
        singly = self.brief.mission == "annihilation-protocol"
        return {each: muster(self.brief.side(each).army, singly=singly) for each in LETTERS}

    def name_of(self, objective: str) -> str:
        return pack().rules[objective].name

    def side_in_role(self, role: str) -> Letter | None:
        return next((each for each in LETTERS if self.brief.side(each).role == role), None)

    def picks(self, letter: str) -> tuple[Pick, ...]:
        """Those in play. Sealed stratagems are not, even for their owner: all must score alike."""
        side = self.brief.side(letter)
        return side.loadout.picks if self.brief.revealed else side.assets

    @cached_property
    def picks_by_id(self) -> dict[tuple[str, str], Pick]:
        return {(side, pick.id): pick for side in LETTERS for pick in self.picks(side)}

    def ruin(self, number: int) -> Ruin:
        if number not in self.ruins:
            raise DoesNotApply(f"There is no ruin {number}.")
        return self.ruins[number]
