"""The whole map: zones, terrain and markers. Pages, sheets and reports all draw it from here."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from battles.table.geometry import Point, Polygon, Size, contains
from battles.table.layers import Badge, Measure, Ring
from battles.table.svg import Frame, Layer, snug_box, table_svg
from battles.theatres.hive_war import deployment
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.drawing import terrain_layers
from battles.theatres.hive_war.deployment import MAP_BOX
from battles.theatres.hive_war.markers.drawing import marker_layers
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.terrain import STREET, VITAL_GROUND, ruins_in
from rulesdata.hive_war.pack import pack

CANVAS_SIDE = 400
"""The table's longer side on a page's canvas, in the picture's units."""


def battlefield_svg(
    brief: Brief,
    *,
    ruins: Mapping[int, Ruin] | None = None,
    extra: Iterable[Layer] = (),
    box: Size = MAP_BOX,
    grid: int = 12,
    role: str = "img",
) -> str:
    """`ruins` are their states in play. `extra` goes on top; if it has links, `role` is "group"."""
    title = deployment.map_title(brief)
    if count := len(ruins_in(brief.pieces)):
        title += f", and {count} ruin{'s' * (count > 1)}"
    layers = [*_ground(brief, ruins, Frame.fit(brief.table, box)), *marker_layers(brief), *extra]
    return table_svg(brief.table, layers, title=title, box=box, grid=grid, role=role)


def canvas_box(brief: Brief) -> Size:
    return snug_box(brief.table, CANVAS_SIDE)


def _ground(brief: Brief, ruins: Mapping[int, Ruin] | None, frame: Frame) -> Iterator[Layer]:
    yield from deployment.zone_shading(brief, is_faint=bool(brief.pieces))
    if not brief.pieces:
        yield from deployment.zone_borders(brief)
        yield from deployment.zone_notes(brief)
        yield from deployment.zone_badges(brief)
        return
    gap = pack().missions[brief.mission].vital_ground_gap if brief.mission else 0
    yield from terrain_layers(brief.pieces, ruins, vital_ground=bool(gap))
    yield from deployment.zone_borders(brief)
    # Arrows would be lost among the buildings; the rulers give the same figures.
    yield from (note for note in deployment.zone_notes(brief) if not isinstance(note, Measure))
    if gap:
        yield from (
            Ring(r.outline, gap) for r in ruins_in(brief.pieces) if r.number == VITAL_GROUND
        )
    for zone, badge in zip(deployment.zones_of(brief), deployment.zone_badges(brief), strict=True):
        yield replace(badge, at=_clear_spot(brief, zone.shapes[0], badge, frame))


def _clear_spot(brief: Brief, zone: Polygon, badge: Badge, frame: Frame) -> Point:
    """The nearest place in the zone where its badge hides no terrain; failing that, its own."""
    across, down = (half / frame.scale for half in badge.half_size)
    taken = []
    for piece in brief.pieces:
        if piece.kind != STREET:
            xs, ys = zip(*piece.outline, strict=True)
            taken.append((min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down))
    steps = range(-24, 25, 2)
    spots = ((badge.at[0] + dx, badge.at[1] + dy) for dx in steps for dy in steps)
    for x, y in sorted(spots, key=lambda spot: math.dist(spot, badge.at)):
        if any(left < x < right and top < y < bottom for left, top, right, bottom in taken):
            continue
        if all(contains(zone, (x + i * across, y + j * down)) for i in (-1, 1) for j in (-1, 1)):
            return x, y
    return badge.at
