"""A street plan: the table cut into blocks by streets, and the blocks into lots by alleys."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from battles.table.chance import Chance
from battles.theatres.hive_war.city.boxes import ORIGIN, Box, Grid
from battles.theatres.hive_war.city.placement import figure
from rulesdata.hive_war.pack import pack

SMALLEST_LOT = 5
SHORTEST_STREET = 8


def slack(grid: Grid) -> float:
    """Kept inside every limit on a turned grid, whose positions have to be rounded."""
    return 0.125 if grid.angle else 0


def largest_lot() -> int:
    return max(size.max_side for size in pack().ruin_sizes.values())


@dataclass
class Plan:
    grid: Grid
    chance: Chance
    widths: tuple[float, float]
    """Of the first street and of the rest."""
    block_sides: tuple[int, int]
    """No block is cut shorter than the first, and any longer than the second is cut if it can."""
    streets: list[Box] = field(default_factory=list)
    blocks: list[Box] = field(default_factory=list)
    _cuts: dict[bool, list[float]] = field(default_factory=lambda: {False: [], True: []})

    @property
    def verge(self) -> float:
        return figure("terrain_gap") + slack(self.grid)

    @property
    def alley(self) -> float:
        return figure("ruin_gap") + slack(self.grid)

    def lay_out(self, landmark: Box | None = None) -> "Plan":
        """A landmark gets a block to itself, with the streets running round it."""
        land = reach = self.grid.bounds
        if landmark:
            for side in self.chance.shuffled(range(4)):
                land, reach = self._peel(land, reach, landmark, side)
            self.blocks.insert(0, landmark)
        else:
            self._divide(land, reach)
        return self

    def _peel(self, land: Box, reach: Box, landmark: Box, side: int) -> tuple[Box, Box]:
        """Cut off what lies beyond one side of the landmark, and return the rest."""
        is_across, is_after = bool(side % 2), side > 1
        room = abs(land[side] - landmark[side])
        width = self.widths[1]
        if room < width + 2 * self.verge + SMALLEST_LOT:
            width = 0
        start = landmark[side] - (0 if is_after else self._corridor(width))
        parts = self._cut(land, reach, start, width, is_across)
        self._divide(*parts[is_after])
        return parts[not is_after]

    def _corridor(self, width: float) -> float:
        return width + 2 * self.verge if width else self.alley

    def _divide(self, land: Box, reach: Box) -> None:
        """`land` may be built on; `reach` adds its verges, which a street crosses to join."""
        if min(land.width, land.depth) <= 0:
            return
        shortest, longest = self.block_sides
        width = self.widths[bool(self.streets)]
        is_across = land.depth * self.chance.between(0.6, 1.9) > land.width
        for axis in (is_across, not is_across):
            span = land.flipped() if axis else land
            spare = span.width - self._corridor(width) - 2 * shortest
            if span.width > longest and spare >= 0:
                first = span.left + shortest
                # Carrying on an earlier street makes a crossroads.
                level = [cut for cut in self._cuts[axis] if first <= cut <= first + spare]
                if level and self.chance.happens(0.6):
                    start = self.chance.one_of(level)
                else:
                    start = first + self.chance.whole(0, int(spare))
                for part in self._cut(land, reach, start, width, axis):
                    self._divide(*part)
                return
        self.blocks.append(land)

    def _cut(
        self, land: Box, reach: Box, start: float, width: float, is_across: bool
    ) -> list[tuple[Box, Box]]:
        """The land and reach to either side of a street, or of an alley if it has no width."""
        if is_across:
            land, reach = land.flipped(), reach.flipped()
        end, verge = start + self._corridor(width), self.verge if width else 0
        street = reach._replace(left=start + verge, right=end - verge)
        parts = [
            (land._replace(right=start), reach._replace(right=start + verge)),
            (land._replace(left=end), reach._replace(left=end - verge)),
        ]
        if width:
            self._cuts[is_across].append(start)
            self._add_street(street, is_across)
        return [(a.flipped(), b.flipped()) for a, b in parts] if is_across else parts

    def _add_street(self, street: Box, is_across: bool) -> None:
        """Keep the stretch that lies wholly on the table."""

        def stretch(top: float, bottom: float) -> Box:
            box = street._replace(top=top, bottom=bottom)
            return box.flipped() if is_across else box

        stops = [street.top + step / 2 for step in range(math.ceil(street.depth * 2))]
        stops.append(street.bottom)
        limit = -slack(self.grid) / 4
        on = [at for at in stops if self.grid.overhang(stretch(at, at)) <= limit]
        if on and on[-1] - on[0] >= SHORTEST_STREET:
            self.streets.append(stretch(on[0], on[-1]))

    def lots(self, smallest: int) -> list[Box]:
        """Footprints in whole inches, an alley apart, each pushed up to the nearest street."""
        parcels = (
            (parcel, block) for block in self.blocks for parcel in self._parcels(block, smallest)
        )
        trimmed = (self._trimmed(parcel, block) for parcel, block in parcels)
        return [lot for lot in trimmed if lot]

    def _parcels(self, land: Box, smallest: int) -> Iterator[Box]:
        is_across = land.depth > land.width
        span = land.flipped() if is_across else land
        least = min(smallest, int((span.width - self.alley) / 2))
        # Better one large lot with a yard than two slivers.
        if span.width <= largest_lot() or least < min(smallest, SMALLEST_LOT + 1):
            yield land
            return
        most = min(largest_lot(), int(span.width - self.alley - least))
        length = self.chance.whole(least, most)
        start = span.left + length if self.chance.happens(0.5) else span.right - length - self.alley
        for part in (span._replace(right=start), span._replace(left=start + self.alley)):
            yield from self._parcels(part.flipped() if is_across else part, smallest)

    def _trimmed(self, lot: Box, block: Box) -> Box | None:
        if self.grid.overhang(Box.at(lot.centre, 0, 0)) > 1:
            return None
        while self.grid.overhang(lot) > -slack(self.grid):
            if min(lot.width, lot.depth) < SMALLEST_LOT - 1:
                return None
            left, top, right, bottom = lot
            shaved = (
                Box(left + 1, top, right, bottom),
                Box(left, top + 1, right, bottom),
                Box(left, top, right - 1, bottom),
                Box(left, top, right, bottom - 1),
            )
            lot = min(shaved, key=lambda box: self.grid.overhang(box) - box.area / 40)
        for _ in "xy":
            width = min(int(lot.width), largest_lot())
            faces_right = lot.right == block.right or (lot.left != block.left and lot.left < 0)
            left = lot.right - width if faces_right else lot.left
            lot, block = lot._replace(left=left, right=left + width).flipped(), block.flipped()
        return lot if min(lot.width, lot.depth) >= SMALLEST_LOT - 1 else None


def centred(width: float, depth: float) -> Box:
    return Box.at(ORIGIN.centre, width, depth)
