"""The deployment zones as layers of a map, with its title and caption."""

from collections.abc import Iterable, Iterator

from battles.table import geometry
from battles.table.geometry import Size, point_from, span_from
from battles.table.layers import (
    SIDE_STYLES,
    Badge,
    Dashed,
    Hatched,
    Measure,
    Note,
    Outlined,
    SideStyle,
)
from battles.table.svg import Layer, number, table_svg
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment import (
    STANDARD_TABLE,
    DeploymentZone,
    depths_allowed,
    zones_of,
)
from rulesdata.hive_war.pack import pack

MAP_BOX = (270, 190)


def deployment_svg(
    brief: Brief, layers: Iterable[Layer] = (), *, box: Size = MAP_BOX, grid: int = 12
) -> str:
    """The zones under any further `layers`; a bare table while there is no mission."""
    own = [*zone_shading(brief), *zone_borders(brief), *zone_notes(brief), *zone_badges(brief)]
    return table_svg(brief.table, [*own, *layers], title=map_title(brief), box=box, grid=grid)


def map_title(brief: Brief) -> str:
    title = f'A table of {brief.table[0]}" by {brief.table[1]}"'
    if brief.mission:
        title += f", with the deployment zones of {pack().missions[brief.mission].name}"
    return title


def _styled(brief: Brief) -> Iterator[tuple[DeploymentZone, SideStyle]]:
    for zone, spare in zip(zones_of(brief), "AB", strict=False):
        yield zone, SIDE_STYLES[zone.letter or spare]


def zone_shading(brief: Brief, *, is_faint: bool = False) -> Iterator[Layer]:
    for zone, style in _styled(brief):
        yield from (Hatched(shape, style, is_faint) for shape in zone.shapes)


def zone_borders(brief: Brief) -> Iterator[Layer]:
    for zone, style in _styled(brief):
        yield from (Outlined(shape, style.colour) for shape in zone.shapes)


def zone_notes(brief: Brief) -> Iterator[Layer]:
    """The distances to measure at the table, and what a mission's lines and edges are called."""
    pair = zones_of(brief)
    if brief.mission and pack().missions[brief.mission].centreline_gap:
        yield from _centreline(brief.table, pair[0])
    if _runs_across(pair):
        yield from _entry_and_exit(brief, pair)
    yield from (Measure(*ends) for zone in pair for ends in zone.measures)


def zone_badges(brief: Brief) -> Iterator[Badge]:
    beside = _runs_across(zones_of(brief)) and brief.table[0] >= brief.table[1]
    for zone, style in _styled(brief):
        yield Badge(zone.anchor, style, zone.letter, (zone.role or "").title(), beside)


def _runs_across(pair: tuple[DeploymentZone, ...]) -> bool:
    return any(len(zone.shapes) > 1 for zone in pair)


def _centreline(table: Size, near: DeploymentZone) -> Iterator[Layer]:
    edge = geometry.short_edges(table)[0]
    half = span_from(table, edge) / 2
    depth = geometry.area(near.shapes[0]) / min(table)
    yield Dashed(point_from(table, edge, half, 0), point_from(table, edge, half, 1))
    line = (1, 0) if edge in ("top", "bottom") else (0, 1)
    yield Note(point_from(table, edge, half, 0.4), "Centreline", line=line)
    for reach in (-1, 1) if depth < half else ():
        zone_front = half + reach * (half - depth)
        yield Measure(
            point_from(table, edge, half, 0.85), point_from(table, edge, zone_front, 0.85)
        )


def _entry_and_exit(brief: Brief, pair: tuple[DeploymentZone, ...]) -> Iterator[Layer]:
    """The Attacker starts at one long edge and must leave by the other."""
    table, way = brief.table, -1 if brief.zones_swapped else 1
    exit_edge, entry_edge = geometry.long_edges(table)[::way]
    along = 0.5 + 0.35 * way
    depth = geometry.area(pair[1].shapes[0]) / max(table)
    start = point_from(table, entry_edge, depth, along)
    yield Measure(start, point_from(table, exit_edge, 0, along))
    exit_at, entry_at = (point_from(table, edge, depth, 0.5) for edge in (exit_edge, entry_edge))
    if exit_edge in ("top", "bottom"):
        yield Note(exit_at, "Exit: this whole edge", nudge=(0, 10 * way), line=(1, 0))
        yield Note(entry_at, "Entry: both sides may deploy", nudge=(0, -10 * way), line=(1, 0))
    else:
        yield Note(exit_at, "Exit", nudge=(4 * way, -22))
        yield Note(entry_at, "Entry", nudge=(-4 * way, -22))


def map_caption(brief: Brief) -> str:
    """The map's name and size, and how far it is the printed rules' own."""
    size = f'{brief.table[0]}" × {brief.table[1]}"'
    if not brief.mission:
        return f"{size}, to scale. Draw in the zones once the mission is chosen."
    mission = pack().missions[brief.mission]
    record = pack().maps[mission.map]
    sentences = [f"{record.name} on {size}, to scale."]
    if brief.zone_depth and (allowed := depths_allowed(brief)):
        sentences.append(f'Zone depth agreed at {min(brief.zone_depth, allowed[-1])}".')
    else:
        if record.source == "community":
            sentences.append("Zones: community transcription.")
        if brief.table != STANDARD_TABLE or record.source == "ruling":
            sentences.append("Ruling: fitted to this table.")
    if brief.zones_swapped:
        sentences.append("Ends swapped.")
    if mission.vital_ground_gap:
        sentences.append(f'Also keep {number(mission.vital_ground_gap)}" from the Vital Ground.')
    return " ".join(sentences)
