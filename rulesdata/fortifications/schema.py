"""The typed records of the Buildings and Fortifications pack."""

from collections.abc import Iterator
from typing import Literal

from rulesdata.schema import Frozen, Pack, Reference

Family = Literal["building", "fortification", "field-defence"]


class Kind(Frozen):
    """A kind of structure. The rule of the same slug describes it."""

    slug: str
    name: str
    family: Family
    summary: str


class Faction(Frozen):
    """The rules tell only these apart."""

    slug: str
    name: str
    autofire: str
    """What its strongholds are armed with."""


class Mount(Frozen):
    """An anti-skimmer weapon for a stronghold's turret."""

    slug: str
    name: str
    factions: tuple[str, ...] = ()
    """Empty if anyone may take it."""
    only: str = ""
    """The same, in words."""
    unlimited_range: bool = False

    def open_to(self, faction: str) -> bool:
        return not self.factions or faction in self.factions


class Material(Frozen):
    """A Building's Armour Value, from a community transcription."""

    slug: str
    name: str
    armour: int


class Weapon(Frozen):
    slug: str
    name: str
    rule: str = ""
    """Of a special weapon; its kinds share one."""


class Missing(Frozen):
    """A chart or figure that the rules call for and do not hold."""

    slug: str
    name: str
    needed: str


class FortificationsPack(Pack):
    kinds: dict[str, Kind]
    factions: dict[str, Faction]
    mounts: dict[str, Mount]
    materials: dict[str, Material]
    weapons: dict[str, Weapon]
    missing: dict[str, Missing]

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from ((slug, slug, "rules") for slug in self.kinds)
        yield from ((each.slug, each.rule, "rules") for each in self.weapons.values())
        for mount in self.mounts.values():
            yield from ((mount.slug, slug, "factions") for slug in mount.factions)
