"""Who comes to the club night, as the process that builds the site tells the one that plays."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seated:
    name: str
    session: str
    letter: str
    tracker_url: str
    sheet_url: str


@dataclass(frozen=True)
class Editing:
    name: str
    session: str
    roster_urls: list[str]
    edits_each: int
    """Edits are checked against a roster's undo steps, of which it keeps only so many."""


@dataclass(frozen=True)
class Cast:
    players: list[Seated]
    editors: list[Editing]
