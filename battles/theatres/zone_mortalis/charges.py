"""Breacher Charges bought for one battle, and the army as it stands with them."""

from dataclasses import replace

from rulesdata.army import Army, Detachment, Selection, Unit
from rulesdata.zone_mortalis.army import Charges, breaching
from rulesdata.zone_mortalis.pack import pack


def bought(army: Army | None, charges: Charges) -> dict[str, int]:
    """Those that hold for this army, which may have been replaced since they were bought."""
    held = {}
    for unit in army.units if army else ():
        if unit.id in charges:
            found = breaching(unit)
            carried = min(charges[unit.id], found.eligible)
            if carried > found.on_roster:
                held[unit.id] = carried
    return held


def equipped(army: Army, charges: Charges) -> Army:
    """They join their units' wargear and points, so every page and sheet counts them, once."""
    held = bought(army, charges) if charges else {}

    def equip(detachment: Detachment) -> Detachment:
        return replace(
            detachment,
            units=tuple(
                _armed(each, held) if each.id in held else each for each in detachment.units
            ),
            detachments=tuple(map(equip, detachment.detachments)),
        )

    return replace(army, detachments=tuple(map(equip, army.detachments))) if held else army


def _armed(unit: Unit, charges: Charges) -> Unit:
    found = breaching(unit, charges)
    # One that is only a typed keyword is paid for, but is not yet among the wargear.
    listed = breaching(replace(unit, keywords=())).on_roster
    wargear = Selection(pack().rules["breacher-charges"].name, number=found.carried - listed)
    tree = unit.selection or Selection(unit.name, kind="unit")
    return replace(
        unit,
        points=unit.points + found.points,
        listed_points=None if unit.listed_points is None else unit.listed_points + found.points,
        selection=replace(tree, children=(*tree.children, wargear)),
    )
