"""How far a unit can still move."""

from collections.abc import Collection
from typing import NamedTuple

from rulesdata.hostile_battlefields.pack import figure
from rulesdata.hostile_battlefields.profiles import Profile

WATERS = ("flooded-battlefield", "ocean-planet")


class Speeds(NamedTuple):
    speed: float
    boosted: float | None
    swallowed: bool
    """Strange Geology removes it at the end of its activation."""

    def __str__(self) -> str:
        return "/".join(f'{each:g}"' for each in (self.speed, self.boosted) if each is not None)


def speed_left(
    unit: Profile, geology: int = 0, sludge: int = 0, in_use: Collection[str] = ()
) -> Speeds | None:
    """From its tokens, and any water among the effects in use. None if its Speed is unknown."""
    if unit.speed is None:
        return None
    lost = geology * figure("strange-geology", "inches")
    lost += 0 if unit.knight else sludge * figure("bio-sludge", "inches")
    limits = [figure(slug, "limit") for slug in WATERS if slug in in_use]

    def left(inches: int) -> float:
        rest = max(inches - lost, 0)
        return rest / 2 if limits and unit.knight else min([rest, *limits])

    speed, boosted = left(unit.speed), None if unit.boosted is None else left(unit.boosted)
    # A Titan goes by its Boosted speed, so without one nothing can be said.
    fastest = speed if unit.knight and boosted is None else boosted
    return Speeds(speed, boosted, geology > 0 and fastest == 0)
