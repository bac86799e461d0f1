"""What a side builds: structures, the datafaxes that describe them, and what a marker conceals."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

BUILDING = "building"
BUNKER = "bunker"
TOWER = "battle-tower"
WALL = "wall-section"
STRONGHOLD = "stronghold"
WRAITH_TOWER = "wraith-tower"
TRENCH = "trench"
EMPLACEMENT = "emplacement"
CONCEALED = "concealed-bunker"
RAZORWIRE = "razorwire"

KINDS = {
    BUILDING: "Building",
    BUNKER: "Bunker",
    TOWER: "Battle tower",
    WALL: "Wall section",
    STRONGHOLD: "Stronghold",
    WRAITH_TOWER: "Wraith tower",
    TRENCH: "Trench",
    EMPLACEMENT: "Emplacement",
    CONCEALED: "Concealed bunker",
    RAZORWIRE: "Razorwire",
}
FORTIFICATIONS = (BUNKER, TOWER, WALL, STRONGHOLD, WRAITH_TOWER)
FIELD_DEFENCES = (TRENCH, EMPLACEMENT, CONCEALED, RAZORWIRE)
STRONGHOLD_PARTS = ("Left bunker", "Tower", "Right bunker")

FACTIONS = {
    "imperial-guard": "Imperial Guard",
    "imperium": "Another army of the Imperium",
    "eldar": "Eldar",
    "orks": "Orks",
    "other": "Any other army",
}

SUPPORT_WEAPON, ANTI_SKIMMER, COMMAND_RELAY = "support-weapon", "anti-skimmer", "command-relay"
TURRETS = {
    SUPPORT_WEAPON: "Turret with a Support Weapon",
    ANTI_SKIMMER: "Turret with an anti-skimmer weapon",
    COMMAND_RELAY: "Command relay",
}


@dataclass(frozen=True)
class Location:
    name: str
    front: int
    """Its Armour Value from the front."""
    rear: int
    """And from the side or rear."""
    roll: str = ""
    """The scores on the location chart that hit it, such as "2-4"."""


@dataclass(frozen=True)
class Datafax:
    """Every figure is the player's own: the rules print no datafax."""

    name: str = ""
    kind: str = BUNKER
    points: int = 0
    capacity: int | None = None
    armour: int | None = None
    """The structure's Armour Value, where no location gives another."""
    door_armour: int | None = None
    locations: tuple[Location, ...] = ()
    damage_chart: tuple[tuple[str, str], ...] = ()
    """Rows of a score, such as "1-2" or "6+", and its result."""
    doors: int = 0
    trapdoors: int = 0
    slits: int = 0
    roof_takes_weapon: bool = False
    width: float = 4.0
    depth: float = 4.0
    notes: str = ""
    """Access, fire arcs and deployment."""


@dataclass(frozen=True)
class Concealed:
    """What one marker stands for. Only its owner knows until it is found."""

    marker: str
    """The id of the marker's structure."""
    bunkers: int
    occupants: str = ""
    models: int = 0
    datafax: Datafax = Datafax(kind=CONCEALED)

    on_roster: bool = False

    @property
    def points(self) -> int:
        return self.bunkers * self.datafax.points


@dataclass(frozen=True)
class Structure:
    """All of it is public. Of concealed bunkers it is only the marker, with a blank datafax."""

    id: str
    """Also the id of its piece on the map."""
    side: str
    kind: str
    number: int = 1
    """Counts through all the structures of a battle."""
    name: str = ""
    datafax: Datafax = Datafax()
    doors: int = 0
    """Outer doors: a stronghold's interior ones are not counted."""
    trapdoors: int = 0
    slits: int = 0
    """Vision Slits as built, before any is replaced with a Firing Port."""
    ports: int = 0
    turret: str = ""
    """A key of TURRETS, or empty."""
    mount: str = ""
    """The slug of an anti-skimmer turret's weapon."""
    weapon: str = ""
    """The name of the Support Weapon in its turret."""
    roof_troops: bool = False
    roof_weapon: str = ""
    """The name of the Support Weapon on its roof."""
    jammer: bool = False
    extra_points: int = 0
    """What the army list charges for its weapons and command relay."""
    on_roster: bool = False
    """The roster already pays for it, so it adds nothing to the total."""
    joins: tuple[str, ...] = ()
    """The ids of the structures that it is joined to. Each join is listed at both ends."""

    def built_to(self, datafax: Datafax) -> "Structure":
        return replace(
            self,
            datafax=datafax,
            name=datafax.name,
            doors=datafax.doors,
            trapdoors=datafax.trapdoors,
            slits=datafax.slits,
        )

    @property
    def kind_name(self) -> str:
        return "Concealed bunker marker" if self.kind == CONCEALED else KINDS[self.kind]

    @property
    def title(self) -> str:
        return f"{self.name or self.kind_name} {self.number}"

    @property
    def open_slits(self) -> int:
        return max(self.slits - self.ports, 0)

    @property
    def parts(self) -> tuple[str, ...]:
        """Those destroyed separately; none for a structure that is all one."""
        return STRONGHOLD_PARTS if self.kind == STRONGHOLD else ()


SIZES = {
    BUILDING: (6.0, 6.0),
    BUNKER: (5.0, 4.0),
    WALL: (6.0, 2.0),
    STRONGHOLD: (14.0, 5.0),
    WRAITH_TOWER: (3.0, 3.0),
    TRENCH: (8.0, 2.0),
    EMPLACEMENT: (6.0, 2.5),
    CONCEALED: (2.5, 2.5),
    RAZORWIRE: (6.0, 1.5),
}
"""What a footprint starts at on the map, which is no rule's figure."""


def blank_datafax(kind: str) -> Datafax:
    """It holds only the doors that the rules give that kind."""
    doors, trapdoors = {WALL: (2, 0), TOWER: (1, 1)}.get(kind, (0, 0))
    width, depth = SIZES.get(kind, (4.0, 4.0))
    return Datafax(kind=kind, doors=doors, trapdoors=trapdoors, width=width, depth=depth)


def joined_pairs(structures: Iterable[Structure]) -> list[tuple[Structure, Structure]]:
    """Each join once, the lower number first."""
    by_id = {each.id: each for each in structures}
    return [
        (one, by_id[other])
        for one in by_id.values()
        for other in one.joins
        if other in by_id and one.number < by_id[other].number
    ]
