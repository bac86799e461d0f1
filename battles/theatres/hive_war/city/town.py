"""A city being built, which takes a piece only where the spacing rules allow it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.table.chance import Chance
from battles.table.pieces import Piece
from battles.theatres.hive_war.city.boxes import Box, Grid
from battles.theatres.hive_war.city.placement import MAY_TOUCH_A_STREET, figure
from battles.theatres.hive_war.city.search import MOST_OPTIONS
from battles.theatres.hive_war.city.streets import slack
from battles.theatres.hive_war.terrain import RUIN, STREET


class Character(NamedTuple):
    """How a density looks on a standard table. These are matters of taste, not rules."""

    tallest: int
    buildings: int
    rubble: int
    obstacles: int


CHARACTERS = {
    "ash": Character(tallest=2, buildings=3, rubble=10, obstacles=5),
    "rubble": Character(tallest=3, buildings=3, rubble=8, obstacles=5),
    "inferno": Character(tallest=4, buildings=1, rubble=7, obstacles=4),
}
STANDARD_AREA = 72 * 48


class Plot(NamedTuple):
    kind: str
    box: Box
    levels: int = 0
    name: str = ""
    is_turned: bool = False
    """A quarter turn from the way that its owner measured it."""


@dataclass
class Town:
    grid: Grid
    chance: Chance
    plots: list[Plot] = field(default_factory=list)

    def boxes(self, *kinds: str) -> list[Box]:
        return [plot.box for plot in self.plots if plot.kind in kinds]

    def quota(self, on_standard_table: int) -> int:
        share = min(self.grid.table[0] * self.grid.table[1] / STANDARD_AREA, 2.5)
        return max(1, round(on_standard_table * share * self.chance.between(0.8, 1.2)))

    def admit(self, plot: Plot) -> bool:
        """Add anything but a ruin, if it is on the table and clear of the rest."""
        least = figure("terrain_gap") + slack(self.grid) / 2 - 1e-9
        for other in self.plots:
            between = plot.box.gap(other.box)
            kinds = (plot.kind, other.kind)
            may_touch = STREET in kinds and all(kind in MAY_TOUCH_A_STREET for kind in kinds)
            if between < least and not (may_touch and between < 1e-9):
                return False
        if self.grid.overhang(plot.box) > 1e-9 - slack(self.grid) / 8:
            return False
        self.plots.append(plot)
        return True

    def loneliest(self, options: Sequence[Box], *kinds: str) -> Box:
        """The option that best fills a hole among the pieces of those kinds."""
        others = self.boxes(*kinds)
        return max(
            self.chance.some_of(options, MOST_OPTIONS),
            key=lambda box: (
                self.grid.elbow_room(box, others) + box.area / 15 + self.chance.between(0, 4)
            ),
        )

    def pieces(self) -> tuple[Piece, ...]:
        """The ruins come first in `plots`, in the order of their placing."""
        mark = f"{self.chance.whole(0, 16**6 - 1):06x}"
        digits = 2 if self.grid.angle else 4
        pieces = []
        for place, plot in enumerate(self.plots, 1):
            x, y = (round(each, digits) for each in self.grid.to_table(plot.box.centre))
            box = plot.box.flipped() if plot.is_turned else plot.box
            pieces.append(
                Piece(
                    f"{mark}-{place}",
                    plot.kind,
                    x,
                    y,
                    round(box.width, 4),
                    round(box.depth, 4),
                    angle=(self.grid.angle + 90 * plot.is_turned) % 360,
                    levels=plot.levels,
                    number=place if plot.kind == RUIN else 0,
                    name=plot.name,
                )
            )
        return tuple(pieces)
