"""The state of a game, as the replay of its log leaves it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from battles.freeplay.play import FreeGame
from battles.play.game import Letter, enemy
from battles.theatres.terrain_40k.brief import Brief


class PlayerTurn(NamedTuple):
    turn: int
    side: Letter


@dataclass(frozen=True)
class TypedUnit:
    name: str
    keyword: str


@dataclass
class Game(FreeGame):
    brief: Brief
    first: Letter = "A"
    """Who has the first Player Turn of each turn."""
    halfway: set[int] = field(default_factory=set)
    """The turns whose second Player Turn has begun."""
    typed: dict[tuple[str, str], TypedUnit] = field(default_factory=dict)
    """Units that are on no roster, by side and key."""
    shots: set[tuple[PlayerTurn, str, str]] = field(default_factory=set)
    """When, the unit's side, and its key."""

    def now(self, turn: int) -> PlayerTurn:
        """A turn that has ended stands at its second Player Turn."""
        is_late = turn in self.halfway or turn in self.ended_turns
        return PlayerTurn(turn, enemy(self.first) if is_late else self.first)

    def before(self, now: PlayerTurn) -> PlayerTurn:
        return PlayerTurn(now.turn - (now.side == self.first), enemy(now.side))

    def unit_name(self, side: str, key: str) -> str | None:
        typed = self.typed.get((side, key))
        return typed.name if typed else self.unit_names[side].get(key)
