"""Where districts lie on a sheet of the A series' proportions. Lengths are whole units."""

from typing import Any, NamedTuple

WIDTH, HEIGHT = 1000, 1414
MIDDLE = WIDTH // 2
GROUND = 1050
BEDROCK = 1322
LEAST_CONTACT = 24
"""Two districts that share less wall than this meet only at a corner."""

Point = tuple[float, float]


class Shape(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    # How far an outer wall leans in between floor and roof.
    left_lean: int = 0
    right_lean: int = 0

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Shape | None":
        return cls(**stored) if stored else None

    @property
    def is_buried(self) -> bool:
        return self.top >= GROUND

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def shared_wall(a: Shape, b: Shape) -> tuple[Point, Point] | None:
    if a.right == b.left or b.right == a.left:
        x, top, bottom = max(a.left, b.left), max(a.top, b.top), min(a.bottom, b.bottom)
        return ((x, top), (x, bottom)) if bottom - top >= LEAST_CONTACT else None
    upper, lower = (a, b) if a.top < b.top else (b, a)
    left = max(upper.left, lower.left + lower.left_lean)
    right = min(upper.right, lower.right - lower.right_lean)
    if upper.bottom == lower.top and right - left >= LEAST_CONTACT:
        return (left, lower.top), (right, lower.top)
    return None
