"""What the effects need to know of a unit."""

import re
from dataclasses import dataclass

from rulesdata.army import Unit
from rulesdata.hostile_battlefields.schema import Whom

_SCALE = re.compile(r"\s*([1-9][0-9]?)\b")
_INCHES = re.compile(r"\b[0-9]{1,2}\b")
_KNIGHT = re.compile(r"\b(knight|banner)", re.IGNORECASE)


@dataclass(frozen=True)
class Profile:
    scale: int
    knight: bool = False
    speed: int | None = None
    boosted: int | None = None
    """Knights have none."""

    def is_among(self, whom: Whom) -> bool:
        return whom in ("units", "knights" if self.knight else "titans")


def profile_of(unit: Unit) -> Profile | None:
    """None where the roster gives no Scale. Only Titans have a second, Boosted speed."""
    found = []
    for selection in unit.selections():
        for line in selection.profiles:
            if scale := _SCALE.match(line.get("Scale")):
                speeds = [int(inches) for inches in _INCHES.findall(line.get("Speed"))]
                found.append((int(scale[1]), speeds))
    if not found:
        return None
    # A mixed Banner is as large as its largest Knight, and as slow as its slowest.
    speeds = min((speeds for _, speeds in found if speeds), default=[])
    speed, boosted = [*speeds, None, None][:2]
    named = _KNIGHT.search(f"{unit.role} {unit.listed_name or unit.name}") is not None
    knight = len(speeds) == 1 if speeds else named
    return Profile(max(scale for scale, _ in found), knight, speed, boosted)
