"""What the map knows of two units: the areas that they are in, and the lines between them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from battles.table.geometry import HAIR, Point, Polygon, clip
from battles.table.pieces import Piece, distance
from battles.theatres.terrain_40k.areas import DENSE, Area
from rulesdata.terrain_40k.sight import (
    DETECTION,
    SOLID_HEIGHT,
    Line,
    Model,
    Verdict,
    is_obscuring,
    judge,
)

SEAL = 0.002
"""Shapes are grown by this, so that no line slips along the seam of two that touch."""
MM_TO_INCH = 25.4
Segment = tuple[Point, Point]


class Base(NamedTuple):
    centre: Point
    radius: float


@dataclass(frozen=True)
class Squad:
    """A unit on the table. Its models are alike, and numbered from 1."""

    places: tuple[Point, ...]
    keywords: frozenset[str]
    shot: bool = False
    detection: float = DETECTION
    base_mm: float = 0
    elevation: float = 0
    screened: frozenset[int] = frozenset()
    """The models that the players find not fully visible to the other unit."""

    @property
    def bases(self) -> list[Base]:
        return [Base(place, self.base_mm / MM_TO_INCH / 2) for place in self.places]


@dataclass(frozen=True)
class Look:
    """What the players see from behind the models."""

    walled: bool = False
    gap: float | None = None
    solid_height: float = SOLID_HEIGHT


@dataclass(frozen=True)
class Pair:
    """Two models, one of each unit."""

    inches: float
    between: tuple[Area, ...]
    """The obscuring areas on or near the way that neither is within."""
    clear: Segment | None
    """A line that crosses none of them."""
    through_dense: bool
    """Every line passes over a Dense feature, in whatever area."""


@dataclass(frozen=True)
class Survey:
    verdicts: tuple[Verdict, Verdict]
    """The first unit looking at the second, and the second at the first."""
    pairs: dict[tuple[int, int], Pair]
    within: tuple[tuple[Area, ...], tuple[Area, ...]]
    """The areas that any model of each unit is within."""

    @property
    def nearest(self) -> float:
        return min(pair.inches for pair in self.pairs.values())

    @property
    def cut_by(self) -> list[Area]:
        cut = (pair for pair in self.pairs.values() if not pair.clear)
        found = {area.number: area for pair in cut for area in pair.between}
        return [found[number] for number in sorted(found)]

    @property
    def through_dense(self) -> bool:
        return any(pair.clear and pair.through_dense for pair in self.pairs.values())


def survey(areas: Sequence[Area], one: Squad, other: Squad, look: Look) -> Survey:
    units = (one, other)
    bases = [unit.bases for unit in units]
    inside = [[[a for a in areas if _touches(b, a.outline)] for b in each] for each in bases]
    shapes = {a.number: _sealed(a.piece) for a in areas if is_obscuring(a.categories)}
    dense = [_sealed(each) for area in areas for each in area.features if each.kind == DENSE]
    pairs, lines = {}, (dict[tuple[int, int], Line](), dict[tuple[int, int], Line]())
    for i, a in enumerate(bases[0]):
        for j, b in enumerate(bases[1]):
            own = {area.number for area in (*inside[0][i], *inside[1][j])}
            others = (area for area in areas if area.number in shapes.keys() - own)
            between = tuple(area for area in others if _in_the_way(a, b, shapes[area.number]))
            walls = [shapes[area.number] for area in between]
            flat = max(0, math.dist(a.centre, b.centre) - a.radius - b.radius)
            clear = clear_line(a, b, walls)
            in_the_way = [each for each in dense if _in_the_way(a, b, each)] if clear else []
            pair = pairs[i, j] = Pair(
                inches=math.hypot(flat, one.elevation - other.elevation),
                between=between,
                clear=clear,
                through_dense=bool(in_the_way) and not clear_line(a, b, walls + in_the_way),
            )
            lines[0][i, j] = _line(pair, look, other, j, bool(clear) and _shaded(a, b, walls))
            lines[1][j, i] = _line(pair, look, one, i, bool(clear) and _shaded(b, a, walls))

    def verdict(watcher: int) -> Verdict:
        unit, places = units[1 - watcher], inside[1 - watcher]
        models = [
            Model(unit.keywords, bool(held), any(area.can_hide for area in held), unit.shot)
            for held in places
        ]
        rows = range(len(bases[watcher]))
        return judge(models, [[lines[watcher][i, j] for j in range(len(models))] for i in rows])

    first, second = (tuple(a for a in areas if any(a in held for held in each)) for each in inside)
    return Survey((verdict(0), verdict(1)), pairs, (first, second))


def _line(pair: Pair, look: Look, target: Squad, model: int, shaded: bool) -> Line:
    return Line(
        obscured=pair.clear is None,
        walled=look.walled,
        gap=look.gap if pair.through_dense else None,
        solid_height=look.solid_height,
        detected=pair.inches <= target.detection + HAIR,
        screened=shaded or model + 1 in target.screened,
    )


def clear_line(a: Base, b: Base, walls: Sequence[Polygon]) -> Segment | None:
    """If any line is clear, it can be swung until it rests on two corners or rims: try those."""
    if math.dist(a.centre, b.centre) <= a.radius + b.radius + HAIR:
        return a.centre, b.centre
    flanks = [_chord(a, b, *line) for line in _tangents(a, b, crossed=False)]
    if any(all(flank and clip(*flank, wall) for flank in flanks) for wall in walls):
        return None
    for line in _candidates(a, b, [corner for wall in walls for corner in wall]):
        chord = _chord(a, b, *line)
        if chord and not any(clip(*chord, wall) for wall in walls):
            return chord
    return None


def _candidates(a: Base, b: Base, corners: Sequence[Point]) -> Iterator[Segment]:
    yield a.centre, b.centre
    ends = [(a, b), *((base, Base(corner, 0)) for corner in corners for base in (a, b))]
    for one, other in ends:
        yield from _tangents(one, other, crossed=False)
    yield from _tangents(a, b, crossed=True)
    yield from combinations(corners, 2)


def _tangents(a: Base, b: Base, *, crossed: bool) -> Iterator[Segment]:
    span, far = math.dist(a.centre, b.centre), -b.radius if crossed else b.radius
    if span <= abs(a.radius - far):
        return
    heading = math.atan2(b.centre[1] - a.centre[1], b.centre[0] - a.centre[0])
    spread = math.acos((a.radius - far) / span)
    for angle in (heading - spread, heading + spread):
        yield _towards(a.centre, angle, a.radius), _towards(b.centre, angle, far)


def _towards(point: Point, angle: float, length: float) -> Point:
    return point[0] + length * math.cos(angle), point[1] + length * math.sin(angle)


def _chord(a: Base, b: Base, p: Point, q: Point) -> Segment | None:
    """The stretch of the line through `p` and `q` that runs from one base to the other."""
    angle = math.atan2(q[1] - p[1], q[0] - p[0])
    cos, sin = math.cos(angle), math.sin(angle)
    spans = []
    for (x, y), radius in (a, b):
        along, aside = (x - p[0]) * cos + (y - p[1]) * sin, (y - p[1]) * cos - (x - p[0]) * sin
        if abs(aside) > radius + HAIR:
            return None
        spans.append((along, math.sqrt(max(0, radius**2 - aside**2))))
    (start, before), (end, after) = sorted(spans)
    return _towards(p, angle, start + before), _towards(p, angle, end - after)


def _shaded(watcher: Base, target: Base, walls: Sequence[Polygon]) -> bool:
    """Whether no part of the watcher sees one of the two edges of the target's base."""
    edges = (edge for _, edge in _tangents(watcher, target, crossed=False))
    return bool(walls) and any(not clear_line(watcher, Base(edge, 0), walls) for edge in edges)


def _in_the_way(a: Base, b: Base, shape: Polygon) -> bool:
    """Whether any line between the two bases might cross it."""
    reach = max(a.radius, b.radius)
    for axis in (0, 1):
        ends, corners = (a.centre[axis], b.centre[axis]), [point[axis] for point in shape]
        if min(corners) > max(ends) + reach or max(corners) < min(ends) - reach:
            return False
    lines = [(a.centre, b.centre), *_tangents(a, b, crossed=False)]
    if any(clip(*line, shape) for line in lines):
        return True
    return any(distance(corner, (a.centre, b.centre)) < reach for corner in shape)


def _touches(base: Base, shape: Polygon) -> bool:
    return distance(base.centre, shape) <= base.radius + 2 * SEAL


def _sealed(piece: Piece) -> Polygon:
    width, depth = piece.width + 2 * SEAL, piece.depth + 2 * SEAL
    return Piece(piece.id, piece.kind, piece.x, piece.y, width, depth, piece.angle).outline
