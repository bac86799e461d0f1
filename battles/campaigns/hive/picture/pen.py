"""The picture's inks and strokes. Like marks share one path, which keeps it small and quick."""

import unicodedata
from collections.abc import Iterable
from html import escape

from battles.campaigns.hive.shapes import Point
from battles.table.svg import INK, element

PAPER = "#f6efdf"
NEUTRAL = "#e4d9bf"
IRON = "#4a4338"
DUST = "#8c8068"
EMBER = "#a83c0e"
FLAME = "#ee7a30"
LAMP = "#f6c667"


def line(*points: Point) -> str:
    return "M" + " ".join(f"{round(x)} {round(y)}" for x, y in points)


def polygon(*points: Point) -> str:
    return line(*points) + "z"


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{round(x)} {round(y)}h{round(width)}v{round(height)}h{-round(width)}z"


def across(x: float, y: float, length: float) -> str:
    return f"M{round(x)} {round(y)}h{round(length)}"


def down(x: float, y: float, length: float) -> str:
    return f"M{round(x)} {round(y)}v{round(length)}"


def disc(x: float, y: float, radius: float) -> str:
    r = max(1, round(radius))
    return f"M{round(x) - r} {round(y)}a{r} {r} 0 0 1 {2 * r} 0a{r} {r} 0 0 1 {-2 * r} 0z"


def lancet(x: float, floor: float, width: float, height: float) -> str:
    """A pointed arch, centred on `x`."""
    half = max(1, round(width / 2))
    rise = min(round(half * 1.7), round(height))
    wall, bend = round(height) - rise, round(rise * 0.6)
    return (
        f"M{round(x) - half} {round(floor)}v{-wall}q0 {-bend} {half} {-rise}"
        f"q{half} {rise - bend} {half} {rise}v{wall}z"
    )


def truss(start: float, end: float, y: float, depth: float) -> str:
    bays = max(2, round(abs(end - start) / depth))
    web = ((start + (end - start) * n / bays, y + depth * (n % 2)) for n in range(bays + 1))
    return across(start, y, end - start) + across(start, y + depth, end - start) + line(*web)


def fill(paths: Iterable[str], colour: str = INK, **more: str | float) -> str:
    data = "".join(paths)
    return element("path", d=data, fill=colour, **more) if data else ""


def stroke(paths: Iterable[str], colour: str = INK, width: float = 1, **more: str | float) -> str:
    return fill(paths, "none", stroke=colour, stroke_width=width, **more)


def placed(marks: str, at: Point, scale: float = 1) -> str:
    return element("g", marks, transform=f"translate({at[0]:.0f} {at[1]:.0f}) scale({scale:.2f})")


def words(
    text: str, at: Point, size: float, colour: str = INK, anchor: str = "middle", **more: float
) -> str:
    """With the middle of its capitals at the height of `at`."""
    x, y = at[0], at[1] + size * 0.35
    return element(
        "text", escape(text), x=x, y=y, font_size=size, fill=colour, text_anchor=anchor, **more
    )


def ems(text: str) -> float:
    """A generous guess at its width in Barlow Condensed, or in whatever stands in for that."""
    return sum(map(_em, text))


def _em(char: str) -> float:
    if char > "ɏ":
        return 1.1 if unicodedata.east_asian_width(char) in "WF" else 0.64
    if char in "MWmw@%&":
        return 0.68
    return 0.25 if char in " iIjl.,'!:-tfr" else 0.49 if char.isupper() else 0.44


def fitted(
    text: str, room: float, largest: float, least: float, most: int
) -> tuple[list[str], float]:
    """Lines and their size. Shrinks, then wraps to `most` lines, then cuts short."""
    text = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    size = largest
    while True:
        lines = _wrapped(text, room / size)
        if len(lines) <= most and all(ems(each) * size <= room for each in lines):
            return lines, size
        if size <= least:
            lines = [*lines[: most - 1], " ".join(lines[most - 1 :])]
            return [_cut(each, room / size) for each in lines if each], size
        size -= 1


def _wrapped(text: str, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and ems(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _cut(text: str, room: float) -> str:
    if ems(text) <= room:
        return text
    while text and ems(text + "…") > room:
        text = text[:-1]
    return text + "…"
