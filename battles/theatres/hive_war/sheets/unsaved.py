"""A battle that exists only to be printed: the Print sheets page's and `hivewar print`'s."""

from collections.abc import Sequence

from battles.theatres.hive_war.brief import Brief, SideBrief
from rulesdata.hive_war.edits import Add, apply_edit, choice_of, has_weapon_options
from rulesdata.hive_war.limits import ROLES, free_allowed, is_without_roles
from rulesdata.hive_war.loadout import Loadout, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Weapon

USUAL_POINTS = 3000


def weapon_options() -> dict[str, Weapon]:
    armed = filter(has_weapon_options, pack().assets.values())
    return {weapon.slug: weapon for asset in armed for weapon in asset.weapons}


def unsaved_brief(
    terms: Terms, picks: Sequence[str] = (), *, weapon: str = "", table: tuple[int, int]
) -> Brief:
    """Side A holds the picks, openly and whether or not they are legal.

    Raises `EditError` if there are more than a loadout can hold.
    """
    loadout = Loadout()
    for number, slug in enumerate(picks):
        is_free = bool(free_allowed(slug, terms)) and not any(p.free for p in loadout.stratagems)
        armed = weapon if has_weapon_options(choice_of(slug)) else ""
        loadout = apply_edit(loadout, Add(str(number), slug, armed, free=is_free), terms, None)
    role = None if is_without_roles(terms) else terms.role
    other_role = next(other for other in ROLES if other != role) if role else None
    return Brief(
        mission=terms.mission,
        density=terms.density,
        points_limit=terms.points_limit,
        table=table,
        sides=(
            SideBrief("A", role=role, assets=loadout.assets, stratagems=loadout.stratagems),
            SideBrief("B", role=other_role),
        ),
    )
