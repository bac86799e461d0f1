"""The cut-away inside of each district. Its holder's colour shows through, as in a window."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from battles.campaigns.hive.picture import pen
from battles.campaigns.hive.picture.pen import box, disc, down, fill, line, polygon, stroke
from battles.campaigns.hive.shapes import Point, Shape
from battles.table.chance import Chance
from battles.table.svg import INK

WALL = 5


def outline(shape: Shape) -> tuple[Point, ...]:
    left, top = shape.left + WALL, shape.top + WALL
    right, bottom = shape.right - WALL, shape.bottom - WALL
    start, end = left + shape.left_lean, right - shape.right_lean
    corner = 16 if shape.is_buried else 8
    return (
        (left, bottom), (start, top + corner), (start + corner, top),
        (end - corner, top), (end, top + corner), (right, bottom),
    )  # fmt: skip


@dataclass
class Scenery:
    far: list[str] = field(default_factory=list)
    near: list[str] = field(default_factory=list)
    wires: list[str] = field(default_factory=list)
    pipes: list[str] = field(default_factory=list)
    windows: list[str] = field(default_factory=list)
    lights: list[str] = field(default_factory=list)


def _plots(chance: Chance, room: Shape, least: int, most: int) -> Iterator[tuple[int, int]]:
    x = room.left
    while x < room.right:
        width = chance.whole(least, most)
        width = room.right - x if room.right - x - width < least else width
        yield x, width
        x += width


def _bays(room: Shape, about: int) -> tuple[list[float], float]:
    count = max(2, round((room.right - room.left) / about))
    width = (room.right - room.left) / count
    return [room.left + width * (n + 0.5) for n in range(count)], width


def _arch(x: float, width: float, top: int, floor: int, pier: int) -> str:
    left, right = round(x - width / 2), round(x + width / 2)
    r = (right - left) / 2 - pier
    opening = f"V{top + 5 + r:g}a{r:g} {r:g} 0 0 0 {-2 * r:g} 0V{floor}"
    return f"M{left} {floor}V{top}H{right}V{floor}h{-pier}{opening}z"


def _habs(chance: Chance, room: Shape, scene: Scenery) -> None:
    height = room.bottom - room.top
    for x, width in _plots(chance, room, 11, 20):
        tall = round(height * chance.between(0.55, 0.92))
        scene.far.append(box(x, room.bottom - tall, width - 1, tall))
    for x, width in _plots(chance, room, 17, 29):
        tall = round(height * chance.between(0.36, 0.7))
        roof = room.bottom - tall
        scene.near += [box(x, roof, width - 3, tall), box(x + 3, roof - 4, width // 3, 4)]
        scene.wires.append(down(x + width - 7, roof, -chance.between(4, 12)))
        for at in range(x + 4, x + width - 5, 5):
            drop = 4 + 6 * chance.whole(0, 1)
            scene.windows.append(down(at, roof + drop, tall - drop - 3))


def _streets(chance: Chance, room: Shape, scene: Scenery) -> None:
    height, floor = room.bottom - room.top, room.bottom
    for x, width in _plots(chance, room, 13, 26):
        eaves, mid = floor - height * chance.between(0.45, 0.66), x + width / 2
        if chance.happens(0.3):
            scene.far.append(pen.lancet(mid, floor, width, floor - eaves + 10))
        else:
            peak = (mid, eaves - height * 0.28)
            scene.far.append(
                polygon(
                    (x, floor), (x + 2, eaves), peak, (x + width - 2, eaves), (x + width, floor)
                )
            )
    chance.one_of((_viaduct, _basilica, _works))(chance, room, scene)


def _basilica(chance: Chance, room: Shape, scene: Scenery) -> None:
    height, floor = room.bottom - room.top, room.bottom
    middle = room.centre[0] + chance.between(-0.16, 0.16) * (room.right - room.left)
    for x, width in _plots(chance, room, 14, 22):
        eaves = floor - height * chance.between(0.26, 0.4)
        scene.near.append(_gable(x + width / 2, floor, width - 1, eaves, 8))
        scene.windows += [down(x + width / 2 + dx, eaves + 3, floor - eaves - 6) for dx in (-3, 3)]
    scene.near.append(_gable(middle, floor, 34, floor - height * 0.56, height * 0.17))
    scene.lights += [disc(middle, floor - height * 0.53, 5)]
    for tower in (middle - 22, middle + 22):
        scene.near.append(_gable(tower, floor, 11, floor - height * 0.64, height * 0.3))
        scene.lights.append(pen.lancet(tower, floor - height * 0.46, 4, 11))


def _gable(x: float, floor: float, width: float, eaves: float, rise: float) -> str:
    left, right = x - width / 2, x + width / 2
    return polygon((left, floor), (left, eaves), (x, eaves - rise), (right, eaves), (right, floor))


def _works(chance: Chance, room: Shape, scene: Scenery) -> None:
    height, floor = room.bottom - room.top, room.bottom
    eaves = floor - height * 0.38
    middles, bay = _bays(room, 24)
    for x in middles:
        left, right = x - bay / 2, x + bay / 2
        scene.near.append(
            polygon((left, floor), (left, eaves), (right, eaves - 11), (right, floor))
        )
        scene.lights += [box(x + dx, eaves + 3, 3, 6) for dx in (-7, -2, 3)]
        if chance.happens(0.45):
            top = floor - height * chance.between(0.62, 0.76)
            scene.near += [box(x - 3, top, 6, eaves - top), box(x - 4, top, 8, 3)]
            scene.far += [disc(x + 3 * n, top - 4 * n, 2 + n) for n in range(1, 5)]
        elif chance.happens(0.5):
            scene.near.append(disc(x, eaves - 12, 10))
    scene.wires.append(pen.truss(room.left, room.right, eaves - 22, 5))


def _viaduct(chance: Chance, room: Shape, scene: Scenery) -> None:
    floor = room.bottom
    deck = round(floor - (floor - room.top) * 0.47)
    middles, bay = _bays(room, 34)
    for x in middles:
        scene.near.append(_arch(x, bay, deck, floor, 3))
        scene.wires.append(down(x, deck, -13))
        scene.lights.append(disc(x, deck - 14, 2))
    start = chance.between(room.left + 4, room.right - 70)
    for car in range(3):
        scene.near.append(box(start + car * 22, deck - 9, 20, 8))
        scene.lights += [box(start + car * 22 + 3 + n * 5, deck - 7, 3, 3) for n in range(3)]


def _fortress(chance: Chance, room: Shape, scene: Scenery) -> None:
    height, floor = room.bottom - room.top, room.bottom
    middle, span = room.centre[0], room.right - room.left
    scene.far += [pen.lancet(x, floor, 20, height * 0.9) for x in _bays(room, 27)[0]]
    scene.lights += [box(x - 1, floor - height * 0.31, 2, 6) for x in _bays(room, 14)[0]]
    for x, width, share in (
        (middle, span, 0.36),
        (room.left + 15, 22, 0.56),
        (room.right - 15, 22, 0.56),
        (middle, min(52, span // 3), chance.between(0.56, 0.64)),
    ):
        tall, left = round(height * share), round(x - width / 2)
        scene.near.append(box(left, floor - tall, width, tall))
        scene.near += [box(at, floor - tall - 4, 4, 4) for at in range(left, left + width - 3, 6)]
        if width < span:
            scene.lights.append(pen.lancet(x, floor - tall + 17, 4, 11))
        if 22 < width < span:
            roof = floor - tall
            scene.near.append(disc(x, roof - 2, 9))
            scene.pipes.append(line((x, roof - 5), (x + chance.one_of((-24, 24)), roof - 16)))


def _tunnels(chance: Chance, room: Shape, scene: Scenery) -> None:
    height, floor = room.bottom - room.top, room.bottom
    middles, bay = _bays(room, 58)
    for x in middles:
        scene.near.append(_arch(x, bay, room.top, floor, 4))
        y = floor - height * chance.between(0.36, 0.46)
        if chance.happens(0.55):
            scene.far += [disc(x, y, 15), box(x - 5, y + 14, 10, floor - y - 14)]
            scene.wires += [
                disc(x, y, 15),
                down(x, y - 15, 30),
                down(x - 7, y - 13, 26),
                down(x + 7, y - 13, 26),
            ]
        else:
            scene.far.append(pen.lancet(x, floor, bay * 0.5, height * 0.55))
            scene.wires.append(down(x, room.top, height * 0.27))
            scene.lights.append(disc(x, room.top + height * 0.27, 3))
    y, bend = room.top + height * 0.33, chance.one_of(middles) + bay * 0.3
    scene.pipes.append(line((room.left, y), (bend, y), (bend, y + 9), (room.right, y + 9)))
    scene.wires.append(pen.truss(room.left, room.right, floor - 24, 7))
    scene.far.append(box(room.left, floor - 12, room.right - room.left, 12))


LOOKS: dict[str, Callable[[Chance, Shape, Scenery], None]] = {
    "streets": _streets,
    "habs": _habs,
    "fortress": _fortress,
    "tunnels": _tunnels,
}


def interiors(seed: str, rooms: Sequence[tuple[Shape, str]]) -> str:
    scene = Scenery()
    for shape, look in rooms:
        left, right = shape.left + shape.left_lean // 2, shape.right - shape.right_lean // 2
        room = Shape(left + WALL, shape.top + WALL, right - WALL, shape.bottom - WALL)
        LOOKS[look](Chance(f"{seed} {shape.left} {shape.top}"), room, scene)
    return (
        fill(scene.far, INK, fill_opacity="0.2")
        + stroke(scene.wires, INK, 1, stroke_opacity="0.75")
        + stroke(scene.pipes, INK, 3.5, stroke_opacity="0.8", stroke_linejoin="round")
        + fill(scene.near, INK, fill_opacity="0.68")
        + stroke(scene.windows, "#fbe3a6", 2, stroke_dasharray="3 3 3 3 3 9")
        + fill(scene.lights, "#fbe3a6")
    )
