"""A battle's set-up. Pages and sheets draw from this and nothing else."""

from dataclasses import dataclass

from battles.freeplay.brief import FreeBrief

THEATRE = "terrain-40k"
NAME = "Terrain"
GAME = "Warhammer 40,000"
TABLE = (60, 44)
"""What a form starts at. No rule gives it."""


@dataclass(frozen=True, kw_only=True)
class Brief(FreeBrief):
    table: tuple[int, int] = TABLE
