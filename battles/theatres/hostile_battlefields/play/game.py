"""The state of a game, as the replay of its log leaves it."""

from dataclasses import dataclass, field

from battles.freeplay.play import FreeGame
from battles.theatres.hostile_battlefields.brief import Brief
from battles.theatres.hostile_battlefields.play.conditions import Condition


@dataclass
class Game(FreeGame):
    brief: Brief
    conditions: dict[tuple[int, str], Condition] = field(default_factory=dict)
    """By round and unit, for the rounds in which it changed."""
    swapped: dict[int, bool] = field(default_factory=dict)
    """By round, whether Illusion of Space came up odd."""

    def condition(self, unit: str, turn: int = 0) -> Condition:
        """In that round, or else in the one in hand."""
        turn = turn or self.turn
        for earlier in range(turn, 0, -1):
            if found := self.conditions.get((earlier, unit)):
                return found if earlier == turn else found.next_round()
        return Condition()

    def name_of_unit(self, unit: str) -> str:
        engine = self.brief.engine(unit)
        return engine.name if engine else "a unit that has been removed"
