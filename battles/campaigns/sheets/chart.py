"""The hive at less than poster size, where its names would be too small: numbers and a key."""

from collections.abc import Iterator, Sequence
from itertools import combinations, zip_longest
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from battles.campaigns.hive.colours import colour_of
from battles.campaigns.hive.picture import marks, pen, rooms, wastes
from battles.campaigns.hive.picture.hull import hull
from battles.campaigns.hive.picture.marks import Banner
from battles.campaigns.hive.picture.plate import Moment, Plate, Room
from battles.campaigns.hive.shapes import BEDROCK, WIDTH
from battles.table.chance import Chance
from battles.table.svg import FONT, INK, element

LETTERING_MM = 3
"""8.5 pt."""
KEY_COLUMNS = 4


class Keyed(NamedTuple):
    number: int
    name: str
    ruin: str


class Chart(NamedTuple):
    svg: SafeString
    key: list[tuple[Keyed | None, ...]]
    legend: str
    numbers: dict[int, int]
    """By district."""


def chart_of(plate: Plate, now: Moment, width_mm: int) -> Chart:
    ordered = sorted(plate.rooms, key=lambda room: (room.shape.top, room.shape.left))
    numbers = {room.id: number for number, room in enumerate(ordered, 1)}
    size = LETTERING_MM * WIDTH / width_mm
    labels = [_label(room, numbers[room.id], now.holders[room.id], size) for room in ordered]
    keyed = [
        Keyed(numbers[room.id], room.name, plate.levels[level] if level else "")
        for room in ordered
        for level in [now.levels[room.id]]
    ]
    depth = -(-len(keyed) // KEY_COLUMNS) or 1
    columns = (keyed[n * depth : (n + 1) * depth] for n in range(KEY_COLUMNS))
    holders = "; ".join(f"{banner.letter}: {banner.name}" for banner in plate.banners)
    legend = f"{holders}. A toothed line is a front." if holders else ""
    if plate.levels:
        legend += f" Italics show how ruined a district is, once past {plate.levels[0]}."
    svg = picture(plate, now, labels)
    return Chart(svg, list(zip_longest(*columns)), legend, numbers)


def picture(plate: Plate, now: Moment, labels: Sequence[str] = ()) -> SafeString:
    shapes = [room.shape for room in plate.rooms]
    return _svg(
        plate,
        pen.fill([pen.box(0, 0, WIDTH, BEDROCK)], pen.PAPER),
        *wastes.sky(Chance(f"sky {plate.seed}")),
        *wastes.earth(Chance(f"earth {plate.seed}"), shapes),
        *hull(Chance(f"hull {plate.seed}"), shapes),
        *(marks.wash(rooms.outline(room.shape), now.holders[room.id]) for room in plate.rooms),
        rooms.interiors(plate.seed, tuple((room.shape, room.look) for room in plate.rooms)),
        *_fronts(plate, now),
        *labels,
    )


def miniature(plate: Plate, now: Moment, width_mm: int) -> SafeString:
    """Only the districts and who holds them, which is quick to print for every round."""
    size, parts = LETTERING_MM * WIDTH / width_mm, []
    for room in plate.rooms:
        corners, holder = rooms.outline(room.shape), now.holders[room.id]
        parts += [marks.wash(corners, holder), pen.stroke([pen.polygon(*corners)], INK, 5)]
        if holder:
            (x, y), width = room.shape.centre, size * (pen.ems(holder.letter) + 0.4)
            parts.append(_flag(holder, x - width / 2, y, width, size))
    top = min((room.shape.top for room in plate.rooms), default=0) - 10
    return _svg(plate, *parts, top=top)


def control_bar(plate: Plate, now: Moment) -> SafeString:
    """Each faction's share of the districts, as a bar 150 mm long."""
    held = [(each, list(now.holders.values()).count(each)) for each in (*plate.banners, None)]
    x, parts, size = 0.0, [], LETTERING_MM * WIDTH / 150
    for holder, count in (each for each in held if each[1]):
        end = x + WIDTH * count / len(now.holders)
        corners = ((x, 1), (end, 1), (end, 35), (x, 35))
        parts += [marks.wash(corners, holder), pen.stroke([pen.polygon(*corners)], INK, 1.5)]
        words = f"{holder.letter} {count}" if holder else str(count)
        width = size * (pen.ems(words) + 0.4)
        parts.append(pen.fill([pen.box((x + end - width) / 2, 7, width, 22)], "#fff"))
        parts.append(pen.words(words, ((x + end) / 2, 18), size))
        x = end
    return _svg(plate, *parts, bottom=36)


def _fronts(plate: Plate, now: Moment) -> Iterator[str]:
    for a, b in combinations(plate.rooms, 2):
        holders = {now.holders[a.id], now.holders[b.id]}
        if b.id in a.neighbours and len(holders - {None}) == 2:
            yield marks.front(a.shape, b.shape)


def _label(room: Room, number: int, holder: Banner | None, size: float) -> str:
    flag = size * (pen.ems(holder.letter) + 0.4) if holder else 0
    width = flag + size * (pen.ems(str(number)) + 0.5)
    left, y = room.shape.centre[0] - width / 2, room.shape.centre[1]
    label = pen.fill([pen.box(left, y - size * 0.6, width, size * 1.2)], "#fff", stroke=INK)
    label += pen.words(str(number), (left + (flag + width) / 2, y), size)
    return label + _flag(holder, left, y, flag, size) if holder else label


def _flag(holder: Banner, left: float, y: float, width: float, size: float) -> str:
    box = pen.box(left, y - size * 0.6, width, size * 1.2)
    field = pen.fill([box], colour_of(holder.position), stroke="#fff", stroke_width=size / 12)
    return field + pen.words(holder.letter, (left + width / 2, y), size, "#fff")


def _svg(plate: Plate, *parts: str, top: int = 0, bottom: int = BEDROCK) -> SafeString:
    return mark_safe(
        element(
            "svg",
            "".join(parts),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 {top} {WIDTH} {bottom - top}",
            role="img",
            aria_label=f"Who holds {plate.name}",
            font_family=FONT,
            font_weight="600",
        )
    )
