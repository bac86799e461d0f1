"""What surrounds the hive: a smoggy sky, the ash wastes, and the strata beneath."""

import math
from collections.abc import Iterator, Sequence

from battles.campaigns.hive.picture import pen
from battles.campaigns.hive.picture.pen import across, box, disc, fill, polygon, stroke
from battles.campaigns.hive.shapes import BEDROCK, GROUND, WIDTH, Point, Shape
from battles.table.chance import Chance
from battles.table.svg import INK

HAZE = ("#f3e8d0", "#f1e1c3", "#eed9b6", "#ebcfa7", "#e7c398", "#e2b688", "#dca878")
STRATA = ("#7d6e56", "#6a5c48", "#78654b", "#584c3d", "#473e33", "#38312a")
LANDER = "M-30 2l8-6h20l3-6h8l2 6h8l7-9h4l-2 10 3 1v5h-8l-3 4h-12l-2-3h-14l-2 3h-9l-2-3z"


def sky(chance: Chance) -> Iterator[str]:
    for band, colour in enumerate(HAZE):
        top = 170 + band * 118
        yield fill([box(0, top, WIDTH, GROUND - top)], colour)
        # Ruled as an engraver would, each band thins into the one above.
        for step in range(1, 5):
            yield stroke([across(0, top - step * 7, WIDTH)], colour, 6 - step * 1.2)
    x_of_sun, y = 500 + chance.one_of((-1, 1)) * chance.between(95, 135), chance.between(455, 490)
    yield stroke((disc(x_of_sun, y, radius) for radius in (196, 206, 222)), "#dfa269", 0.8)
    yield fill([disc(x_of_sun, y, 186)], "#e9a868")
    yield fill([disc(x_of_sun, y, 170)], "#e59452")
    for colour, heights in (("#d2a376", (230, 330)), ("#b98f68", (90, 190))):
        places = (chance.between(35, 120), chance.between(880, 965))
        yield fill((_far_hive(chance, at, chance.between(*heights) + 110) for at in places), colour)
    for y in range(400, 860, 78):
        for x in (chance.between(40, 260), chance.between(740, 960)):
            yield smog(chance, x, y + chance.between(-25, 25), "#f7eedb", "0.72")
    # The landers keep to the side that the sun leaves empty.
    side = -1 if x_of_sun > 500 else 1
    for step, scale in enumerate((1.25, 0.8, 0.55)):
        at = (
            500 + side * (300 + step * 52 + chance.between(-12, 12)),
            455 - 48 * (step % 2) + 18 * step,
        )
        yield pen.placed(
            fill([LANDER], pen.IRON) + stroke(["M-16 0h30"], pen.LAMP, 1.6, stroke_dasharray="2 3"),
            at,
            scale,
        )


def smog(chance: Chance, x: float, y: float, colour: str, opacity: str) -> str:
    """A bank of long, flat streaks."""
    streaks = []
    for row in range(chance.whole(2, 4)):
        length = round(chance.between(70, 210))
        left = round(x - length / 2 + chance.between(-45, 45))
        streaks.append(
            f"M{left} {round(y) + row * 8}h{length}a4 4 0 0 1 0 8h{-length}a4 4 0 0 1 0-8z"
        )
    return fill(streaks, colour, fill_opacity=opacity)


def _far_hive(chance: Chance, x: float, height: float) -> str:
    towers = []
    for step in range(-9, 10):
        tall = height * (1 - abs(step) / 11) ** 1.5 * (chance.between(0.8, 1) if step else 1)
        at, top = x + step * 9, GROUND - 25 - tall
        towers.append(
            polygon(
                (at - 5, GROUND),
                (at - 5, top + 22),
                (at, top),
                (at + 5, top + 22),
                (at + 5, GROUND),
            )
        )
    return "".join(towers)


def _ridge(chance: Chance, y: float, swell: float) -> list[Point]:
    phase, length = chance.between(0, 6), chance.between(55, 110)
    return [
        (x, y + swell * (math.sin(x / length + phase) + chance.between(-0.3, 0.3)))
        for x in range(0, WIDTH + 1, 25)
    ]


def earth(chance: Chance, shapes: Sequence[Shape]) -> Iterator[str]:
    floor = ((WIDTH, BEDROCK), (0, BEDROCK))
    for colour, rise in (("#a58a68", 44), ("#8f7a5e", 20)):
        yield fill([polygon(*_ridge(chance, GROUND - rise, 9), *floor)], colour)
    for layer, colour in enumerate(STRATA):
        ridge = _ridge(chance, GROUND + layer * 47, 8 if layer else 0)
        yield fill([polygon(*ridge, *floor)], colour, stroke=INK, stroke_width=0.8)
        grit = pen.line(*((x, y + 18) for x, y in ridge))
        yield stroke([grit], "#a08f70", 1.2, stroke_dasharray="2 9 14 7 1 12", stroke_opacity="0.6")
    yield stroke([across(0, GROUND, WIDTH)], INK, 5)
    for x in (32, WIDTH - 32):
        legs = pen.line(
            (x - 7, GROUND),
            (x, GROUND - 58),
            (x + 7, GROUND),
            (x - 5, GROUND - 16),
            (x + 3, GROUND - 30),
        )
        yield stroke(
            [legs, across(x - 10, GROUND - 46, 20), across(x - 12, GROUND - 37, 24)], INK, 1.3
        )
    yield from _roots(chance, [shape for shape in shapes if shape.is_buried])


def _roots(chance: Chance, buried: Sequence[Shape]) -> Iterator[str]:
    """Piles, outfalls and forgotten vaults."""
    pipes, tanks, vaults, piles = [], [], [], []
    for top in sorted({shape.top for shape in buried}):
        tier = [shape for shape in buried if shape.top == top]
        for side, wall in ((-1, tier[0].left), (1, tier[-1].right)):
            for run in range(2):
                y = top + 34 + run * 30
                bend = wall + side * (chance.between(52, 70) - run * 28)
                drop = y + chance.between(26, 44)
                end = (500 + side * 500, drop) if run == 0 else (bend, BEDROCK)
                pipes.append(pen.line((wall, y), (bend, y), (bend, drop), end))
                tanks.append(disc(bend, y, 8))
        piles += [
            polygon((x - 7, top), (x + 7, top), (x + 3, BEDROCK), (x - 3, BEDROCK))
            for x in range(tier[0].left + 20, tier[-1].right, 46)
        ]
    for start in (chance.between(35, 60), chance.between(850, 875)):
        vaults += [
            pen.lancet(start + n * 22, BEDROCK - 12, 15, chance.between(24, 38)) for n in range(5)
        ]
    yield fill(vaults, INK, stroke=pen.DUST, stroke_width=1)
    yield fill(piles)
    yield stroke(pipes, INK, 9, stroke_linejoin="round")
    yield stroke(pipes, pen.DUST, 4, stroke_dasharray="20 3", stroke_linejoin="round")
    yield fill(tanks, pen.IRON, stroke=INK, stroke_width=3)
