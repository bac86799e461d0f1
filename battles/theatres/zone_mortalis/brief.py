"""A Zone Mortalis battle's set-up. Pages and sheets draw from this and nothing else."""

import datetime
from dataclasses import dataclass, field
from functools import cached_property

from battles.table.geometry import Point
from battles.table.pieces import Piece
from battles.theatres.zone_mortalis.board.placing import legal_spot
from rulesdata.army import Army
from rulesdata.zone_mortalis.sections import Section, marker_points, sections_of
from rulesdata.zone_mortalis.switches import Switches

CHOICE_OF_ZONE = "choice-of-zone"
"""The bonus that a campaign can give."""


@dataclass(frozen=True)
class SideBrief:
    letter: str
    player: str = ""
    army_name: str = ""
    army: Army | None = field(default=None, hash=False)
    """Its units and points already include the Breacher Charges below."""
    breacher_charges: tuple[tuple[str, int], ...] = ()
    """Those bought for this battle: a unit's id, and how many of its models carry them."""
    waiver: str = ""
    waived: tuple[str, ...] = ()
    """The sentences of the breaches that the waiver covers."""


@dataclass(frozen=True)
class Brief:
    title: str = ""
    date: datetime.date | None = None
    mission: str = ""
    """A slug; empty while undecided."""
    configuration: str = ""
    """The map in use: the one chosen, or else the mission's own. Empty while there is neither."""
    is_map_chosen: bool = False
    """The players have chosen or rolled the map, even if it came out as the mission's own."""
    points_limit: int | None = None
    switches: Switches = field(default_factory=Switches)
    top_side: str = ""
    """The side that deploys in the top zone; empty until the roll-off."""
    sides: tuple[SideBrief, SideBrief] = (SideBrief("A"), SideBrief("B"))
    pieces: tuple[Piece, ...] = ()
    moved_markers: tuple[tuple[int, Point], ...] = ()
    """A fixed marker's number, from 1, and where the players have put it."""
    conduits: tuple[int, ...] = ()
    """The Sections that roll for Failing Power Conduits; none in a mission without that rule."""
    seed: str = ""
    watch_url: str = ""
    """For the QR code; empty where phones cannot reach the site, or no battle is saved."""
    zone_chooser: str = ""
    """The side to which a campaign gives the choice of zone."""

    def side(self, letter: str) -> SideBrief:
        return self.sides[letter == "B"]

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """As the map has them before play; none while there is no map."""
        return tuple(sections_of(self.configuration)) if self.configuration else ()

    @cached_property
    def markers(self) -> tuple[Point, ...]:
        """The mission's fixed markers in order: where moved to, or else clear of the terrain."""
        moved = dict(self.moved_markers)
        points = marker_points(self.mission) if self.mission else ()
        return tuple(
            moved.get(number) or legal_spot(point, self.pieces)
            for number, point in enumerate(points, 1)
        )
