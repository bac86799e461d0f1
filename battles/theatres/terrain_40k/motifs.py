"""What the generator lays: a boundary with its features, about the origin. No size is a rule's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from battles.table.chance import Chance
from battles.table.owned import Owned
from battles.table.pieces import Piece
from battles.theatres.terrain_40k.areas import AREA, DENSE, EXPOSED, LIGHT

Motif = tuple[Piece, ...]
"""Its first piece is its boundary, or its only feature."""


def _mat(width: float, depth: float) -> Piece:
    return Piece("", AREA, 0, 0, width, depth)


def _part(kind: str, name: str, box: tuple[float, float, float, float], height: int) -> Piece:
    return Piece("", kind, *box, name=name, rating=height)


def _ruin(chance: Chance, width: float, depth: float, height: int) -> Motif:
    """Two walls that meet in a corner."""
    hand, long, short = chance.one_of((1, -1)), width - chance.whole(2, 3), depth - 3
    left, top = 0.5 - width / 2, 0.5 - depth / 2
    return (
        _mat(width, depth),
        _part(DENSE, "Ruin wall", (hand * (left + long / 2), top + 0.5, long, 1), height),
        _part(DENSE, "Ruin wall", (hand * (left + 0.5), top + 1 + short / 2, 1, short), height),
    )


def great_ruin(chance: Chance) -> Motif:
    width, depth = chance.one_of(((12, 7), (11, 7), (10, 8)))
    ruin = _ruin(chance, width, depth, chance.whole(6, 9))
    across = (width / 2 - 2.5) * (1 if ruin[2].x < 0 else -1)
    return (*ruin, _part(LIGHT, "Low wall", (across, depth / 2 - 1, 4, 1), 1))


def small_ruin(chance: Chance) -> Motif:
    return _ruin(chance, chance.whole(7, 8), 6, chance.whole(4, 5))


def building(chance: Chance) -> Motif:
    return (
        _mat(9, 6),
        _part(DENSE, "Building", (-1.5, 0, 5, 5), chance.whole(4, 7)),
        _part(EXPOSED, "Debris", (2.75, 1.5, 2.5, 2), 0),
    )


def containers(chance: Chance) -> Motif:
    return (
        _mat(8, 6),
        _part(DENSE, "Container", (-1, -1.25, 5, 2.5), 3),
        _part(DENSE, "Container", (1, 1.25, 5, 2.5), chance.one_of((3, 5))),
    )


def wood(chance: Chance) -> Motif:
    width = chance.whole(6, 8)
    return _mat(width, 5), _part(DENSE, "Wood", (0, 0, width - 1, 4), chance.whole(4, 6))


def barricades(chance: Chance) -> Motif:
    return (
        _mat(8, 3),
        _part(LIGHT, "Barricade", (0, -0.5, 7, 1), 1),
        _part(EXPOSED, "Razorwire", (chance.whole(-1, 1), 0.75, 5, 0.75), 1),
    )


def statue(chance: Chance) -> Motif:
    return _mat(4, 4), _part(LIGHT, "Statue", (0, 0, 2, 2), chance.whole(3, 5))


def crater(chance: Chance) -> Motif:
    width = chance.whole(4, 6)
    return _mat(width, 4), _part(EXPOSED, "Crater", (0, 0, width - 1, 3), 0)


def centrepiece(chance: Chance) -> Motif:
    """The same after a half turn."""
    if chance.happens(0.4):
        return _mat(8, 8), _part(DENSE, "Building", (0, 0, 5, 5), chance.whole(6, 9))
    half = _ruin(chance, 10, 8, chance.whole(5, 8))
    walls = (replace(half[1], width=5, x=half[2].x / 2), replace(half[2], depth=3, y=-1))
    return (half[0], *walls, *(replace(wall, x=-wall.x, y=-wall.y) for wall in walls))


Maker = Callable[[Chance], Motif]
LARGE: Sequence[Maker] = (great_ruin,)
MIDDLING: Sequence[Maker] = (small_ruin, small_ruin, building, containers, wood)
SCATTER: Sequence[Maker] = (barricades, crater, statue)


def owned_motifs(stock: Sequence[Owned]) -> Iterator[Motif]:
    """One for each pair of like pieces, Dense first. A pair of mats takes what fits on it."""
    pairs = [
        Piece("", line.kind, 0, 0, line.sides[1], line.sides[0], name=line.name)
        for line in dict.fromkeys(stock)
        for _ in range(stock.count(line) // 2)
    ]
    pairs.sort(key=lambda piece: (piece.kind != DENSE, -piece.width * piece.depth))
    features = [piece for piece in pairs if piece.kind != AREA]
    for mat in (piece for piece in pairs if piece.kind == AREA):
        held: list[Piece] = []
        top = -mat.depth / 2
        for feature in list(features):
            if (
                len(held) < 2
                and feature.width <= mat.width
                and top + feature.depth <= mat.depth / 2
            ):
                features.remove(feature)
                held.append(replace(feature, y=top + feature.depth / 2))
                top += feature.depth + 2
        if held:
            yield (mat, *held)
    yield from ((feature,) for feature in features)
