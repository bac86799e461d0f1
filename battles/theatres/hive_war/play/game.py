"""The state of a Hive War game, which is only ever the result of replaying its log."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import Field, StringConstraints

from battles.log import DoesNotApply, Entry, Happening
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.muster import Combatant, muster
from battles.theatres.hive_war.play.pick_state import PickState
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission

Letter = Literal["A", "B"]
Holder = Literal["A", "B", "contested", "empty"]
Ending = Literal["", "time", "sudden-death", "conceded", "abandoned"]
RuinNumber = Annotated[int, Field(ge=1, le=99)]
Words = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f]*$")
]
LETTERS: tuple[Letter, Letter] = ("A", "B")
LAST_TURN = 5

P = TypeVar("P", bound="Play")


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


class Play(Happening):
    """A happening of a Hive War game."""

    IN_TURN: ClassVar[bool] = True
    """False for what happens before the first turn, which is filed under turn 0."""

    turn: int = Field(default=0, ge=0, le=LAST_TURN)

    def subject(self) -> Hashable:
        return self.KIND, self.turn

    def apply(self, game: "Game") -> None:
        """Raise DoesNotApply, or change the game. Unless it raises, it is filed as a fact."""

    def is_repeat(self, game: "Game") -> bool:
        """Whether the game, replayed to its end, has this outcome already."""
        entry = game.facts.get(self.subject())
        return entry is not None and entry.happening == self

    def completed(self, brief: Brief) -> "Play":
        """Before it is logged: add what only the sender's side knows, such as a secret ruin."""
        return self

    def describe(self, game: "Game") -> str:
        """For the log: words that follow the sender's name, such as "gave ruin 3 to side A"."""
        raise NotImplementedError


@dataclass
class Game:
    brief: Brief
    turn: int = 0
    """The turn being replayed, and afterwards the latest that was reached."""
    first_turn: int = 1
    """Later than 1 for a game that was taken up from paper."""
    started: bool = False
    deployed: bool = False
    ended_turns: list[int] = field(default_factory=list)
    awaits_length_roll: bool = False
    ending: Ending = ""
    ruins: dict[int, Ruin] = field(default_factory=dict)
    history: dict[int, dict[int, Ruin]] = field(default_factory=dict)
    """The ruins as each turn left them, the unfinished one too; turn 0 is the start."""
    facts: dict[Hashable, Entry] = field(default_factory=dict)
    """The last entry that applied, for each subject."""
    flagged: dict[str, str] = field(default_factory=dict)
    """By entry id, why an entry no longer applies."""
    pick_states: dict[tuple[str, str], dict[int, PickState]] = field(default_factory=dict)
    """By side and pick id, its state after each turn that changed it."""
    felled_by: dict[int, "Play"] = field(default_factory=dict)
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

    @cached_property
    def unit_names(self) -> dict[str, dict[str, str]]:
        """By side and id, with like units numbered."""
        armies = {each: muster(self.brief.side(each).army, singly=False) for each in LETTERS}
        return {side: {u.id: u.name for u in units.values()} for side, units in armies.items()}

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

    def every(self, kind: type[P]) -> Iterator[P]:
        """The facts of one kind, in the order that their subjects first came up."""
        return (e.happening for e in self.facts.values() if isinstance(e.happening, kind))

    def last(self, kind: type[P], **fields: Any) -> P | None:
        found = (f for f in self.every(kind) if all(getattr(f, k) == v for k, v in fields.items()))
        return max(found, key=lambda fact: fact.turn, default=None)

    def answer_to(self, happening: Happening) -> Entry | None:
        return self.facts.get(happening.subject())

    def has(self, happening: Happening) -> bool:
        return isinstance(happening, Play) and happening.is_repeat(self)
