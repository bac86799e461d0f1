"""Where each side deploys, and the map that shows it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from battles.table import geometry
from battles.table.geometry import Edge, Point, Polygon, Size, point_from, span_from
from battles.table.layers import SIDE_STYLES, Badge, Dashed, Hatched, Measure, Note
from battles.table.svg import Layer, number, table_svg
from battles.theatres.hive_war.brief import Brief
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission, Role, Zone

Roles = tuple[Role | None, Role | None]

TABLE_SIDES = range(36, 145)
STANDARD_TABLE = Brief().table
MAP_BOX = (270, 190)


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
    mission: str, table: tuple[int, int], roles: Roles = (None, None)
) -> tuple[DeploymentZone, DeploymentZone]:
    """The zone at the top or left, then the one that faces it.

    `roles` are side A's and side B's. The first zone is the Defender's in a mission with roles,
    and otherwise side A's.
    """
    if any(side not in TABLE_SIDES for side in table):
        raise ValueError(
            f'A table\'s sides run from {TABLE_SIDES[0]}" to {TABLE_SIDES[-1]}"; '
            f'this one is {table[0]}" × {table[1]}".'
        )
    record = pack().missions[mission]
    standard = pack().maps[record.map].zone
    near, far = record.defender_zone or standard, record.attacker_zone or standard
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
    pair = geometry.short_edges(table) if zone.shape == "short-edge" else geometry.long_edges(table)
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


def deployment_svg(
    brief: Brief, layers: Iterable[Layer] = (), *, box: Size = MAP_BOX, grid: int = 12
) -> str:
    """The zones under any further `layers`; a bare table while there is no mission."""
    title = f'A table of {brief.table[0]}" by {brief.table[1]}"'
    own: list[Layer] = []
    if brief.mission:
        mission = pack().missions[brief.mission]
        roles = (brief.sides[0].role, brief.sides[1].role)
        own += _layers(mission, brief.table, zones(brief.mission, brief.table, roles))
        title += f", with the deployment zones of {mission.name}"
    return table_svg(brief.table, [*own, *layers], title=title, box=box, grid=grid)


def _layers(mission: Mission, table: Size, pair: tuple[DeploymentZone, ...]) -> Iterator[Layer]:
    styles = [SIDE_STYLES[zone.letter or spare] for zone, spare in zip(pair, "AB", strict=True)]
    for zone, style in zip(pair, styles, strict=True):
        yield from (Hatched(shape, style) for shape in zone.shapes)
    if mission.centreline_gap:
        yield from _centreline(table, pair[0])
    runs_across = any(len(zone.shapes) > 1 for zone in pair)
    if runs_across:
        yield from _entry_and_exit(table, pair)
    for zone, style in zip(pair, styles, strict=True):
        yield from (Measure(*ends) for ends in zone.measures)
        word = (zone.role or "").title()
        yield Badge(
            zone.anchor, style, zone.letter, word, beside=runs_across and table[0] >= table[1]
        )


def _centreline(table: Size, near: DeploymentZone) -> Iterator[Layer]:
    edge = geometry.short_edges(table)[0]
    half = span_from(table, edge) / 2
    depth = geometry.area(near.shapes[0]) / min(table)
    yield Dashed(point_from(table, edge, half, 0), point_from(table, edge, half, 1))
    yield Note(point_from(table, edge, half, 0.4), "Centreline")
    for reach in (-1, 1):
        zone_front = half + reach * (half - depth)
        yield Measure(
            point_from(table, edge, half, 0.85), point_from(table, edge, zone_front, 0.85)
        )


def _entry_and_exit(table: Size, pair: tuple[DeploymentZone, ...]) -> Iterator[Layer]:
    """The Attacker starts at the far edge and must leave by the near one."""
    exit_edge, entry_edge = geometry.long_edges(table)
    depth = geometry.area(pair[1].shapes[0]) / max(table)
    start = point_from(table, entry_edge, depth, 0.85)
    yield Measure(start, point_from(table, exit_edge, 0, 0.85))
    exit_at, entry_at = (point_from(table, edge, depth, 0.5) for edge in (exit_edge, entry_edge))
    if exit_edge == "top":
        yield Note(exit_at, "Exit: this whole edge", nudge=(0, 10))
        yield Note(entry_at, "Entry: both sides may deploy", nudge=(0, -10))
    else:
        yield Note(exit_at, "Exit", nudge=(4, -22))
        yield Note(entry_at, "Entry", nudge=(-4, -22))


def map_caption(brief: Brief) -> str:
    """The map's name and size, and how far it is the printed rules' own."""
    size = f'{brief.table[0]}" × {brief.table[1]}"'
    if not brief.mission:
        return f"{size}, to scale. Draw in the zones once the mission is chosen."
    mission = pack().missions[brief.mission]
    record = pack().maps[mission.map]
    sentences = [f"{record.name} on {size}, to scale."]
    if record.source == "community":
        sentences.append("Zones: community transcription.")
    if brief.table != STANDARD_TABLE or record.source == "ruling":
        sentences.append("Ruling: fitted to this table.")
    if mission.vital_ground_gap:
        sentences.append(f'Also keep {number(mission.vital_ground_gap)}" from the Vital Ground.')
    return " ".join(sentences)


def zones_of(brief: Brief) -> tuple[DeploymentZone, ...]:
    """This battle's zones; none while it has no mission."""
    roles = (brief.sides[0].role, brief.sides[1].role)
    return zones(brief.mission, brief.table, roles) if brief.mission else ()
