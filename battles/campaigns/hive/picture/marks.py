"""What the war has done: holders, fronts, ruin, bonuses and this round's battles."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from battles.campaigns.hive.colours import colour_of, hatch_of
from battles.campaigns.hive.picture import pen
from battles.campaigns.hive.picture.pen import box, disc, fill, line, placed, polygon, stroke, words
from battles.campaigns.hive.picture.rooms import WALL, outline
from battles.campaigns.hive.shapes import Point, Shape, shared_wall
from battles.table.geometry import crossings
from battles.table.svg import INK

HATCH_GAP = 7
FIRE = fill(
    ["M0 9C-9 9-9 0-5-4L-3-1C-4-6-1-9 2-12C2-6 8-4 8 2C8 6 5 9 0 9z"],
    pen.FLAME,
    stroke=INK,
    stroke_width=1.3,
) + fill(["M0 8C-4 8-4 3 0-1C1 2 4 3 4 5C4 7 2 8 0 8z"], "#fff0c2")
STAR = fill([disc(0, 0, 10)], INK, stroke=pen.PAPER, stroke_width=1) + fill(
    ["M0-8L2-2.5 7.6-2.5 3.1 1 4.7 6.5 0 3.2-4.7 6.5-3.1 1-7.6-2.5-2-2.5z"], pen.LAMP
)
SWORDS = fill([disc(0, 0, 14)], pen.PAPER, stroke=INK, stroke_width=2) + stroke(
    ["M-8 8L8-8M8 8L-8-8M-8 2L-2 8M8 2L2 8"], pen.EMBER, 2.6, stroke_linecap="round"
)
SHAFT = fill([box(-8, -13, 16, 26)], pen.PAPER, stroke=INK, stroke_width=1.5) + stroke(
    ["M-4-11v22M4-11v22M-4-7h8M-4-2h8M-4 3h8M-4 8h8"], INK, 1.4
)


class Banner(NamedTuple):
    """A faction, as the picture shows it."""

    name: str
    letter: str
    position: int

    @property
    def swatch(self) -> int:
        """As a Faction has it, so that one template shows either."""
        return self.position


def _tint(colour: str, share: float) -> str:
    mixed = (
        round(int(colour[at : at + 2], 16) * share + paper * (1 - share))
        for at, paper in ((1, 255), (3, 250), (5, 240))
    )
    return "#" + "".join(f"{part:02x}" for part in mixed)


def _hatching(corners: Sequence[Point], angle: int) -> Iterator[str]:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    turned = tuple((x * cos - y * sin, x * sin + y * cos) for x, y in corners)
    heights = [y for _, y in turned]
    for step in range(math.ceil(min(heights) / HATCH_GAP), math.ceil(max(heights) / HATCH_GAP)):
        y = step * HATCH_GAP
        if ends := crossings(turned, y):
            x, length = ends[0], ends[-1] - ends[0]
            start = f"M{x * cos + y * sin:.1f} {y * cos - x * sin:.1f}"
            yield f"{start}l{length * cos:.0f} {-length * sin:.0f}"


@lru_cache(maxsize=2048)
def wash(corners: tuple[Point, ...], holder: Banner | None) -> str:
    if holder is None:
        return fill([polygon(*corners)], pen.NEUTRAL)
    colour, (angles, dashes) = colour_of(holder.position), hatch_of(holder.position)
    lines = (each for angle in angles for each in _hatching(corners, angle))
    dashed = {"stroke_dasharray": dashes} if dashes else {}
    return fill([polygon(*corners)], _tint(colour, 0.48)) + stroke(
        lines, _tint(colour, 0.82), 1.3, **dashed
    )


def badge(holder: Banner, x: float, top: float, width: float, height: float) -> str:
    size = min(height * 0.8, (width - 3) / pen.ems(holder.letter))
    return fill([box(x, top, width, height)], colour_of(holder.position), stroke=INK) + words(
        holder.letter, (x + width / 2, top + height / 2), size, "#fffaf0"
    )


@lru_cache(maxsize=2048)
def nameplate(shape: Shape, name: str, holder: Banner | None) -> str:
    span, flag = shape.right - shape.left - 2 * WALL, 20 if holder else 0
    room, largest = span - flag - 8, 19 if shape.bottom - shape.top > 100 else 16
    lines, size = pen.fitted(name, room, largest, 13, 1)
    if lines and lines[0].endswith("…"):
        lines, size = pen.fitted(name, room, 14, 11, 2)
    width = min(span, round(max(map(pen.ems, lines), default=0) * size) + flag + 16)
    height = max(21, round(size * len(lines)) + 5)
    left, top = round(shape.centre[0] - width / 2), shape.bottom - WALL - height - 1
    marks = [fill([box(left, top, width, height)], pen.PAPER, stroke=INK)]
    for row, text in enumerate(lines):
        y = top + height / 2 + (row - (len(lines) - 1) / 2) * size - 0.5
        marks.append(words(text, (left + (width + flag) / 2, y), size))
    return "".join(marks) + (badge(holder, left, top, flag, height) if holder else "")


@lru_cache(maxsize=2048)
def signs(shape: Shape, level: int, has_bonus: bool, is_contested: bool) -> str:
    # Below ground, the ladders have the top corners.
    y, marks = shape.top + (34 if shape.is_buried else 21), []
    if is_contested:
        border = [polygon(*outline(shape))]
        marks += [
            stroke(border, pen.PAPER, 4),
            stroke(border, pen.EMBER, 4, stroke_dasharray="8 7"),
            placed(SWORDS, (shape.centre[0], y + 3), 1.1),
        ]
    start = shape.left + shape.left_lean + 20
    marks += [placed(FIRE, (start + 12 * step, y + 1), 1.05) for step in range(level)]
    if has_bonus:
        marks.append(placed(STAR, (shape.right - shape.right_lean - 21, y)))
    return "".join(marks)


def saw(start: Point, end: Point) -> str:
    teeth = max(2, round(math.dist(start, end) / 7))
    dx, dy = end[0] - start[0], end[1] - start[1]
    zigzag = [
        line(
            *(
                (
                    start[0] + dx * n / teeth + swing * (dx == 0),
                    start[1] + dy * n / teeth + swing * (dx != 0),
                )
                for n in range(teeth + 1)
                for swing in (4 if n % 2 else -4,)
            )
        )
    ]
    return stroke(zigzag, INK, 7, stroke_linejoin="round") + stroke(zigzag, "#ffd84d", 3)


@lru_cache(maxsize=2048)
def front(a: Shape, b: Shape) -> str:
    wall = shared_wall(a, b)
    return saw(*wall) if wall else ""


def passage(start: Point, end: Point) -> str:
    """Between districts that an organiser has joined, though they do not touch."""
    route = [line(start, end)]
    return (
        stroke(route, INK, 5, stroke_linecap="round")
        + stroke(route, pen.PAPER, 2, stroke_dasharray="5 5")
        + fill([disc(*start, 4), disc(*end, 4)], pen.PAPER, stroke=INK, stroke_width=2)
    )


def barrier(start: Point, end: Point) -> str:
    """On a wall that an organiser has closed."""
    at = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    sign = fill([disc(0, 0, 8)], INK, stroke=pen.PAPER, stroke_width=1.5)
    return placed(sign + stroke(["M-5 0h10"], pen.PAPER, 3), at)


def shaft(tunnels: Shape, above: Shape) -> str:
    wall = shared_wall(tunnels, above)
    if wall is None or wall[0][1] != wall[1][1]:
        return placed(SHAFT, (tunnels.centre[0] + 34, tunnels.top + 12))
    # The end that is further from the name above.
    x = max(wall[0][0] + 18, wall[1][0] - 18, key=lambda x: abs(x - above.centre[0]))
    return placed(SHAFT, (x, wall[0][1] + 7))
