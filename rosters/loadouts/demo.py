"""A few loadouts on each of the demo's rosters."""

from functools import partial

from hivewar_site.accounts.models import Player
from hivewar_site.tokens import new_token
from rosters.loadouts.cards import hindrance
from rosters.loadouts.services import change_loadout
from rulesdata.army import Army
from rulesdata.hive_war.advice import gaining_units
from rulesdata.hive_war.edits import Add, apply_edit, choice_of, has_weapon_options
from rulesdata.hive_war.limits import free_allowed
from rulesdata.hive_war.loadout import Loadout, Terms
from rulesdata.hive_war.schema import Role

ORDER = 20

# Each army takes, in this order, what it can use and afford.
UNLOCKS = "deep-strike infiltrate"
SPARE = "vox-relay-station ammo-cache vantage-point collapsed-sector sewer-access-point"
WISHES: dict[tuple[str, Role | None], str] = {
    ("rubble", None): f"snipers-nest {SPARE} {UNLOCKS} master-snipers medicae-station demolition",
    ("rubble", "attacker"): f"disruption-emitter {SPARE} {UNLOCKS} siege-shells sacred-ground",
    ("inferno", "defender"): (
        f"automated-turret structural-charges {SPARE} {UNLOCKS} booby-traps command-bunker "
        "rappelling-lines"
    ),
}


def load(player: Player) -> None:
    for roster in (
        player.rosters.filter(archived=False, loadouts=None).exclude(example="").order_by("pk")
    ):
        for (density, role), wishes in WISHES.items():
            change = partial(_grant, wishes.split())
            change_loadout(roster=roster, density=density, role=role, change=change)


def _grant(wishes: list[str], loadout: Loadout, terms: Terms, army: Army) -> Loadout:
    edit = partial(apply_edit, terms=terms, army=army)
    for choice in map(choice_of, wishes):
        if hindrance(choice, loadout, terms) or (choice.needs and not gaining_units(choice, army)):
            continue
        weapon = choice.weapons[0].slug if has_weapon_options(choice) else ""
        unit = gaining_units(choice, army)[0].id if choice.target == "unit" else ""
        loadout = edit(loadout, Add(new_token(), choice.slug, weapon, unit))
    if free_allowed("fortified-position", terms) is not False:
        loadout = edit(loadout, Add(new_token(), "fortified-position", free=True))
    return loadout
