"""What lies between two points on the table: range, sight and cover. Height is left to players."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from battles.table.geometry import HAIR, Point, clip
from battles.table.pieces import Piece, distance
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.terrain import (
    BUILDING,
    KINDS,
    OBSTACLES,
    RUBBLE,
    RUIN,
    STREET,
    standing,
)
from rulesdata.hive_war.pack import pack

TANK_TRAPS = "tank-traps"


@dataclass(frozen=True)
class Crossing:
    piece: Piece
    start: Point
    end: Point
    is_counted: bool
    """Whether its inches go towards the limit on sight through ruins."""

    @property
    def inches(self) -> float:
        return math.dist(self.start, self.end)


@dataclass(frozen=True)
class Sight:
    """Its pieces are as they now stand, so a fallen ruin is rubble."""

    range: float
    limit: int
    crossings: tuple[Crossing, ...]
    """From the firer outwards, streets aside."""
    target_in: tuple[Piece, ...]
    is_same_ruin: bool
    buildings: tuple[Piece, ...]
    """The Intact Buildings in the way; not one that either point is in."""
    obstacles: tuple[Piece, ...]
    """Those in the way that the target is close behind."""

    @property
    def through(self) -> float:
        """To the tenth of an inch that is shown, so that the figure and the verdict agree."""
        return round(sum(each.inches for each in self.crossings if each.is_counted), 1)

    @property
    def is_over_limit(self) -> bool:
        return self.through > self.limit

    @property
    def is_blocked(self) -> bool:
        return self.is_over_limit or bool(self.buildings)

    @property
    def target_ruin(self) -> Piece | None:
        return next((piece for piece in self.target_in if piece.kind == RUIN), None)


def trace(
    pieces: Iterable[Piece],
    firer: Point,
    target: Point,
    *,
    ruins: Mapping[int, Ruin] | None = None,
    is_night: bool = False,
) -> Sight:
    """By a ruling, ruins add up, the firer's own too; only the target's is seen into freely."""
    terrain = [piece for piece in standing(pieces, ruins or {}) if piece.kind != STREET]
    firer_in, target_in = (
        tuple(piece for piece in terrain if distance(point, piece.outline) <= HAIR)
        for point in (firer, target)
    )
    is_same_ruin = any(piece.kind == RUIN and piece in firer_in for piece in target_in)
    crossings = [
        Crossing(piece, *part, piece.kind == RUIN and piece not in target_in and not is_same_ruin)
        for piece in terrain
        if (part := clip(firer, target, piece.outline))
    ]
    crossings.sort(key=lambda each: math.dist(firer, each.start))
    crossed = [each.piece for each in crossings]
    rules = pack().rules
    reach = rules["obstacles"].figures["reach"] + HAIR
    return Sight(
        range=math.dist(firer, target),
        limit=rules["dusk-and-dawn" if is_night else "line-of-sight"].figures["sight"],
        crossings=tuple(crossings),
        target_in=target_in,
        is_same_ruin=is_same_ruin,
        buildings=tuple(p for p in crossed if p.kind == BUILDING and p not in firer_in + target_in),
        obstacles=tuple(
            p for p in crossed if p.kind in OBSTACLES and distance(target, p.outline) <= reach
        ),
    )


@dataclass(frozen=True)
class Shot:
    """What the map cannot tell about an attack."""

    fortified: bool = False
    ordnance: bool = False
    vantage: bool = False
    vehicle: bool = False
    """Of the target."""


@dataclass(frozen=True)
class Cover:
    piece: Piece
    base: int
    modifiers: tuple[tuple[str, int], ...]
    """As the rules write them: +1 makes the save better."""

    @property
    def source(self) -> str:
        return KINDS[self.piece.kind]

    @property
    def save(self) -> int:
        return self.base - sum(change for _, change in self.modifiers)


def cover_at(sight: Sight, shot: Shot) -> Cover | None:
    """The target's best Cover Save. An Intact Building's is in its own profile, so is left out."""
    saves = pack().tables["terrain-effects"].figures
    areas = [piece for piece in sight.target_in if piece.kind in (RUIN, RUBBLE)]
    covers = [
        Cover(piece, base, tuple(_modifiers(piece, base, shot)))
        for piece in (*areas, *sight.obstacles)
        if (base := saves.get(piece.kind.replace("-", "_")))
        and not (shot.vehicle and piece.kind == TANK_TRAPS)
    ]
    return min(covers, key=lambda cover: cover.save, default=None)


def _modifiers(piece: Piece, save: int, shot: Shot) -> Iterator[tuple[str, int]]:
    fortified, ordnance = pack().stratagems["fortified-position"], pack().rules["ordnance-weapons"]
    if shot.fortified and piece.kind == RUIN:
        save -= fortified.figures["cover"]
        yield "Fortified", fortified.figures["cover"]
    if shot.ordnance and piece.kind == RUIN:
        save += ordnance.figures["cover"]
        yield ordnance.name, -ordnance.figures["cover"]
    if shot.vantage:
        vantage = pack().assets["vantage-point"]
        yield vantage.name, -min(vantage.figures["cover"], vantage.figures["worst_save"] - save)


def has_fortified_position(brief: Brief, number: int) -> bool:
    """Whether any side is known to have taken one for that ruin."""
    return any(
        pick.id == target.pick and pick.slug == "fortified-position" and number in target.ruins
        for side in brief.sides
        for pick in side.stratagems or ()
        for target in side.targets
    )
