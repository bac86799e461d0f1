"""A side's assets and stratagems, and the terms that they are chosen under."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from hivewar_site.stored import reading, require_format
from rulesdata.hive_war.schema import Role
from rulesdata.hive_war.switches import Switches

FORMAT = 1


@dataclass(frozen=True)
class Pick:
    id: str
    """Random, so that it says nothing about a side's other picks."""
    slug: str
    weapon: str = ""
    """The Automated Turret's weapon, by slug."""
    unit: str = ""
    """The id of the unit that carries Siege Shells, or its typed name where there is no roster."""
    free: bool = False
    """The mission's free stratagem, or a campaign's free asset: outside every limit."""


@dataclass(frozen=True)
class Loadout:
    assets: tuple[Pick, ...] = ()
    stratagems: tuple[Pick, ...] = ()

    @property
    def picks(self) -> tuple[Pick, ...]:
        return self.assets + self.stratagems

    @property
    def paid_assets(self) -> tuple[Pick, ...]:
        return tuple(pick for pick in self.assets if not pick.free)

    @property
    def paid_stratagems(self) -> tuple[Pick, ...]:
        """Those that count towards the allowance and the category limit."""
        return tuple(pick for pick in self.stratagems if not pick.free)


@dataclass(frozen=True)
class Terms:
    """What a loadout is checked against. None is "not decided yet"."""

    mission: str | None = None
    density: str | None = None
    role: Role | None = None
    points_limit: int | None = None
    switches: Switches = field(default_factory=Switches)
    no_roles: bool = False
    """Prepared for any mission without roles. It matters only while `mission` is None."""
    extra_points: int = 0
    """The Asset Points that a campaign adds."""
    free_asset: str = ""
    """The slug of the asset that a campaign gives free."""


_LOADOUT = TypeAdapter(Loadout)


def dump_loadout(loadout: Loadout) -> dict[str, Any]:
    return {"format": FORMAT, **_LOADOUT.dump_python(loadout, mode="json", exclude_defaults=True)}


def load_loadout(document: dict[str, Any]) -> Loadout:
    """An empty document is an empty loadout."""
    with reading("loadout"):
        require_format("loadout", document.get("format", FORMAT), FORMAT)
        return _LOADOUT.validate_python(document)
