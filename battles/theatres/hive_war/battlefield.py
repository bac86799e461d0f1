"""The whole map: zones, terrain and markers. Pages, sheets and reports all draw it from here."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from battles.table.geometry import Point, Polygon, Size, contains
from battles.table.layers import Badge, Measure, Note, Ring
from battles.table.pieces import Piece
from battles.table.svg import Frame, Layer, snug_box, table_svg
from battles.theatres.hive_war import deployment_map
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.city.drawing import terrain_layers
from battles.theatres.hive_war.deployment import zones_of
from battles.theatres.hive_war.deployment_map import MAP_BOX
from battles.theatres.hive_war.markers.drawing import Pin, marker_layers
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.terrain import STREET, VITAL_GROUND, ruins_in
from rulesdata.hive_war.pack import pack

CANVAS_SIDE = 400
"""The table's longer side on a page's canvas, in the picture's units."""
NOTE_LETTER = 4.5
"""About the width of a letter in a note, in the same units."""
NUMBER_ROOM = 5
"""In inches, about a ruin's centre."""
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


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
    title = deployment_map.map_title(brief)
    if count := len(ruins_in(brief.pieces)):
        title += f", and {count} ruin{'s' * (count > 1)}"
    frame, markers = Frame.fit(brief.table, box), marker_layers(brief)
    pinned = [each.footprint(frame) for each in markers if isinstance(each, Pin)]
    layers = [*_ground(brief, ruins, pinned, frame), *markers, *extra]
    return table_svg(brief.table, layers, title=title, box=box, grid=grid, role=role)


def canvas_box(brief: Brief) -> Size:
    return snug_box(brief.table, CANVAS_SIDE)


def _ground(
    brief: Brief, ruins: Mapping[int, Ruin] | None, pinned: list[Piece], frame: Frame
) -> Iterator[Layer]:
    yield from deployment_map.zone_shading(brief, is_faint=bool(brief.pieces))
    if not brief.pieces:
        yield from deployment_map.zone_borders(brief)
        yield from deployment_map.zone_notes(brief)
        yield from deployment_map.zone_badges(brief)
        return
    gap = pack().missions[brief.mission].vital_ground_gap if brief.mission else 0
    lines = [*deployment_map.zone_borders(brief)]
    lines += (
        _off_the_ruins(brief, note, frame) if isinstance(note, Note) else note
        for note in deployment_map.zone_notes(brief)
        # Arrows would be lost among the buildings; the rulers give the same figures.
        if not isinstance(note, Measure)
    )
    if gap:
        lines += (Ring(r.outline, gap) for r in ruins_in(brief.pieces) if r.number == VITAL_GROUND)
    yield from terrain_layers(brief.pieces, ruins, vital_ground=bool(gap), lines=lines)
    for zone, badge in zip(zones_of(brief), deployment_map.zone_badges(brief), strict=True):
        yield _in_the_clear(brief, zone.shapes[0], badge, pinned, frame)


def _off_the_ruins(brief: Brief, note: Note, frame: Frame) -> Note:
    """Cut to its first word, and slid along its line to where it covers the least of any ruin."""
    word = note.words.partition(":")[0]
    (x, y), (dx, dy), half = note.at, note.line, len(word) * NOTE_LETTER / 2 / frame.scale
    outlines = [ruin.outline for ruin in ruins_in(brief.pieces)]
    reach = int((dx * brief.table[0] + dy * brief.table[1]) * 0.35)

    def cost(step: int) -> tuple[int, int]:
        across = x + step * dx + note.nudge[0] / frame.scale
        down = y + step * dy + note.nudge[1] / frame.scale
        points = ((across + i * half, down + j) for i in (-1, 0, 1) for j in (-1, 1))
        return sum(contains(outline, point) for point in points for outline in outlines), abs(step)

    step = min(range(-reach, reach + 1, 2), key=cost)
    return replace(note, at=(x + step * dx, y + step * dy), words=word)


def _in_the_clear(
    brief: Brief, zone: Polygon, badge: Badge, pinned: list[Piece], frame: Frame
) -> Badge:
    """Off markers and terrain; in a crowded zone, off ruins or their numbers, and wordless."""
    ruins = ruins_in(brief.pieces)
    numbers = [replace(ruin, width=NUMBER_ROOM, depth=NUMBER_ROOM, angle=0) for ruin in ruins]
    solid = [piece for piece in brief.pieces if piece.kind != STREET]
    small = replace(badge, word="") if badge.letter else badge
    for avoided, each in ((solid, badge), (ruins, badge), (ruins, small), (numbers, small)):
        if spot := _clear_spot([*avoided, *pinned], zone, each, frame):
            return replace(each, at=spot)
    return small


def _clear_spot(avoided: list[Piece], zone: Polygon, badge: Badge, frame: Frame) -> Point | None:
    """The nearest place in the zone where its badge hides none of those pieces."""
    across, down = (half / frame.scale for half in badge.half_size)
    taken = []
    for piece in avoided:
        xs, ys = zip(*piece.outline, strict=True)
        taken.append((min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down))
    steps = range(-24, 25, 2)
    spots = ((badge.at[0] + dx, badge.at[1] + dy) for dx in steps for dy in steps)
    for x, y in sorted(spots, key=lambda spot: math.dist(spot, badge.at)):
        if any(left < x < right and top < y < bottom for left, top, right, bottom in taken):
            continue
        # It may overhang a narrow zone, which can be no wider than its word.
        if all(contains(zone, (x + i * across * 0.8, y + j * down)) for i, j in CORNERS):
            return x, y
    return None
