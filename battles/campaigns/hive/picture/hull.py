"""The hive's dark mass: its armour, spires, stacks and gantries."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from battles.campaigns.hive.picture import pen
from battles.campaigns.hive.picture.pen import across, box, disc, down, fill, line, polygon, stroke
from battles.campaigns.hive.shapes import MIDDLE, Shape
from battles.table.chance import Chance
from battles.table.svg import INK

ARMOUR = 15


class Skyline:
    """Towers at one distance, gathered so that each ink is a single path."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.mass: list[str] = []
        self.wires: list[str] = []
        self.windows: list[str] = []
        self.lights: list[str] = []
        self.ribs: list[str] = []
        self.smoke: list[str] = []

    def spire(self, x: float, floor: float, width: float, height: float) -> None:
        half, top = width / 2, floor - height
        eaves, neck = floor - height * 0.58, floor - height * 0.76
        profile = [(half, floor + 60), (half, eaves), (half * 0.6, eaves - 5), (half * 0.6, neck)]
        self.mass += [
            polygon(
                *((x - dx, y) for dx, y in profile),
                (x, top),
                *((x + dx, y) for dx, y in profile[::-1]),
            ),
            box(x - half - 2, eaves + 2, width + 4, 3),
        ]
        for at in (x - half + 2, x + half - 2):
            self.mass.append(
                polygon((at - 2, eaves + 2), (at, eaves - height * 0.17), (at + 2, eaves + 2))
            )
        self.wires.append(down(x, top - 12, 24))
        if width > 15:
            self.lights.append(pen.lancet(x, eaves - 7, width * 0.2, height * 0.11))
        self._glaze(x, eaves + 11, floor, width)

    def stack(self, x: float, floor: float, width: float, height: float) -> None:
        half, top = width * 0.36, floor - height
        self.mass += [
            polygon(
                (x - half - 3, floor + 60),
                (x - half + 1, top),
                (x + half - 1, top),
                (x + half + 3, floor + 60),
            ),
            box(x - half - 1, top, 2 * half + 2, 4),
        ]
        self.ribs += [across(x - half, top + drop, 2 * half) for drop in (10, 15, 34)]
        for puff in range(13):
            drift = puff**1.75 * 1.1 + self.chance.between(-2, 2)
            self.smoke.append(
                disc(x + drift, top - 4 - puff * 6.5, 3 + puff * self.chance.between(0.8, 1.3))
            )

    def dome(self, x: float, floor: float, width: float, height: float) -> None:
        top = floor - height * 0.62
        self.mass += [box(x - width / 2, top, width, floor - top + 8), disc(x, top, width / 2 - 1)]
        self.mass.append(box(x - width / 2 - 2, top + 1, width + 4, 3))
        self.wires += [down(x, top - width / 2 - 18, 20), across(x - 4, top - width / 2 - 11, 8)]
        self._glaze(x, top + 9, floor, width)

    def gantry(self, wall: float, y: float, reach: float) -> None:
        end = wall + reach
        hook, drop = wall + reach * 0.85, self.chance.between(14, 30)
        self.wires += [
            pen.truss(wall, end, y, 6),
            line((wall, y - 26), (end, y)),
            down(hook, y + 6, drop),
        ]
        self.mass.append(box(hook - 6, y + 6 + drop, 12, 7))
        self.lights.append(disc(end, y - 2, 2))

    def _glaze(self, x: float, top: float, floor: float, width: float) -> None:
        columns = max(1, int(width // 7) - 1)
        for column in range(columns):
            start = top + 7 * self.chance.whole(0, 2)
            if start < floor - 8:
                self.windows.append(
                    down(x + (column - (columns - 1) / 2) * 6, start, floor - start - 4)
                )

    def draw(self, colour: str, glow: str) -> str:
        return (
            fill(self.smoke, "#6f6353", fill_opacity="0.27")
            + stroke(self.wires, colour, 1.3)
            + fill(self.mass, colour)
            + stroke(self.ribs, pen.DUST, 1.4)
            + stroke(self.windows, glow, 2, stroke_dasharray="4 3 4 3 4 10 4 17")
            + fill(self.lights, glow)
        )


def hull(chance: Chance, shapes: Sequence[Shape]) -> Iterator[str]:
    tiers = [_whole(list(tier)) for _, tier in groupby(shapes, key=lambda shape: shape.top)]
    raised = [tier for tier in tiers if not tier.is_buried]
    far, middle, near = Skyline(chance), Skyline(chance), Skyline(chance)
    _crown(chance, raised[0], far, middle, near)
    for index, tier in enumerate(raised[1:], 1):
        upper, depth = raised[index - 1], index / (len(raised) - 1)
        for side, edge, wall in (
            (-1, tier.left + tier.left_lean - ARMOUR, upper.left - ARMOUR),
            (1, tier.right - tier.right_lean + ARMOUR, upper.right + ARMOUR),
        ):
            for skyline, out, tall in ((far, 16, 1.75), (middle, 2, 1.3)):
                for x in range(wall, edge + side * out, side * 17):
                    height = chance.between(70, 115) * tall * (1 - abs(x - wall) / 190)
                    build = skyline.dome if chance.happens(0.2) else skyline.spire
                    build(x, tier.top, chance.between(13, 22), height)
            for x in range(edge - side * 11, wall, -side * 24):
                build = (
                    near.stack
                    if chance.happens(depth * 0.6)
                    else chance.one_of((near.spire, near.spire, near.dome))
                )
                build(
                    x,
                    tier.top - 6,
                    chance.between(16, 23),
                    chance.between(62, 92) + abs(x - edge) * 0.6,
                )
            if index < len(raised) - 1 and chance.happens(0.6):
                near.gantry(edge, tier.top + 8, side * chance.between(58, 84))
    base = raised[-1]
    for side, wall in ((-1, base.left - ARMOUR), (1, base.right + ARMOUR)):
        middle.stack(wall + side * 20, base.bottom - 62, 15, chance.between(60, 90))
        near.dome(wall + side * 10, base.bottom - 4, 26, 62)
    yield far.draw("#a48b6c", "#d9bd92")
    yield middle.draw("#5f5242", "#dcae68")
    yield near.draw(INK, pen.LAMP)
    yield from _armour(tiers)


def _whole(tier: Sequence[Shape]) -> Shape:
    return tier[0]._replace(right=tier[-1].right, right_lean=tier[-1].right_lean)


def _crown(chance: Chance, summit: Shape, far: Skyline, middle: Skyline, near: Skyline) -> None:
    floor = summit.top - 4
    for skyline, places in (
        (far, ((-76, 140), (-46, 215), (-18, 262), (18, 262), (46, 215), (76, 140))),
        (middle, ((-62, 138), (-32, 220), (32, 220), (62, 138))),
        (near, ((-74, 80), (-49, 128), (-26, 178), (26, 178), (49, 128), (74, 80))),
    ):
        for offset, height in places:
            skyline.spire(MIDDLE + offset, floor, 22, height * chance.between(0.86, 1.1))
    near.spire(MIDDLE, floor - 110, 26, 176)
    near.mass.append(pen.lancet(MIDDLE, floor, 62, 150))
    near.mass.append(box(MIDDLE - 78, floor - 26, 156, 30))
    near.windows = [each for each in near.windows if abs(int(each[1:].split()[0]) - MIDDLE) > 30]
    rose = floor - 92
    near.lights += [
        disc(MIDDLE + dx, rose + dy, 4)
        for dx, dy in ((0, 0), (0, -11), (0, 11), (10, 5), (10, -5), (-10, 5), (-10, -5))
    ]
    near.ribs.append(disc(MIDDLE, rose, 18))
    near.lights += [
        pen.lancet(MIDDLE + 13 * n, floor - 14, 7, 50 - 10 * abs(n)) for n in (-1, 0, 1)
    ]


def _armour(tiers: Sequence[Shape]) -> Iterator[str]:
    plates, ledges, lamps, seams = [], [], [], []
    for tier in tiers:
        left, right = tier.left - ARMOUR, tier.right + ARMOUR
        inner, outer = left + tier.left_lean, right - tier.right_lean
        foot = tier.bottom + (10 if tier.is_buried else 0)
        plates.append(
            polygon((left, foot), (inner, tier.top - 6), (outer, tier.top - 6), (right, foot))
        )
        ledges.append(across(inner - 5, tier.top - 3, outer - inner + 10))
        seams.append(across(inner, tier.top, outer - inner))
        lamps += [
            line((left + 9, tier.bottom - 8), (inner + 9, tier.top + 10)),
            line((right - 9, tier.bottom - 8), (outer - 9, tier.top + 10)),
        ]
    yield fill(plates)
    yield stroke(ledges, INK, 8)
    yield stroke(seams, pen.DUST, 2, stroke_dasharray="2 6")
    yield stroke(lamps, pen.LAMP, 2.4, stroke_dasharray="4 7 4 7 4 18")
