"""What a battle that is part of something larger has been told about it, as plain values."""

from dataclasses import asdict, dataclass, field
from typing import Any

from battles.models import FORMAT, Battle


@dataclass(frozen=True)
class Belonging:
    name: str = ""
    url: str = ""
    is_private: bool = False
    """Spectators then get neither the name nor the address."""
    fixed: list[str] = field(default_factory=list)
    """The names of the terms that its players cannot change."""
    bonuses: dict[str, list[str]] = field(default_factory=dict)
    """By side's letter, slugs that the theatre's `Campaigning` knows."""
    is_set_up: bool = False
    """False while it only holds a typed result."""
    inherits_map: bool = False
    has_ended: bool = False
    """The larger thing is over, so the battle takes no new report."""

    def dump(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    def sole_holder(self, bonus: str) -> str:
        """The side that has a bonus which the other lacks, if either does."""
        holders = [letter for letter, held in self.bonuses.items() if bonus in held]
        return holders[0] if len(holders) == 1 else ""


def belonging_of(battle: Battle) -> Belonging:
    """Empty for a battle that stands alone."""
    return Belonging(**{key: value for key, value in battle.part_of.items() if key != "format"})


def term_in_words(term: str) -> str:
    """What players call one of `Belonging.fixed`."""
    return term.replace("switches", "rulings").replace("_", " ")
