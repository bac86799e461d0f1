"""What the Measure page draws over the battlefield."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.maps.overlays import ALARM
from battles.table.geometry import Point
from battles.table.svg import INK, PAPER, Frame, element, label
from battles.theatres.hive_war.sight import Sight


@dataclass(frozen=True)
class SightLine:
    """The line between two points, heavy where it counts towards the limit on sight."""

    firer: Point | None
    target: Point | None
    sight: Sight | None

    def draw(self, frame: Frame) -> Iterator[str]:
        if self.firer and self.target and self.sight:
            colour = ALARM if self.sight.is_blocked else INK
            line = frame.path((self.firer, self.target))
            yield element("path", d=line, stroke=PAPER, stroke_width=3.2)
            yield element("path", d=line, stroke=colour, stroke_width=1.2)
            counted = [each for each in self.sight.crossings if each.is_counted]
            for each in counted:
                stretch = frame.path((each.start, each.end))
                yield element("path", d=stretch, stroke=colour, stroke_width=3.6)
            for each in counted:
                (x1, y1), (x2, y2) = frame.at(each.start), frame.at(each.end)
                is_flat = abs(x2 - x1) >= abs(y2 - y1)
                at = (x1 + x2) / 2 + (0 if is_flat else 14), (y1 + y2) / 2 - (10 if is_flat else 0)
                yield label(f'{round(each.inches, 1):g}"', at)
