"""Where each side deploys."""

from dataclasses import dataclass, replace

from battles.table import geometry
from battles.table.geometry import Edge, Point, Polygon, Size, point_from, span_from
from battles.theatres.hive_war.brief import Brief
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission, Role, Zone

Roles = tuple[Role | None, Role | None]

TABLE_SIDES = range(36, 145)
STANDARD_TABLE = Brief().table


@dataclass(frozen=True)
class DeploymentZone:
    letter: str
    """Empty while it is not known which side has this role."""
    role: Role | None
    shapes: tuple[Polygon, ...]
    anchor: Point
    """A point well inside it, for its name."""
    measures: tuple[tuple[Point, Point], ...]
    """The distances to measure at the table."""


def zones(
    mission: str, table: tuple[int, int], roles: Roles = (None, None), depth: int | None = None
) -> tuple[DeploymentZone, DeploymentZone]:
    """The zone at the top or left, then the one that faces it.

    `roles` are side A's and side B's. The first zone is the Defender's in a mission with roles,
    and otherwise side A's. An agreed `depth` replaces the map's, but not one that the mission sets
    apart for a role.
    """
    if any(side not in TABLE_SIDES for side in table):
        raise ValueError(
            f'A table\'s sides run from {TABLE_SIDES[0]}" to {TABLE_SIDES[-1]}"; '
            f'this one is {table[0]}" × {table[1]}".'
        )
    record = pack().missions[mission]
    standard = pack().maps[record.map].zone
    near, far = record.defender_zone or standard, record.attacker_zone or standard
    if depth and standard.depth:
        agreed = {"depth": depth, "square_depth": None}
        near, far = (
            zone.model_copy(update=agreed) if zone.depth == standard.depth else zone
            for zone in (near, far)
        )
    owners = _owners(record, roles)
    return (
        _lay_out(owners[0], near, far, record, table, is_far=False),
        _lay_out(owners[1], far, near, record, table, is_far=True),
    )


def _owners(mission: Mission, roles: Roles) -> tuple[tuple[str, Role | None], ...]:
    if not mission.has_roles:
        return ("A", None), ("B", None)
    letters = ("", "")
    if roles[0] == "defender" or roles[1] == "attacker":
        letters = ("A", "B")
    elif roles[0] == "attacker" or roles[1] == "defender":
        letters = ("B", "A")
    return (letters[0], "defender"), (letters[1], "attacker")


def _lay_out(
    owner: tuple[str, Role | None],
    zone: Zone,
    facing: Zone,
    mission: Mission,
    table: Size,
    *,
    is_far: bool,
) -> DeploymentZone:
    letter, role = owner
    if zone.shape == "centre":
        return DeploymentZone(letter, role, *_centre(zone, facing, table))
    if zone.shape == "quarter":
        return DeploymentZone(letter, role, *_quarter(zone, table, is_far=is_far))
    pair = _edges(zone.shape, table)
    edges = pair if zone.shape == "both-long-edges" else (pair[is_far],)
    own = edges[0]
    depth = _depth(zone, mission, table, own)
    return DeploymentZone(
        letter,
        role,
        shapes=tuple(geometry.strip(table, edge, depth) for edge in edges),
        anchor=point_from(table, own, depth / 2, 0.5),
        measures=((point_from(table, own, 0, 0.15), point_from(table, own, depth, 0.15)),),
    )


def _depth(zone: Zone, mission: Mission, table: Size, edge: Edge) -> float:
    half = span_from(table, edge) / 2
    depth: float = zone.depth
    if zone.square_depth is not None:
        # A shorter table keeps the standard table's open ground, down to the square table's depth.
        shortfall = max(STANDARD_TABLE[0] / 2 - half, 0)
        shortened = max(zone.depth - shortfall, zone.square_depth)
        depth = zone.square_depth if table[0] == table[1] else shortened
    return min(depth, half - mission.centreline_gap)


