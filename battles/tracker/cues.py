"""Reminders by phase. All are sent, and CSS shows those of the chosen phase and side."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.play.game import LETTERS


@dataclass(frozen=True)
class Reminder:
    phases: Sequence[str]
    letters: Sequence[str]
    """In whose Player Turns it applies."""
    title: str = ""
    text: str = ""
    side: str = ""
    """The side that it belongs to, if any."""

    @property
    def classes(self) -> str:
        return " ".join([*(f"in-{p}" for p in self.phases), *(f"for-{s}" for s in self.letters)])


def count_by_phase(
    phases: Sequence[str], reminders: Sequence[Reminder]
) -> list[tuple[str, list[tuple[str, int]]]]:
    """For each phase, how many there are in each side's Player Turn."""

    def count(phase: str, letter: str) -> int:
        return sum(phase in each.phases and letter in each.letters for each in reminders)

    return [(phase, [(letter, count(phase, letter)) for letter in LETTERS]) for phase in phases]
