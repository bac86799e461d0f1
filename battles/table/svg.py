"""A table drawn to scale, one layer over another.

WeasyPrint paints anything that page CSS styles as black, so every mark carries its own
presentation attributes. Nothing has an id, so any number of maps can share a page.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from typing import Protocol

from battles.table.geometry import Point, Size

INK = "#1e1b17"
PAPER = "#fff"
FONT = "Barlow Condensed, sans-serif"
TEXT_SIZE = 8.5
"""In the box's units: a map printed at one point to the unit stays above 8 pt."""
TEXT_STYLE: dict[str, str | float] = {"font_size": TEXT_SIZE, "text_anchor": "middle", "fill": INK}
MARGIN = (18, 13, 9, 13)
"""Left, top, right and bottom: room for the rulers and for notes on an edge."""


def element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """`content` is markup. Underscores in attribute names become hyphens."""
    pairs = "".join(
        f' {name.replace("_", "-")}="{escape(v) if isinstance(v, str) else number(v)}"'
        for name, v in attributes.items()
    )
    return f"<{tag}{pairs}>{content}</{tag}>"


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def path_data(lines: Iterable[Iterable[Point]]) -> str:
    return "".join("M" + "L".join(f"{number(x)} {number(y)}" for x, y in line) for line in lines)


def text(
    words: str, at: Point, *, size: float = TEXT_SIZE, anchor: str = "middle", fill: str = INK
) -> str:
    """Plain text, with the middle of its capitals at the height of `at`."""
    x, y = at
    style: dict[str, str | float] = {"font_size": size, "text_anchor": anchor, "fill": fill}
    # What the picture already says is left out, since every attribute costs WeasyPrint time.
    own = {name: value for name, value in style.items() if value != TEXT_STYLE[name]}
    return element("text", escape(words), x=x, y=y + size * 0.35, **own)


def label(words: str, at: Point, *, size: float = TEXT_SIZE) -> str:
    """Text on a patch of paper, to stay legible over hatching."""
    width, height = len(words) * size * 0.43 + 4, size + 1
    x, y = at[0] - width / 2, at[1] - height / 2
    patch = element("rect", x=x, y=y, width=width, height=height, fill=PAPER)
    return patch + text(words, at, size=size)


@dataclass(frozen=True)
class Frame:
    """Where a table lies in the picture."""

    table: Size
    origin: Point
    scale: float
    """Units of the picture to an inch of the table."""

    @classmethod
    def fit(cls, table: Size, box: Size) -> "Frame":
        left, top, right, bottom = MARGIN
        width, height = box[0] - left - right, box[1] - top - bottom
        scale = min(width / table[0], height / table[1])
        spare_x, spare_y = width - table[0] * scale, height - table[1] * scale
        return cls(table, (left + spare_x / 2, top + spare_y / 2), scale)

    def at(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def path(self, *lines: Iterable[Point]) -> str:
        return path_data(map(self.at, line) for line in lines)


class Layer(Protocol):
    def draw(self, frame: Frame) -> Iterable[str]: ...


def table_svg(
    table: Size,
    layers: Iterable[Layer] = (),
    *,
    title: str,
    box: Size,
    grid: int = 12,
    role: str = "img",
) -> str:
    """The table as large as `box` allows, ruled every `grid` inches, under its layers.

    Its data attributes let a script turn a pointer's place into inches.
    """
    frame = Frame.fit(table, box)
    marks = [
        element("rect", width=box[0], height=box[1], fill=PAPER),
        *_rulers(frame, grid),
        *(mark for layer in layers for mark in layer.draw(frame)),
    ]
    return picture(
        marks,
        title=title,
        box=box,
        role=role,
        data_origin=f"{frame.origin[0]:g} {frame.origin[1]:g}",
        data_scale=f"{frame.scale:g}",
        data_table=f"{table[0]:g} {table[1]:g}",
    )


def snug_box(table: Size, longest: float) -> Size:
    """The box that the table fills, with its longer side `longest` units long."""
    left, top, right, bottom = MARGIN
    scale = longest / max(table)
    return round(table[0] * scale + left + right), round(table[1] * scale + top + bottom)


def picture(marks: Iterable[str], *, title: str, box: Size, role: str = "img", **data: str) -> str:
    """An inline SVG that scales to its container."""
    view = f"0 0 {number(box[0])} {number(box[1])}"
    return element(
        "svg",
        "".join(marks),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=view,
        role=role,
        aria_label=title,
        font_family=FONT,
        font_weight="600",
        **TEXT_STYLE,
        **data,
    )


def _rulers(frame: Frame, grid: int) -> Iterator[str]:
    width, height = frame.table
    across, down = range(grid, round(width), grid), range(grid, round(height), grid)
    lines = [((x, 0), (x, height)) for x in across], [((0, y), (width, y)) for y in down]
    ruled = frame.path(*lines[0], *lines[1])
    yield element("path", d=ruled, fill="none", stroke="#c4c0b8", stroke_width=0.4)
    left, top = frame.origin
    size = {"width": width * frame.scale, "height": height * frame.scale}
    yield element("rect", x=left, y=top, **size, fill="none", stroke=INK, stroke_width=1.2)
    for x in _figures(width, grid, frame.scale):
        yield text(f'{number(x)}"', (frame.at((x, 0))[0], top - 6.5))
    for y in _figures(height, grid, frame.scale):
        yield text(f'{number(y)}"', (left - 2, frame.at((0, y))[1]), anchor="end")


def _figures(length: float, grid: int, scale: float) -> list[float]:
    """The grid lines that have room for a figure, then the far edge."""
    room = 2 * TEXT_SIZE / scale
    step = grid * (int(room // grid) + 1)
    return [*(at for at in range(step, round(length), step) if length - at > room), length]