Layout = tuple[tuple[Polygon, ...], Point, tuple[tuple[Point, Point], ...]]


def _quarter(zone: Zone, table: Size, *, is_far: bool) -> Layout:
    x, y = table[0] / 2, table[1] / 2
    shape = geometry.quarter(table, zone.clear_radius)
    anchor = (x * 0.5, y * 0.5)
    if is_far:
        return (geometry.half_turn(table, shape),), (table[0] - anchor[0], table[1] - anchor[1]), ()
    reach = zone.clear_radius / 2**0.5
    measures = (
        ((0, y * 0.14), (x, y * 0.14)),
        ((x * 0.14, 0), (x * 0.14, y)),
        ((x, y), (x - reach, y - reach)),
    )
    return (shape,), anchor, measures


def _centre(zone: Zone, facing: Zone, table: Size) -> Layout:
    """The middle of the table, less the quarter that the other side holds."""
    width, height = table
    shape = geometry.inset_less_quarter(table, zone.depth, facing.clear_radius)
    anchor = (
        width / 2 + (width / 2 - zone.depth) * 0.45,
        height / 2 + (height / 2 - zone.depth) / 2,
    )
    measures = (
        ((width, anchor[1]), (width - zone.depth, anchor[1])),
        ((anchor[0], height), (anchor[0], height - zone.depth)),
    )
    return (shape,), anchor, measures


def zones_of(brief: Brief) -> tuple[DeploymentZone, ...]:
    """This battle's zones, as the players have agreed them; none while it has no mission."""
    if not brief.mission:
        return ()
    roles = (brief.sides[0].role, brief.sides[1].role)
    pair = zones(brief.mission, brief.table, roles, brief.zone_depth)
    return tuple(_turned(zone, brief.table) for zone in pair) if brief.zones_swapped else pair


def _turned(zone: DeploymentZone, table: Size) -> DeploymentZone:
    ends = (geometry.half_turn(table, measure) for measure in zone.measures)
    return replace(
        zone,
        shapes=tuple(geometry.half_turn(table, shape) for shape in zone.shapes),
        anchor=geometry.half_turn(table, (zone.anchor,))[0],
        measures=tuple((start, end) for start, end in ends),
    )


def zone_of(brief: Brief, letter: str) -> DeploymentZone | None:
    """None until the mission, and any roles, are settled."""
    return next((zone for zone in zones_of(brief) if zone.letter == letter), None)


def half_of(brief: Brief, letter: str) -> Polygon:
    """The half of the table that holds a side's zone.

    By a ruling, quarters split the table along the diagonal between them, and the Gauntlet's
    Defender has the Exit half. Until the zones are known, side A has the first half.
    """
    table, pair = brief.table, zones_of(brief)
    shape = _map_zone(brief).shape if brief.mission else "long-edge"
    if shape == "quarter":
        near: Polygon = ((0, 0), (table[0], 0), (0, table[1]))
    else:
        edge = _edges(shape, table)[0]
        near = geometry.strip(table, edge, span_from(table, edge) / 2)
    first = (pair[0].letter if pair else "") or "A"
    return near if (letter == first) != brief.zones_swapped else geometry.half_turn(table, near)


def depths_allowed(brief: Brief) -> range:
    """The depths that players may agree; none where the zones are not strips along an edge."""
    if not brief.mission or _map_zone(brief).shape == "quarter":
        return range(0)
    edge = _edges(_map_zone(brief).shape, brief.table)[0]
    room = span_from(brief.table, edge) // 2 - pack().missions[brief.mission].centreline_gap
    return range(1, int(room) + 1)


def _map_zone(brief: Brief) -> Zone:
    return pack().maps[pack().missions[brief.mission or ""].map].zone


def _edges(shape: str, table: Size) -> tuple[Edge, Edge]:
    return geometry.short_edges(table) if shape == "short-edge" else geometry.long_edges(table)
