"""Quick tests of the room between rectangles."""

import math

from battles.table.pieces import Piece


def reach_of(piece: Piece, bearing: float = 0) -> tuple[float, float]:
    """How far it extends from its centre along a bearing, and across it."""
    turn = math.radians(piece.angle - bearing)
    cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
    along, across = piece.width * cos + piece.depth * sin, piece.width * sin + piece.depth * cos
    return round(along / 2, 6), round(across / 2, 6)


def is_apart(one: Piece, other: Piece, room: float) -> bool:
    """Whether a straight lane `room` wide runs between them: stricter than `gap`, and quicker."""
    dx, dy = other.x - one.x, other.y - one.y
    bounds = math.hypot(one.width, one.depth) + math.hypot(other.width, other.depth)
    if math.hypot(dx, dy) > bounds / 2 + room:
        return True
    for first, second in ((one, other), (other, one)):
        cos, sin = math.cos(math.radians(first.angle)), math.sin(math.radians(first.angle))
        along, across = reach_of(second, first.angle)
        lane = max(
            abs(dx * cos + dy * sin) - along - first.width / 2,
            abs(dy * cos - dx * sin) - across - first.depth / 2,
        )
        if round(lane, 4) >= room:
            return True
    return False
