"""What every theatre's game has. A game is only ever the result of replaying its log."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import Field, StringConstraints

from battles.log import Entry, Happening
from rulesdata.army import Army

Letter = Literal["A", "B"]
Ending = Literal["", "time", "sudden-death", "conceded", "abandoned"]
Words = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f]*$")
]
LETTERS: tuple[Letter, Letter] = ("A", "B")
MOST_TURNS = 99

P = TypeVar("P", bound="Play")


def enemy(letter: str) -> Letter:
    return LETTERS[letter == "A"]


class Play(Happening):
    """A happening of a game. Each kind narrows `game` and `brief` to those that it can serve."""

    IN_TURN: ClassVar[bool] = True
    """False for what happens before the first turn, which is filed under turn 0."""

    turn: int = Field(default=0, ge=0, le=MOST_TURNS)

    def subject(self) -> Hashable:
        return self.KIND, self.turn

    def apply(self, game: Any) -> None:
        """Raise DoesNotApply, or change the game. Unless it raises, it is filed as a fact."""

    def is_repeat(self, game: Any) -> bool:
        """Whether the game, replayed to its end, has this outcome already."""
        entry = game.facts.get(self.subject())
        return entry is not None and entry.happening == self

    def completed(self, brief: Any) -> "Play":
        """Before it is logged: add what the form does not say, or raise DoesNotApply."""
        return self

    def describe(self, game: Any) -> str:
        """For the log: words that follow the sender's name, such as "ended turn 3"."""
        raise NotImplementedError


@dataclass
class Game:
    """Whatever a theatre adds must be frozen, or a dict, list, set or plain dataclass of such."""

    brief: Any
    """The theatre's set-up. Shared code reads only `side(letter).army`."""
    turn: int = 0
    """The turn being replayed, and afterwards the latest that was reached."""
    first_turn: int = 1
    """Later than 1 for a game that was taken up from paper."""
    started: bool = False
    deployed: bool = False
    ended_turns: list[int] = field(default_factory=list)
    ending: Ending = ""
    facts: dict[Hashable, Entry] = field(default_factory=dict)
    """The last entry that applied, for each subject."""
    flagged: dict[str, str] = field(default_factory=dict)
    """By entry id, why an entry no longer applies."""
    rank: int = 0
    """That of the last entry replayed in this turn: see `Referee.rank`."""

    @property
    def played(self) -> tuple[int, ...]:
        """The turns that the tracker has followed, the unfinished one too."""
        return tuple(range(self.first_turn, self.turn + 1)) if self.started else ()

    def army(self, letter: str) -> Army | None:
        army: Army | None = self.brief.side(letter).army
        return army

    @cached_property
    def unit_names(self) -> dict[str, dict[str, str]]:
        """By side and id, with like units numbered."""
        return {letter: _names(self.army(letter)) for letter in LETTERS}

    def every(self, kind: type[P]) -> Iterator[P]:
        """The facts of one kind, in the order that their subjects first came up."""
        # Pydantic makes `isinstance` slow, and this runs many times in each tap.
        found = (entry.happening for entry in self.facts.values())
        return (each for each in found if kind in type(each).__mro__)  # type: ignore[misc]

    def last(self, kind: type[P], **fields: Any) -> P | None:
        found = (f for f in self.every(kind) if all(getattr(f, k) == v for k, v in fields.items()))
        return max(found, key=lambda fact: fact.turn, default=None)

    def answer_to(self, happening: Happening) -> Entry | None:
        """The standing entry about the same subject."""
        return self.facts.get(happening.subject())

    def has(self, happening: Happening) -> bool:
        """Whether that outcome stands already."""
        return isinstance(happening, Play) and happening.is_repeat(self)


def _names(army: Army | None) -> dict[str, str]:
    units = army.units if army else ()
    alike, seen = Counter(unit.name for unit in units), Counter[str]()
    names = {}
    for unit in units:
        seen[unit.name] += 1
        names[unit.id] = unit.name + (f" ({seen[unit.name]})" if alike[unit.name] > 1 else "")
    return names
