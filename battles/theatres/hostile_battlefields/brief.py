"""A battle's set-up. Pages and sheets draw from this and nothing else."""

from dataclasses import dataclass

from battles.freeplay.brief import FreeBrief
from battles.theatres.hostile_battlefields.engines import Engine
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.schema import Effect

THEATRE = "hostile-battlefields"
NAME = "Hostile Battlefields"
GAME = "Adeptus Titanicus"
TABLE = (48, 48)
"""What a form starts at. No rule gives it."""
REACTORS = "auxiliary-plasma-reactors"


@dataclass(frozen=True, kw_only=True)
class Brief(FreeBrief):
    table: tuple[int, int] = TABLE
    battlefield: str = ""
    """The slug of the set; empty while undecided."""
    effects: tuple[str, ...] = ()
    """Those of its three that are in use."""
    reactors: tuple[tuple[str, int], ...] = ()
    """For each side that has rolled, how many buildings it nominates."""
    engines: tuple[Engine, ...] = ()

    @property
    def in_use(self) -> list[Effect]:
        return [pack().effects[slug] for slug in self.effects]

    def engine(self, key: str) -> Engine | None:
        return next((each for each in self.engines if each.id == key), None)

    def force(self, letter: str) -> list[Engine]:
        return [each for each in self.engines if each.side == letter]
