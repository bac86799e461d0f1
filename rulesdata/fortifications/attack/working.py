"""What the attack helper is asked, and what it answers."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import prod

from rulesdata.fortifications import structures as kinds
from rulesdata.fortifications.odds import Penetration
from rulesdata.fortifications.structures import Datafax

CERTAIN = Fraction(1)
PARTS = {
    "walls": "The structure",
    "low": "Aim low",
    "high": "Aim high",
    "door": "A door",
    "trapdoor": "A trapdoor",
    "interior-door": "An interior door",
    "slit": "A Vision Slit",
    "doorway": "Through a destroyed door",
    "port": "A Firing Port",
    "troops": "Models in its cover",
}
_ENCLOSED = ("door", "trapdoor", "slit", "doorway", "port", "troops")
PARTS_OF = {
    kinds.BUILDING: ("walls", "door", "troops"),
    kinds.BUNKER: ("walls", *_ENCLOSED),
    kinds.TOWER: ("walls", *_ENCLOSED),
    kinds.WALL: ("walls", "door", "slit", "doorway", "troops"),
    kinds.STRONGHOLD: ("low", "high", "interior-door", *_ENCLOSED),
    kinds.WRAITH_TOWER: ("walls",),
    kinds.TRENCH: ("troops", "walls"),
    kinds.EMPLACEMENT: ("troops", "walls"),
    kinds.CONCEALED: ("walls", "slit"),
    kinds.RAZORWIRE: ("walls",),
}
DOORS = ("door", "trapdoor", "interior-door")


@dataclass(frozen=True)
class Attack:
    """Whatever is None is asked for by the step that needs it."""

    kind: str
    weapon: str = "ordinary"
    part: str = "walls"
    long_range: bool = False
    inches: float | None = None
    datafax: Datafax = field(default_factory=Datafax)
    jammer: bool = False
    rear: bool = False
    """From the side or rear."""
    small: bool = False
    """A Building too small to be hit automatically."""
    off_centre: bool = False
    """The marker's centre hole is outside the trench, emplacement or wire."""
    needs: int | None = None
    """The firer's roll to hit, with every modifier but the structure's."""
    penetration: Penetration | None = None
    armour: int | None = None
    """Replaces the datafax's, but never a value that the rules give."""
    models: int | None = None
    chart_roll: int | None = None
    result: str = ""
    """What the player read from a chart that is missing here."""


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    rule: str
    chance: Fraction | None = None
    asks: tuple[str, ...] = ()
    """The fields of `Attack` that it reads from the player."""
    modifier: str = ""
    rows: tuple[tuple[str, Fraction | None], ...] = ()
    missing: str = ""
    """The slug of the missing chart that it calls for."""


@dataclass(frozen=True)
class Working:
    steps: tuple[Step, ...] = ()
    outcomes: tuple[tuple[str, Fraction | None], ...] = ()
    """Over all the steps. A chance is None while a step lacks a figure."""
    barred: str = ""
    """Why the attack cannot be made, or does nothing."""
    rule: str = ""
    """The rule that bars it."""


def together(*chances: Fraction | None) -> Fraction | None:
    known = [each for each in chances if each is not None]
    return prod(known, start=CERTAIN) if len(known) == len(chances) else None


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
