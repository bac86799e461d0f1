"""What everyone at the table knows about one asset or stratagem in play."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Attempt:
    turn: int
    number: int
    succeeded: bool
    subject: Hashable
    """Finds its entry among the game's facts."""


@dataclass(frozen=True, slots=True)
class PickState:
    ruins: tuple[int, ...] = ()
    """Its ruins, once they are public."""
    gone_in: int | None = None
    """The turn in which it was removed, spent or lost."""
    lost_with: int | None = None
    """The ruin whose collapse ended it."""
    spent_markers: frozenset[int] = frozenset()
    wear: int = 0
    """Glancing Hits taken, or Hull Points lost."""
    attempts: Mapping[tuple[str, int], Attempt] = field(default_factory=dict)
    """The last of each action on each marker, with the most recent at the end."""

    @property
    def is_gone(self) -> bool:
        return self.gone_in is not None
