"""A Hive War battle as one viewer may see it. Pages and sheets draw from this and nothing else."""

import datetime
from dataclasses import dataclass, field

from battles.table.pieces import Piece
from battles.theatres.hive_war.bonuses import ASSET_POINT, FROM_THE_TUNNELS, TUNNELS
from rulesdata.army import Army
from rulesdata.hive_war.loadout import Loadout, Pick, Terms
from rulesdata.hive_war.schema import Role
from rulesdata.hive_war.switches import Switches


@dataclass(frozen=True)
class Target:
    """Where a pick is aimed, as far as its owner has said."""

    pick: str
    ruins: tuple[int, ...] = ()
    note: str = ""
    version: int = 0
    rolled: int | None = None
    """The D3 behind the number of its traps, sewers or bombarded ruins."""
    shown: bool = False
    """A secret ruin that is now public, because its marker has gone on the table."""


@dataclass(frozen=True)
class Marker:
    """One of a pick's markers, by its centre on the table."""

    pick: str
    index: int
    """From 1, among that pick's markers."""
    x: float
    y: float
    facing: float = 0
    """The middle of a turret's arc, in degrees clockwise from the top edge."""
    level: int = 0
    version: int = 0


@dataclass(frozen=True)
class SideBrief:
    letter: str
    player: str = ""
    army_name: str = ""
    army: Army | None = None
    role: Role | None = None
    assets: tuple[Pick, ...] = ()
    stratagems: tuple[Pick, ...] | None = None
    """None while they are sealed from this viewer. Others never get a pick's `unit`."""
    targets: tuple[Target, ...] = ()
    """The open ones, and the secret ones too if `is_own`."""
    markers: tuple[Marker, ...] = ()
    """Those that this viewer may see, as for targets."""
    committed: bool = False
    """Until then, sheets leave lines to write more picks in."""
    waiver: str = ""
    waived: tuple[str, ...] = ()
    """The sentences of the breaches that the waiver covers."""
    is_own: bool = False
    bonuses: tuple[str, ...] = ()
    """The slugs of what a campaign gave it."""

    @property
    def loadout(self) -> Loadout:
        return Loadout(self.assets, self.stratagems or ())


@dataclass(frozen=True)
class Brief:
    name: str = ""
    mission: str | None = None
    density: str | None = None
    points_limit: int | None = None
    table: tuple[int, int] = (72, 48)
    date: datetime.date | None = None
    switches: Switches = field(default_factory=Switches)
    sides: tuple[SideBrief, SideBrief] = (SideBrief("A"), SideBrief("B"))
    watch_url: str = ""
    """For the QR code; empty where phones cannot reach the site, or no battle is saved."""
    roll_off_winner: str = ""
    """The side that has won the choice of role and not yet made it."""
    revealed: bool = False
    pieces: tuple[Piece, ...] = ()
    zones_swapped: bool = False
    """The first of `deployment.zones` lies at the far edge instead of the near one."""
    zone_depth: int | None = None
    """Agreed by the players in place of the map's."""
    inherits_map: bool = False
    """Its ruins stand from earlier battles, so the order of placing them does not apply."""

    def side(self, letter: str) -> SideBrief:
        return self.sides[letter == "B"]

    def terms(self, side: SideBrief) -> Terms:
        return Terms(
            self.mission,
            self.density,
            side.role,
            self.points_limit,
            self.switches,
            extra_points=int(ASSET_POINT in side.bonuses),
            free_asset=FROM_THE_TUNNELS if TUNNELS in side.bonuses else "",
        )
