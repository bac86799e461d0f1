"""A battle's set-up. Pages and sheets draw from this and nothing else."""

from dataclasses import dataclass

from battles.freeplay.brief import FreeBrief

THEATRE = "fortifications"
NAME = "Buildings and Fortifications"
GAME = "Warhammer 40,000 2nd edition"
TABLE = (72, 48)
"""What a form starts at. No rule gives it."""


@dataclass(frozen=True, kw_only=True)
class Brief(FreeBrief):
    table: tuple[int, int] = TABLE
