"""A table from a seed, the same for both players: each area has a twin, half a turn away."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from battles.table.chance import Chance, plain_seed
from battles.table.geometry import Size
from battles.table.owned import CannotFit, Owned, unpacked
from battles.table.pieces import Piece
from battles.theatres.terrain_40k import motifs
from battles.theatres.terrain_40k.advice import LEAST_DENSE_SHARE, ROOM
from battles.theatres.terrain_40k.areas import AREA, DENSE, carried
from battles.theatres.terrain_40k.motifs import Motif
from battles.theatres.terrain_40k.spacing import is_apart, reach_of

LANE, MARGIN = 2.5, 2
"""Inches between areas, and from the table's edge, where there is no Dense feature to allow for."""
DENSE_SHARE, FULL_SHARE = (0.16, 0.21), 0.25
MOST_PIECES, MOST_DENSE_PIECES = 140, 110
ATTEMPTS, TRIES, CHOICES = 8, 70, 4
ANGLES = ((0, 90), (0, 90), (0, 0, 90, 90, 45, 135), (0, 90, 30, 120), (0, 90, 60, 150))


class _Table:
    def __init__(self, size: Size, chance: Chance) -> None:
        self.size, self.chance = size, chance
        self.angles = chance.one_of(ANGLES)
        self.laid: list[Motif] = []

    @property
    def count(self) -> int:
        return sum(map(len, self.laid))

    def share(self, *, dense: bool = False) -> float:
        covered = sum(m[0].width * m[0].depth for m in self.laid if not dense or _is_dense(m))
        return covered / (self.size[0] * self.size[1])

    def lay_centre(self, motif: Motif) -> None:
        x, y = self.size[0] / 2, self.size[1] / 2
        spot = replace(motif[0], x=x, y=y, angle=self.chance.one_of(self.angles))
        across, down = reach_of(spot)
        if across + ROOM <= x and down + ROOM <= y:
            self.laid.append(_moved(motif, spot))

    def lay_pair(self, motif: Motif) -> None:
        """Of a few places that are free, it takes the loneliest, to spread the terrain."""
        spots = [spot for spot, _ in zip(self._free(motif), range(CHOICES), strict=False)]
        if spots and self.count + 2 * len(motif) <= MOST_PIECES:
            best = max(spots, key=self._loneliness)
            self.laid += [_moved(motif, best), _moved(motif, self._twin(best))]

    def _free(self, motif: Motif) -> Iterator[Piece]:
        is_dense = _is_dense(motif)
        margin = ROOM if is_dense else MARGIN
        others = [(m[0], ROOM if is_dense and _is_dense(m) else LANE) for m in self.laid]
        for _ in range(TRIES):
            angle = self.chance.one_of(self.angles) + self.chance.one_of((0, 180))
            place = []
            for reach, side in zip(
                reach_of(replace(motif[0], angle=angle)), self.size, strict=True
            ):
                # Its outermost corners keep to whole inches, which are easier to measure.
                first, last = math.ceil(margin), math.floor(round(side - margin - 2 * reach, 6))
                if first <= last:
                    place.append(round(self.chance.whole(first, last) + reach, 2))
            if len(place) == 2:
                spot = replace(motif[0], x=place[0], y=place[1], angle=angle)
                near = (*others, (self._twin(spot), ROOM if is_dense else LANE))
                if all(is_apart(spot, other, room) for other, room in near):
                    yield spot

    def _twin(self, spot: Piece) -> Piece:
        x, y = round(self.size[0] - spot.x, 2), round(self.size[1] - spot.y, 2)
        return replace(spot, x=x, y=y, angle=(spot.angle + 180) % 360)

    def _loneliness(self, spot: Piece) -> float:
        others = (self._twin(spot), *(motif[0] for motif in self.laid))
        # Without the edges, everything would drift to them.
        edge = min(spot.x, spot.y, self.size[0] - spot.x, self.size[1] - spot.y)
        return round(min(2.2 * edge, *(math.dist(spot.centre, o.centre) for o in others)), 4)


def generate(table: Size, seed: str, shelf: Sequence[Owned] | None = None) -> tuple[Piece, ...]:
    chance = Chance(f"terrain-40k {plain_seed(seed)}")
    best = _from_shelf(table, chance, shelf) if shelf is not None else _freely(table, chance)
    if not best.laid:
        raise CannotFit(
            "A symmetric table needs two of a feature, and room for both. List more Exposed, "
            "Light or Dense features, or untick “Use only my terrain”."
            if shelf is not None
            else "This table is too small to generate terrain for. Lay it by hand."
        )
    pieces: list[Piece] = []
    in_order = sorted(best.laid, key=lambda m: (m[0].kind != AREA, m[0].y // 12, m[0].x, m[0].y))
    for number, (first, *rest) in enumerate(in_order, 1):
        pieces += [replace(first, number=number if first.kind == AREA else 0), *rest]
    return tuple(replace(piece, id=f"t{index}") for index, piece in enumerate(pieces, 1))


def _freely(size: Size, chance: Chance) -> _Table:
    tables = []
    for attempt in range(ATTEMPTS):
        table, wanted = _Table(size, chance), chance.between(*DENSE_SHARE)
        if chance.happens(0.55) or attempt == ATTEMPTS - 1:
            table.lay_centre(motifs.centrepiece(chance))
        for makers, goal in ((motifs.LARGE, wanted * 0.55), (motifs.MIDDLING, wanted)):
            for maker in chance.shuffled(makers) * (12 // len(makers) + 1):
                if table.share(dense=True) < goal and table.count < MOST_DENSE_PIECES:
                    table.lay_pair(maker(chance))
        tables.append(table)
        if table.share(dense=True) >= LEAST_DENSE_SHARE * 1.3:
            break
    table = max(tables, key=lambda each: each.share(dense=True))
    for index, maker in enumerate(chance.shuffled(motifs.SCATTER) * 4):
        if index < 2 or table.share() < FULL_SHARE:
            table.lay_pair(maker(chance))
    return table


def _from_shelf(size: Size, chance: Chance, shelf: Sequence[Owned]) -> _Table:
    table = _Table(size, chance)
    for motif in motifs.owned_motifs(unpacked(shelf, size)):
        if table.share() < (DENSE_SHARE[1] if _is_dense(motif) else FULL_SHARE):
            table.lay_pair(motif)
    return table


def _is_dense(motif: Motif) -> bool:
    return any(piece.kind == DENSE for piece in motif)


def _moved(motif: Motif, spot: Piece) -> Motif:
    return (spot, *(carried(feature, motif[0], spot) for feature in motif[1:]))
