"""Terrain areas, and the features that each one holds."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from battles.table.geometry import Point, Polygon
from battles.table.pieces import Piece, distance

AREA, EXPOSED, LIGHT, DENSE = "area", "exposed", "light", "dense"
CATEGORIES = (EXPOSED, LIGHT, DENSE)
KINDS = {
    AREA: "Terrain area",
    EXPOSED: "Exposed feature",
    LIGHT: "Light feature",
    DENSE: "Dense feature",
}
SLACK = 0.05
"""Inches that a corner may stray over a boundary: places are kept only to a hundredth."""


@dataclass(frozen=True)
class Area:
    number: int
    piece: Piece
    """Its boundary: a piece of the kind `area`, or the lone feature itself."""
    features: tuple[Piece, ...]
    """Each one's `kind` is its category, and its `rating` its height in inches (0 if not given)."""

    @property
    def outline(self) -> Polygon:
        return self.piece.outline

    @property
    def categories(self) -> frozenset[str]:
        return frozenset(feature.kind for feature in self.features)

    @property
    def is_lone(self) -> bool:
        return self.piece.kind != AREA

    @property
    def is_obscuring(self) -> bool:
        return bool(self.categories & {LIGHT, DENSE})

    @property
    def can_hide(self) -> bool:
        return DENSE in self.categories

    @property
    def title(self) -> str:
        return f"Area {self.number}" + (f", {self.piece.name}" if self.piece.name else "")

    @property
    def contents(self) -> str:
        """Its features in words, the densest first."""
        groups = []
        for category in reversed(CATEGORIES):
            counts = Counter(_in_words(each) for each in self.features if each.kind == category)
            if counts:
                named = (f"{n} × {words}" if n > 1 else words for words, n in counts.items())
                groups.append(f"{category.title()}: {', '.join(named)}")
        return "; ".join(groups) or "No features"

    @property
    def sticking_out(self) -> tuple[Piece, ...]:
        return tuple(each for each in self.features if not is_within(each, self.piece))


def is_within(feature: Piece, boundary: Piece) -> bool:
    return all(distance(corner, boundary.outline) <= SLACK for corner in feature.outline)


def areas_of(pieces: Iterable[Piece]) -> tuple[Area, ...]:
    """In order of number. Boundaries keep their own numbers, and lone features follow them."""
    pieces = tuple(pieces)
    boundaries = sorted((p for p in pieces if p.kind == AREA), key=lambda p: p.number)
    held: list[list[Piece]] = [[] for _ in boundaries]
    lone: list[Piece] = []
    for feature in (p for p in pieces if p.kind in CATEGORIES):
        holders = [i for i, each in enumerate(boundaries) if _holds(each, feature)]
        if len(holders) > 1:
            holders.sort(key=lambda i: not is_within(feature, boundaries[i]))
        (held[holders[0]] if holders else lone).append(feature)
    last = max((each.number for each in boundaries), default=0)
    areas = []
    for boundary, features in zip(boundaries, held, strict=True):
        last += not boundary.number
        areas.append(Area(boundary.number or last, boundary, tuple(features)))
    areas += (Area(number, each, (each,)) for number, each in enumerate(lone, last + 1))
    return tuple(sorted(areas, key=lambda area: area.number))


def _holds(boundary: Piece, feature: Piece) -> bool:
    """By the feature's centre, so that one that sticks out still has a home."""
    reach = (boundary.width + boundary.depth) / 2
    if abs(feature.x - boundary.x) > reach or abs(feature.y - boundary.y) > reach:
        return False
    return distance(feature.centre, boundary.outline) <= SLACK


def piece_point(piece: Piece, across: float, down: float) -> Point:
    """A point given from the piece's centre along its own sides."""
    cos, sin = math.cos(math.radians(piece.angle)), math.sin(math.radians(piece.angle))
    return piece.x + across * cos - down * sin, piece.y + across * sin + down * cos


def carried(feature: Piece, before: Piece, after: Piece) -> Piece:
    """The feature, once its boundary has been moved or turned from `before` to `after`."""
    turn = after.angle - before.angle
    x, y = piece_point(replace(after, angle=turn), feature.x - before.x, feature.y - before.y)
    return replace(feature, x=round(x, 2), y=round(y, 2), angle=(feature.angle + turn) % 360)


def title_of(piece: Piece) -> str:
    if piece.kind == AREA:
        return Area(piece.number, piece, ()).title
    return f"{piece.name} ({piece.kind.title()})" if piece.name else KINDS[piece.kind]


def _in_words(feature: Piece) -> str:
    return (feature.name or "feature") + (f' {feature.rating}" high' if feature.rating else "")
