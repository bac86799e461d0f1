"""What the terms allow a side to pick. The check and the editor's cards both ask here."""

from collections import Counter
from collections.abc import Iterable

from rulesdata.hive_war.loadout import Loadout, Pick, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Density, Mission, Role

ROLES: tuple[Role, ...] = ("attacker", "defender")


def density_of(terms: Terms) -> Density | None:
    return pack().densities[terms.density] if terms.density else None


def mission_of(terms: Terms) -> Mission | None:
    return pack().missions[terms.mission] if terms.mission else None


def base_asset_points(terms: Terms) -> int | None:
    if terms.switches.base_asset_points is not None:
        return terms.switches.base_asset_points
    limit = terms.points_limit
    if limit is None:
        return None
    return next(band.points for band in pack().asset_bands if limit <= (band.up_to or limit))


def asset_budget(terms: Terms) -> int | None:
    """None until the density and the points limit (or an agreed base) are known."""
    base, density = base_asset_points(terms), density_of(terms)
    if base is None or density is None:
        return None
    return base + density.asset_bonus + terms.extra_points


def asset_spent(loadout: Loadout) -> int:
    return sum(pack().assets[pick.slug].cost for pick in loadout.paid_assets)


def is_without_roles(terms: Terms) -> bool:
    """True only when that is settled, not while the mission is still open."""
    mission = mission_of(terms)
    return not mission.has_roles if mission else terms.no_roles


def role_needed(asset: Asset) -> Role | None:
    return next((role for role in ROLES if role in asset.traits), None)


def role_allows(asset: Asset, terms: Terms) -> bool | None:
    """None while it depends on a role or mission that is not decided."""
    needed = role_needed(asset)
    if needed is None:
        return True
    if is_without_roles(terms):
        return terms.switches.role_assets == "anybody"
    return None if terms.role is None else terms.role == needed


def is_on_offer(asset: Asset, terms: Terms) -> bool:
    return asset.group != "later" or terms.switches.later_assets


def granting_missions(slug: str) -> list[Mission]:
    """The missions whose Defender gets this stratagem free."""
    return [each for each in pack().missions.values() if slug and each.free_stratagem == slug]


def free_allowed(slug: str, terms: Terms) -> bool | None:
    """None while it depends on a role or mission that is not decided."""
    granting = [mission.slug for mission in granting_missions(slug)]
    if not granting or is_without_roles(terms) or terms.role == "attacker":
        return False
    if terms.mission is None:
        return None
    if terms.mission not in granting:
        return False
    return True if terms.role else None


def category_counts(picks: Iterable[Pick]) -> Counter[str]:
    return Counter(pack().stratagems[pick.slug].category for pick in picks)


def doubles_allowed(terms: Terms) -> int | None:
    """How many categories may be taken twice; None where no category limit is in force."""
    density = density_of(terms)
    if density is None:
        return None
    if density.doubled_categories and terms.switches.inferno_category == "unlimited":
        return None
    return density.doubled_categories


def crowded_categories(counts: Counter[str], terms: Terms) -> list[str]:
    """The categories that between them break the limit, in the pack's order."""
    doubles = doubles_allowed(terms)
    if doubles is None:
        return []
    several = [slug for slug in pack().categories if counts[slug] > 1]
    return several if len(several) > doubles else [slug for slug in several if counts[slug] > 2]


def category_rule(terms: Terms) -> str:
    doubles = doubles_allowed(terms)
    if doubles is None:
        return "any mix of categories"
    if doubles == 0:
        return "one stratagem from a category"
    return f"{doubles} category to be taken twice, and none more often"
