"""The kinds of campaign that an organiser starts from. The figures are ours, and all editable."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    name: str
    blurb: str
    limits: tuple[int, ...]
    """The points limit of each round, in a game that they suit."""
    days: int
    """How long a round lasts. With 0, all are played on the first day."""
    challenge_cap: int = 0
    has_hive: bool = False
    by_challenge: bool = False
    """Players find their own games, so nothing waits on a pairing."""

    def dates(self, first: datetime.date, number: int) -> tuple[datetime.date, datetime.date]:
        starts = first + datetime.timedelta(self.days * (number - 1))
        return starts, starts + datetime.timedelta(max(self.days - 1, 0))


PRESETS = {
    "map": Preset(
        "Map campaign",
        "Factions fight for a hive's districts, and its ruins stay ruined. Six fortnightly rounds.",
        limits=(2000,) * 6,
        days=14,
        has_hive=True,
    ),
    "league": Preset(
        "Escalation league",
        "Armies grow over five monthly rounds.",
        limits=(1000, 1500, 2000, 2500, 3000),
        days=28,
    ),
    "ladder": Preset(
        "Open ladder",
        "Players challenge whom they like, up to four games a month, for three months.",
        limits=(2000,) * 3,
        days=28,
        challenge_cap=4,
        by_challenge=True,
    ),
    "event": Preset(
        "One-day event",
        "Three rounds in a day, each paired from the standings.",
        limits=(1500,) * 3,
        days=0,
    ),
}
