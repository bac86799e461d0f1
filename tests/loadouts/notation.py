"""Terse ways to write loadouts, terms and armies."""

from decimal import Decimal

from rulesdata.army import Army, Detachment, Profile, Rule, Selection, Unit
from rulesdata.hive_war.loadout import Loadout, Pick, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.switches import Switches

FREE = Pick("free", "fortified-position", free=True)


def picks(*items):
    """From slugs or Picks; a slug's id is its position."""
    made = [Pick(str(n), item) if isinstance(item, str) else item for n, item in enumerate(items)]
    return Loadout(
        tuple(pick for pick in made if pick.slug in pack().assets),
        tuple(pick for pick in made if pick.slug not in pack().assets),
    )


def terms(mission="street-by-street", density="rubble", role=None, limit=3000, **switches):
    return Terms(mission, density, role, limit, Switches(**switches))


def typed(name, role="", points=0, **fields):
    return Unit(name.lower(), name, role, Decimal(points), **fields)


def imported(name, *weapons, rules=(), types=("Infantry",), **fields):
    model = Selection(name, "model", profiles=(Profile(name, "Profile"), *weapons))
    tree = Selection(name, "unit", rules=tuple(Rule(*rule) for rule in rules), children=(model,))
    return typed(name, types=types, origin="imported", selection=tree, **fields)


def gun(rules, reach="24"):
    return Profile("Gun", "Ranged Weapon", (("R", reach), ("Special Rules", rules)))


def army(*units, **fields):
    return Army("Test", detachments=(Detachment("Main", units=units),), **fields)
