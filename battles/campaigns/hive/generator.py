"""Lays out a hive from a seed: its districts, which of them adjoin, and who starts where."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from battles.campaigns.hive.names import Namer, hive_name
from battles.campaigns.hive.shapes import GROUND, MIDDLE, Shape, shared_wall
from battles.table.chance import Chance, plain_seed

TIERS = {
    "small": ((1, 1, 2, 2, 3), (3,)),
    "medium": ((1, 2, 2, 3, 3, 4), (3, 2)),
    "large": ((1, 2, 2, 3, 4, 4, 5, 6), (5, 4)),
}
"""The districts in each tier from the top down, above ground and below."""
SIZES = {size: sum(above) + sum(below) for size, (above, below) in TIERS.items()}
SUMMIT = 340
ATTEMPTS = 40


class Kind(NamedTuple):
    key: str
    theatre: str
    look: str
    """streets, habs, fortress or tunnels."""
    levels: int


class Site(NamedTuple):
    """A district. It knows the others, and its holder, by index."""

    name: str
    kind: Kind
    shape: Shape
    neighbours: frozenset[int]
    above: int | None
    level: int
    holder: int | None


@dataclass(frozen=True)
class Plan:
    name: str
    sites: tuple[Site, ...]


def generate(seed: str, size: str, kinds: Sequence[Kind], factions: int) -> Plan:
    chance = Chance(f"hive {plain_seed(seed)}")
    name, namer = hive_name(chance), Namer(chance)
    shapes = [*_cone(chance, TIERS[size][0]), *_underhive(chance, TIERS[size][1])]
    neighbours = [
        frozenset(j for j, other in enumerate(shapes) if i != j and shared_wall(shape, other))
        for i, shape in enumerate(shapes)
    ]
    chosen = _kinds(chance, shapes, kinds)
    holders = starting_ground(Chance(f"ground {plain_seed(seed)}"), neighbours, factions)
    sites = []
    for index, (shape, kind) in enumerate(zip(shapes, chosen, strict=True)):
        height = "low" if shape.is_buried else "high" if shape.top < 560 else "middling"
        over = [each for each in sorted(neighbours[index]) if shapes[each].bottom == shape.top]
        # Tunnels come up in the open where they can.
        over.sort(key=lambda each: (chosen[each].look == "fortress", _apart(shapes[each], shape)))
        above = over[0] if kind.look == "tunnels" and shape.top == GROUND else None
        level = int(kind.levels > 1 and height != "high" and chance.happens(0.35))
        title = namer.name(height, kind.look)
        sites.append(Site(title, kind, shape, neighbours[index], above, level, holders.get(index)))
    return Plan(name, tuple(sites))


def _apart(a: Shape, b: Shape) -> float:
    return abs(a.centre[0] - b.centre[0])


def _cuts(chance: Chance, start: float, end: float, parts: int, play: float) -> list[int]:
    sums = list(accumulate((chance.between(1 - play, 1 + play) for _ in range(parts)), initial=0.0))
    return [round(start + (end - start) * each / sums[-1]) for each in sums]


def _cone(chance: Chance, tiers: Sequence[int]) -> Iterator[Shape]:
    floors = _cuts(chance, SUMMIT, GROUND, len(tiers), 0.1)
    sweep = chance.between(1.0, 1.2) - 0.05 * (len(tiers) - 5)
    for tier, (count, (top, bottom)) in enumerate(zip(tiers, pairwise(floors), strict=True)):
        reach = 84 + 326 * (tier / (len(tiers) - 1)) ** sweep
        left, right = (MIDDLE + side * (reach + chance.between(-7, 7)) for side in (-1, 1))
        lean = (bottom - top) // 9
        for place, (start, end) in enumerate(pairwise(_cuts(chance, left, right, count, 0.16))):
            yield Shape(start, top, end, bottom, lean * (place == 0), lean * (place == count - 1))


def _underhive(chance: Chance, tiers: Sequence[int]) -> Iterator[Shape]:
    depth = 165 if len(tiers) == 1 else 116
    for tier, count in enumerate(tiers):
        reach, shift = 375 - 95 * tier, chance.between(-25, 25) * (1 + tier)
        top = GROUND + depth * tier
        cuts = _cuts(chance, MIDDLE + shift - reach, MIDDLE + shift + reach, count, 0.16)
        yield from (Shape(start, top, end, top + depth) for start, end in pairwise(cuts))


def _kinds(chance: Chance, shapes: Sequence[Shape], kinds: Sequence[Kind]) -> list[Kind]:
    """Tunnels lie below ground; the summit, a gate and some outer walls are fortresses."""
    walls = [i for i, shape in enumerate(shapes) if shape.left_lean or shape.right_lean]
    gate = chance.one_of(walls[-2:])
    bastions = {0, gate, *chance.some_of(walls[2:-2], len(shapes) // 16)}
    chosen: list[Kind] = []
    for index, shape in enumerate(shapes):
        looks = ("fortress",) if index in bastions else ("streets", "habs")
        fitting = [
            kind for kind in kinds if kind.look in (("tunnels",) if shape.is_buried else looks)
        ]
        options = fitting or [kind for kind in kinds if kind.look != "tunnels"] or list(kinds)
        chosen.append(min(options, key=lambda kind: chosen.count(kind) + 1.5 * chance.fraction()))
    return chosen


def starting_ground(
    chance: Chance, neighbours: Sequence[frozenset[int]], factions: int
) -> dict[int, int]:
    """Holders by district: equal shares, each in one piece, with neutral ground between.

    Factions too many to keep apart get one district each, and more than the districts get none.
    """
    if not 0 < factions <= len(neighbours):
        return {}
    for share in range(max(1, len(neighbours) * 2 // (3 * factions)), 0, -1):
        tries = (_grow(chance, neighbours, factions, share) for _ in range(ATTEMPTS))
        if found := [holders for holders in tries if holders]:
            return min(found, key=lambda holders: _unevenness(holders, neighbours, factions))
    homes = chance.some_of(range(len(neighbours)), factions)
    return {district: faction for faction, district in enumerate(homes)}


def _grow(
    chance: Chance, neighbours: Sequence[frozenset[int]], factions: int, share: int
) -> dict[int, int]:
    holders: dict[int, int] = {}
    for step in range(share):
        for faction in range(factions):
            free = [
                district
                for district, around in enumerate(neighbours)
                if district not in holders
                and {holders[each] for each in around if each in holders}
                == ({faction} if step else set())
            ]
            if not free:
                return {}
            # Ground that opens the least new border keeps a holding compact.
            holders[
                min(free, key=lambda d: len(neighbours[d] - holders.keys()) + 3 * chance.fraction())
            ] = faction
    return holders


def _unevenness(
    holders: dict[int, int], neighbours: Sequence[frozenset[int]], factions: int
) -> int:
    """How many more districts one faction can attack than another."""
    fronts: list[set[int]] = [set() for _ in range(factions)]
    for district, faction in holders.items():
        fronts[faction] |= neighbours[district] - holders.keys()
    return max(map(len, fronts)) - min(map(len, fronts))
