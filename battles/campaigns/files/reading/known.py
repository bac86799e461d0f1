"""What a campaign already holds, for a file to be read against."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.campaigns.files.reading.games import Table


class KnownRound(NamedTuple):
    name: str
    starts: datetime.date | None = None
    ends: datetime.date | None = None

    def holds(self, date: datetime.date | None) -> bool:
        return bool(date and self.starts and self.starts <= date <= (self.ends or self.starts))


@dataclass(frozen=True)
class Known:
    """Whatever a question can offer is keyed by text, as a form's answer is."""

    theatres: dict[str, str]
    members: dict[int, str] = field(default_factory=dict)
    factions: dict[str, str] = field(default_factory=dict)
    rounds: dict[int, KnownRound] = field(default_factory=dict)
    missions: dict[str, str] = field(default_factory=dict)
    """By "theatre/mission"."""
    districts: dict[str, str] = field(default_factory=dict)
    district_theatres: dict[int, str] = field(default_factory=dict)
    tables: tuple[Table, ...] = ()
