"""The places on a roster where a loadout can be prepared: each density, in each role or none."""

import math
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from rosters.models import Roster
from rulesdata.hive_war.check import asset_budget, asset_spent, check_loadout
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Loadout, Pick, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Density, Role
from rulesdata.phrases import listed
from rulesdata.problems import Problem, Severity

ROLE_SLUGS: dict[str, Role | None] = {
    "no-role": None,
    "attacker": "attacker",
    "defender": "defender",
}


def prepared_terms(roster: Roster, density: str, role: Role | None) -> Terms:
    # Many files state no limit, and a finished army costs close to the one it was built for.
    limit = roster.army.points_limit or math.ceil(roster.army.points) or None
    return Terms(None, density, role, limit, no_roles=role is None)


@dataclass(frozen=True)
class Slot:
    roster: Roster
    density: Density
    role_slug: str
    loadout: Loadout

    @property
    def role(self) -> Role | None:
        return ROLE_SLUGS[self.role_slug]

    @property
    def role_name(self) -> str:
        return (self.role or "no role").capitalize()

    @property
    def name(self) -> str:
        return f"{self.density.name}, {self.role_name if self.role else 'no role'}"

    @property
    def key(self) -> str:
        return f"{self.density.slug}/{self.role_slug}"

    @property
    def url(self) -> str:
        return reverse("loadouts:edit", args=[self.roster.public_id, *self.key.split("/")])

    @property
    def terms(self) -> Terms:
        return prepared_terms(self.roster, self.density.slug, self.role)

    @property
    def missions(self) -> str:
        has_roles = self.role is not None
        return listed(each.name for each in pack().missions.values() if each.has_roles == has_roles)

    @property
    def budget(self) -> int | None:
        return asset_budget(self.terms)

    @property
    def spent(self) -> int:
        return asset_spent(self.loadout)

    @property
    def asset_names(self) -> str:
        return _names(self.loadout.assets)

    @property
    def stratagem_names(self) -> str:
        return _names(self.loadout.stratagems)

    @cached_property
    def worst_problem(self) -> Problem | None:
        problems = check_loadout(self.loadout, self.terms, self.roster.army)
        return next((each for each in problems if each.severity is not Severity.ADVICE), None)


def slots_of(roster: Roster) -> dict[str, Slot]:
    """All of them by key, empty or not, in order of density and then role."""
    stored = {(row.density, row.role or None): row.loadout for row in roster.loadouts.all()}
    slots = (
        Slot(roster, density, role_slug, stored.get((density.slug, role), Loadout()))
        for density in pack().densities.values()
        for role_slug, role in ROLE_SLUGS.items()
    )
    return {slot.key: slot for slot in slots}


def _names(picks: tuple[Pick, ...]) -> str:
    return listed(choice_of(pick.slug).name + (" (free)" if pick.free else "") for pick in picks)
