"""One asset or stratagem as the editor draws it."""

from collections import Counter
from dataclasses import dataclass

from hivewar_site.tokens import new_token
from rulesdata.army import Army
from rulesdata.hive_war import limits
from rulesdata.hive_war.advice import REQUIREMENTS, gaining_units, silent_units
from rulesdata.hive_war.edits import effect_of, has_weapon_options
from rulesdata.hive_war.loadout import Loadout, Pick, Terms
from rulesdata.hive_war.schema import Asset, Choice, Stratagem, Weapon
from rulesdata.phrases import counted, listed
from rulesdata.problems import Problem


@dataclass(frozen=True)
class UnitGroup:
    label: str
    units: list[tuple[str, str]]
    """Ids and labels."""


@dataclass(frozen=True)
class Taken:
    """One copy of a card in the loadout."""

    pick: Pick
    weapon: Weapon | None
    unit_name: str
    problems: list[Problem]


@dataclass(frozen=True)
class Card:
    key: str
    """Unique on the page and the same after every tap, for ids."""
    choice: Asset | Stratagem
    free: bool
    effect: str
    taken: list[Taken]
    problems: list[Problem]
    new_id: str
    """The id that the next copy will have, issued now so that a double tap adds one."""
    hindrance: str
    """Why one more copy would break a rule; empty if it would not."""
    may_repeat: bool
    gains: str
    all_gains: str
    """Every unit that gains, where `gains` had to cut the list short."""
    is_suited: bool
    is_useless: bool
    """Neither is true where the army is unknown, or says too little."""
    unit_groups: list[UnitGroup]

    @property
    def asks_weapon(self) -> bool:
        return has_weapon_options(self.choice)

    @property
    def asks_unit(self) -> bool:
        return self.choice.target == "unit"


def build_card(
    choice: Asset | Stratagem,
    loadout: Loadout,
    terms: Terms,
    army: Army | None,
    problems: list[Problem],
    *,
    free: bool = False,
) -> Card:
    picks = [pick for pick in loadout.picks if pick.slug == choice.slug and pick.free == free]
    names = [unit.name for unit in gaining_units(choice, army)]
    is_useless = bool(army and choice.needs and not names and not silent_units(choice, army))
    switches = terms.switches
    repeats = switches.repeat_assets if isinstance(choice, Asset) else switches.repeat_stratagems
    return Card(
        key=f"free-{choice.slug}" if free else choice.slug,
        choice=choice,
        free=free,
        effect=effect_of(choice, switches),
        taken=[_taken(pick, choice, army, problems) for pick in picks],
        problems=[each for each in problems if picks and not free and each.subject == choice.slug],
        new_id=new_token(),
        hindrance="" if free else hindrance(choice, loadout, terms),
        may_repeat=repeats and not free,
        gains=_gains(choice, names, is_useless),
        all_gains=listed(names) if listed(names) != listed(names, most=2) else "",
        is_suited=bool(names),
        is_useless=is_useless,
        unit_groups=_unit_groups(choice, army) if army and choice.target == "unit" else [],
    )


def hindrance(choice: Asset | Stratagem, loadout: Loadout, terms: Terms) -> str:
    """The most lasting reason why taking this would break a rule, short enough for a card."""
    if isinstance(choice, Asset):
        return _asset_hindrance(choice, loadout, terms)
    paid, density = loadout.paid_stratagems, limits.density_of(terms)
    if not terms.switches.repeat_stratagems and any(pick.slug == choice.slug for pick in paid):
        return "Each stratagem can be taken once."
    if density is None:
        return ""
    if len(paid) >= density.stratagems:
        return f"No pick left: {density.name} allows {density.stratagems}."
    counts = limits.category_counts(paid) + Counter([choice.category])
    if choice.category in limits.crowded_categories(counts, terms):
        return f"{density.name} allows {limits.category_rule(terms)}."
    return ""


def _asset_hindrance(asset: Asset, loadout: Loadout, terms: Terms) -> str:
    if not limits.is_on_offer(asset, terms):
        return "Later assets are not in use."
    if limits.role_allows(asset, terms) is False:
        role = str(limits.role_needed(asset)).title()
        if limits.is_without_roles(terms):
            return f"{role} only, and there are no roles."
        return f"For the {role} only."
    if not terms.switches.repeat_assets and any(p.slug == asset.slug for p in loadout.paid_assets):
        return "Each asset can be taken once."
    budget = limits.asset_budget(terms)
    if budget is not None and asset.cost > (left := budget - limits.asset_spent(loadout)):
        return (
            f"Costs {counted(asset.cost, 'point')}; you have {left if left > 0 else 'none'} left."
        )
    return ""


def _taken(pick: Pick, choice: Choice, army: Army | None, problems: list[Problem]) -> Taken:
    return Taken(
        pick=pick,
        weapon=next((weapon for weapon in choice.weapons if weapon.slug == pick.weapon), None),
        unit_name=_unit_labels(army).get(pick.unit, "") if army and pick.unit else pick.unit,
        problems=[problem for problem in problems if problem.subject == pick.id],
    )


def _gains(choice: Choice, names: list[str], is_useless: bool) -> str:
    if choice.needs is None:
        return ""
    if names:
        return f"Suits {listed(names, most=2)}."
    wanted = REQUIREMENTS[choice.needs].wanted
    return f"No unit would gain: it needs {wanted}." if is_useless else f"Needs {wanted}."


def _unit_labels(army: Army) -> dict[str, str]:
    """By id. Units that share a name are numbered in roster order."""
    totals = Counter(unit.name for unit in army.units)
    seen: Counter[str] = Counter()
    labels = {}
    for unit in army.units:
        seen[unit.name] += 1
        labels[unit.id] = f"{unit.name} ({seen[unit.name]})" if totals[unit.name] > 1 else unit.name
    return labels


def _unit_groups(choice: Choice, army: Army) -> list[UnitGroup]:
    labels = _unit_labels(army).items()
    suitable = {unit.id for unit in gaining_units(choice, army)}
    groups = [
        UnitGroup("With a suitable weapon", [each for each in labels if each[0] in suitable]),
        UnitGroup(
            "Other units" if suitable else "Your units",
            [each for each in labels if each[0] not in suitable],
        ),
    ]
    return [group for group in groups if group.units]
