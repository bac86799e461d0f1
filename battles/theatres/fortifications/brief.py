"""A battle's set-up. Pages and sheets draw from this and nothing else."""

from dataclasses import dataclass

from battles.freeplay.brief import FreeBrief
from rulesdata.fortifications.structures import Concealed, Structure

THEATRE = "fortifications"
NAME = "Buildings and Fortifications"
GAME = "Warhammer 40,000 2nd edition"
TABLE = (72, 48)
"""What a form starts at. No rule gives it."""


@dataclass(frozen=True, kw_only=True)
class Brief(FreeBrief):
    table: tuple[int, int] = TABLE
    factions: tuple[str, str] = ("", "")
    """Slugs, A's first; empty until named."""
    structures: tuple[Structure, ...] = ()
    """Both sides', by number. Every viewer gets the same."""
    concealed: tuple[Concealed, ...] = ()
    """Secret: what the viewer's own markers stand for. No replay may depend on it."""
    known: tuple[str, ...] = ()
    """The letters of the sides whose secrets those are."""

    def faction(self, letter: str) -> str:
        return self.factions[letter == "B"]

    def structures_of(self, letter: str) -> list[Structure]:
        return [each for each in self.structures if each.side == letter]
