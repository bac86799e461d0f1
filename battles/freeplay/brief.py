"""The set-up of a battle with no mission. A theatre's brief adds its own fields to this."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from battles.table.pieces import Piece
from rulesdata.army import Army
from rulesdata.schema import Frozen

TURNS = 5
"""What a form starts at. No rule gives it."""
MOST_VP = 999


class NoSwitches(Frozen):
    """For a theatre none of whose rulings can be changed."""


@dataclass(frozen=True)
class Objective:
    name: str
    vp: int | None = None
    """What it is usually worth, if the players have said."""

    def __str__(self) -> str:
        return f"{self.name} ({self.vp} VP)" if self.vp else self.name


@dataclass(frozen=True)
class SideBrief:
    letter: str
    player: str = ""
    army_name: str = ""
    army: Army | None = field(default=None, hash=False)
    waiver: str = ""
    waived: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FreeBrief:
    """Replays and sheets are remembered by their brief, so every field must be hashable."""

    title: str = ""
    date: datetime.date | None = None
    points_limit: int | None = None
    table: tuple[int, int] = (48, 48)
    turns: int = TURNS
    objectives: tuple[Objective, ...] = ()
    switches: Any = field(default_factory=NoSwitches)
    sides: tuple[SideBrief, SideBrief] = (SideBrief("A"), SideBrief("B"))
    pieces: tuple[Piece, ...] = ()
    seed: str = ""
    watch_url: str = ""
    """For the QR code; empty where phones cannot reach the site, or no battle is saved."""

    @property
    def mission(self) -> str:
        return ""

    def side(self, letter: str) -> SideBrief:
        return self.sides[letter == "B"]
