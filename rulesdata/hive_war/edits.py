"""Changes to a loadout. Each states an outcome, so making one twice is the same as once.

An edit may break the rules, which the check then reports. Only nonsense is refused.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rulesdata.army import Army
from rulesdata.hive_war.advice import gaining_units
from rulesdata.hive_war.limits import granting_missions
from rulesdata.hive_war.loadout import Loadout, Pick, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Choice, Stratagem
from rulesdata.hive_war.switches import Switches

MAX_PICKS = 120
"""Above the largest budget that the switches allow, spent a point at a time."""
MAX_UNIT_NAME = 120


class EditError(ValueError):
    """Its text is written for the player."""


@dataclass(frozen=True)
class Add:
    id: str
    slug: str
    weapon: str = ""
    unit: str = ""
    free: bool = False


@dataclass(frozen=True)
class Remove:
    id: str


@dataclass(frozen=True)
class SetWeapon:
    id: str
    weapon: str


@dataclass(frozen=True)
class SetUnit:
    id: str
    unit: str


Edit = Add | Remove | SetWeapon | SetUnit


def choice_of(slug: str) -> Asset | Stratagem:
    choice = pack().assets.get(slug) or pack().stratagems.get(slug)
    if choice is None:
        raise EditError("There is no such asset or stratagem. Reload the page and pick again.")
    return choice


def effect_of(choice: Choice, switches: Switches) -> str:
    if switches.effect_wording == "appendix" and choice.appendix_effect:
        return choice.appendix_effect
    return choice.effect


def has_weapon_options(choice: Choice) -> bool:
    """A single profile, such as the Siege Shell's, leaves nothing to choose."""
    return len(choice.weapons) > 1


def apply_edit(loadout: Loadout, edit: Edit, terms: Terms, army: Army | None) -> Loadout:
    """The terms never refuse an edit: they can change, and the picks must outlive that."""
    match edit:
        case Add():
            return _add(loadout, edit, terms, army)
        case Remove():
            return Loadout(
                tuple(pick for pick in loadout.assets if pick.id != edit.id),
                tuple(pick for pick in loadout.stratagems if pick.id != edit.id),
            )
        case SetWeapon(weapon=weapon):
            return _change(loadout, edit.id, lambda pick: _with_weapon(pick, weapon))
        case SetUnit(unit=unit):
            return _change(loadout, edit.id, lambda pick: _with_unit(pick, unit, army))


def _add(loadout: Loadout, edit: Add, terms: Terms, army: Army | None) -> Loadout:
    choice = choice_of(edit.slug)
    if not re.fullmatch(r"[\w-]{1,64}", edit.id, re.ASCII):
        raise EditError("That pick did not arrive whole. Reload the page and pick again.")
    if edit.free and edit.slug != terms.free_asset and not granting_missions(edit.slug):
        raise EditError(f"No mission gives {choice.name} free.")
    alike = loadout.assets if isinstance(choice, Asset) else loadout.stratagems
    is_claimed = edit.free and any(pick.free for pick in alike)
    if is_claimed or any(pick.id == edit.id for pick in loadout.picks):
        return loadout
    if len(loadout.picks) >= MAX_PICKS:
        raise EditError(f"A loadout holds at most {MAX_PICKS} picks. Remove one first.")

    pick = Pick(edit.id, edit.slug, free=edit.free)
    if edit.weapon:
        pick = _with_weapon(pick, edit.weapon)
    if edit.unit:
        pick = _with_unit(pick, edit.unit, army)
    elif choice.target == "unit" and len(suitable := gaining_units(choice, army)) == 1:
        pick = replace(pick, unit=suitable[0].id)
    if isinstance(choice, Asset):
        return replace(loadout, assets=(*loadout.assets, pick))
    return replace(loadout, stratagems=(*loadout.stratagems, pick))


def _change(loadout: Loadout, pick_id: str, change: Callable[[Pick], Pick]) -> Loadout:
    if all(pick.id != pick_id for pick in loadout.picks):
        raise EditError("That pick has been removed. Take it again if you still want it.")
    return Loadout(
        tuple(change(pick) if pick.id == pick_id else pick for pick in loadout.assets),
        tuple(change(pick) if pick.id == pick_id else pick for pick in loadout.stratagems),
    )


def _with_weapon(pick: Pick, weapon: str) -> Pick:
    choice = choice_of(pick.slug)
    if not has_weapon_options(choice) or all(option.slug != weapon for option in choice.weapons):
        raise EditError(f"{choice.name} cannot have that weapon.")
    return replace(pick, weapon=weapon)


def _with_unit(pick: Pick, unit: str, army: Army | None) -> Pick:
    choice = choice_of(pick.slug)
    if choice.target != "unit":
        raise EditError(f"{choice.name} is not given to a unit.")
    if army and army.units:
        if unit and all(each.id != unit for each in army.units):
            raise EditError(f"That unit is not in the army. Choose another for {choice.name}.")
        return replace(pick, unit=unit)
    name = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", unit).split())
    if len(name) > MAX_UNIT_NAME:
        raise EditError(f"A unit's name can have at most {MAX_UNIT_NAME} characters.")
    return replace(pick, unit=name)
