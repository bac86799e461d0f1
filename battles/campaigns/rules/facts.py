"""What the fold reads. Members, factions and districts are known by number."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple

Fighter = tuple[int, int | None]
"""A member, and their faction at the time."""
Place = tuple[int, datetime.datetime, int]
"""The round, when it was made, and a number that breaks ties. A correction keeps its place."""


class Scoring(NamedTuple):
    win: int
    draw: int
    loss: int
    bye: int


class Outcome(NamedTuple):
    place: Place
    fixture: int
    kind: Literal["played", "forfeit", "bye"]
    a: tuple[Fighter, ...]
    b: tuple[Fighter, ...]
    winner: str
    """A, B or "draw"; empty for a bye, or where both sides forfeited."""
    district: int | None = None
    battle: int | None = None
    fallen: tuple[str, ...] = ()


class Award(NamedTuple):
    """Points added or deducted, for a member (and their faction) or for a faction alone."""

    place: Place
    member: int | None
    faction: int | None
    points: int


class Handover(NamedTuple):
    place: Place
    district: int
    faction: int | None


Fact = Outcome | Award | Handover


@dataclass(frozen=True)
class Facts:
    scoring: Scoring
    members: tuple[int, ...]
    factions: tuple[int, ...]
    first_holders: dict[int, int | None]
    events: tuple[Fact, ...]
    """In any order."""
