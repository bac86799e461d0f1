"""What a model may cross or stand on, and how much of its move that takes."""

from dataclasses import dataclass

from rulesdata.terrain_40k.keywords import DENSE, ON_FOOT
from rulesdata.terrain_40k.pack import figure

STEP_OVER = figure("terrain-and-movement", "step_over")
THROUGH_WALLS = ON_FOOT | {"MOBILE"}
ABOVE_GROUND = ON_FOOT | {"FLY", "MONSTER"}


@dataclass(frozen=True)
class Way:
    """One thing that a model might do at a feature."""

    allowed: bool
    why: str
    across: float = 0
    up: float = 0
    down: float = 0

    @property
    def cost(self) -> float:
        return round(self.across + self.up + self.down, 6)


def must_climb(keywords: frozenset[str], category: str, height: float) -> bool:
    return category == DENSE and height > STEP_OVER and not keywords & THROUGH_WALLS


def cross(keywords: frozenset[str], category: str, height: float, across: float) -> Way:
    """From the ground on one side to the ground on the other, past a section of that height."""
    if must_climb(keywords, category, height):
        why = (
            f'The section is over {STEP_OVER}" high, so it must climb up and down, or go round. '
            'It stays within ½" of the feature while it climbs.'
        )
        return Way(True, why, across, height, height)
    if category != DENSE:
        why = f"Any model moves straight through {category.title()} features."
    elif passing := keywords & THROUGH_WALLS:
        why = f"{min(passing)} models move straight through Dense features."
    else:
        why = f'The section is {STEP_OVER}" high or less, so it moves straight through.'
    return Way(True, why, across)


def pass_floors(keywords: frozenset[str], category: str) -> Way:
    if category != DENSE:
        return Way(True, f"Any model moves vertically through {category.title()} features.")
    if passing := keywords & ON_FOOT:
        return Way(True, f"{min(passing)} models move vertically through Dense features.")
    return Way(False, "Only INFANTRY, BEASTS and SWARM pass through Dense floors and ceilings.")


def set_up_on(keywords: frozenset[str], height: float, *, stable: bool = True) -> Way:
    """`stable` also means that no part of the base overhangs."""
    if not height:
        return Way(True, "Any model can stand at ground level.")
    if not (standing := keywords & ABOVE_GROUND):
        return Way(False, "Only INFANTRY, BEASTS, SWARM, FLY and MONSTER stand above ground level.")
    if not stable:
        return Way(False, "It must be stable, with no part of its base over the edge.")
    return Way(True, f"{min(standing)} models can stand above ground level.")


def end_on(
    keywords: frozenset[str], category: str, height: float, across: float, *, stable: bool = True
) -> Way:
    """From the ground to a surface at that height."""
    standing = set_up_on(keywords, height, stable=stable)
    if not standing.allowed:
        return standing
    if must_climb(keywords, category, height):
        why = f'It has to climb a Dense section over {STEP_OVER}", so cannot end that move on top.'
        return Way(False, why)
    return Way(True, standing.why, across, height)
