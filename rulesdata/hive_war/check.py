"""The check of a side's assets and stratagems. It names every fault at once and changes nothing."""

from collections import Counter
from collections.abc import Iterator

from rulesdata.army import Army
from rulesdata.hive_war import limits
from rulesdata.hive_war.advice import REQUIREMENTS, gaining_units, silent_units
from rulesdata.hive_war.edits import choice_of, has_weapon_options
from rulesdata.hive_war.limits import asset_budget, asset_spent
from rulesdata.hive_war.loadout import Loadout, Pick, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Choice
from rulesdata.phrases import counted, listed
from rulesdata.problems import Problem, Severity

__all__ = ["asset_budget", "asset_spent", "check_loadout"]

BREACH, WARNING, ADVICE = Severity.BREACH, Severity.WARNING, Severity.ADVICE

# Units with these rules may not use them unless the stratagem is taken.
UNLOCKED_BY_STRATAGEM = ("deep-strike", "infiltrate")


def check_loadout(loadout: Loadout, terms: Terms, army: Army | None = None) -> list[Problem]:
    """Breaches first, then warnings, then advice.

    A subject is a pick's id where one pick is meant, and otherwise a slug.
    """
    if army is not None and not army.units:
        army = None
    problems = [
        *_budget(loadout, terms),
        *_asset_rules(loadout, terms),
        *_free_asset(loadout, terms),
        *_allowance(loadout, terms),
        *_categories(loadout, terms),
        *_repeats(loadout, terms),
        *_free_stratagem(loadout, terms),
        *(problem for pick in loadout.picks for problem in _details(pick, army)),
        *(_army_fit(loadout, army) if army else ()),
    ]
    return sorted(problems, key=lambda problem: list(Severity).index(problem.severity))


def _budget(loadout: Loadout, terms: Terms) -> Iterator[Problem]:
    budget, spent = asset_budget(terms), asset_spent(loadout)
    if budget is None:
        needed = {"density": terms.density, "points limit": limits.base_asset_points(terms)}
        missing = listed(f"the {name}" for name, value in needed.items() if value is None)
        yield Problem("budget-undecided", ADVICE, f"Set {missing} to have Asset Points checked.")
    elif spent > budget:
        yield Problem(
            "asset-budget",
            BREACH,
            f"The assets cost {counted(spent, 'Asset Point')} and the budget is {budget}. "
            f"Remove at least {spent - budget}.",
        )
    elif spent < budget:
        left = counted(budget - spent, "Asset Point")
        yield Problem("assets-unspent", ADVICE, f"You have {left} left to spend.")


def _asset_rules(loadout: Loadout, terms: Terms) -> Iterator[Problem]:
    for slug in dict.fromkeys(pick.slug for pick in loadout.assets):
        asset = pack().assets[slug]
        if not limits.role_allows(asset, terms):
            yield _role_problem(asset, terms)
        if not limits.is_on_offer(asset, terms):
            yield Problem(
                "asset-later",
                BREACH,
                f"{asset.name} is a later asset, which Hive War does not list. "
                "Remove it, or allow later assets in the battle's rulings.",
                slug,
            )


def _free_asset(loadout: Loadout, terms: Terms) -> Iterator[Problem]:
    taken = [pick for pick in loadout.assets if pick.free]
    for number, pick in enumerate(taken):
        if number or pick.slug != terms.free_asset:
            message = f"Nothing gives this side that {choice_of(pick.slug).name} free. Remove it."
            yield Problem("free-asset", BREACH, message, pick.id)
    if terms.free_asset and not taken:
        name = choice_of(terms.free_asset).name
        yield Problem("free-unclaimed", ADVICE, f"The campaign gives you a free {name}.")


def _role_problem(asset: Asset, terms: Terms) -> Problem:
    rule = f"{asset.name} is for the {str(limits.role_needed(asset)).title()} only"
    if limits.is_without_roles(terms):
        mission = limits.mission_of(terms)
        where = f"{mission.name} has no" if mission else "this loadout is for missions without"
        message = (
            f"{rule}, and {where} roles. "
            "Remove it, or open role assets to both sides in the battle's rulings."
        )
    elif terms.role:
        message = f"{rule}, and this side is the {terms.role.title()}. Remove it."
    else:
        message = f"{rule}. It will be checked once the mission and roles are set."
        return Problem("role-undecided", ADVICE, message, asset.slug)
    return Problem("asset-role", BREACH, message, asset.slug)


def _allowance(loadout: Loadout, terms: Terms) -> Iterator[Problem]:
    density, taken = limits.density_of(terms), len(loadout.paid_stratagems)
    if density is None:
        message = "Set the density to have the number of stratagems and their categories checked."
        yield Problem("allowance-undecided", ADVICE, message)
    elif taken > density.stratagems:
        yield Problem(
            "stratagem-count",
            BREACH,
            f"{density.name} allows {counted(density.stratagems, 'stratagem')} and {taken} are "
            f"chosen. Remove {taken - density.stratagems}.",
        )
    elif taken < density.stratagems:
        left = counted(density.stratagems - taken, "stratagem")
        yield Problem("stratagems-unspent", ADVICE, f"You have {left} left to pick.")


def _categories(loadout: Loadout, terms: Terms) -> Iterator[Problem]:
    density, counts = limits.density_of(terms), limits.category_counts(loadout.paid_stratagems)
    if density and (crowded := limits.crowded_categories(counts, terms)):
        chosen = listed(f"{counts[slug]} from {pack().categories[slug].name}" for slug in crowded)
        yield Problem(
            "stratagem-category",
            BREACH,
            f"{density.name} allows {limits.category_rule(terms)}, and there are {chosen}. "
            "Remove one, or swap it for another category.",
        )


def _repeats(loadout: Loadout, terms: Terms) -> Iterator[Problem]:
    for kind, picks, allowed in (
        ("asset", loadout.paid_assets, terms.switches.repeat_assets),
        ("stratagem", loadout.paid_stratagems, terms.switches.repeat_stratagems),
    ):
        for slug, times in Counter(pick.slug for pick in picks).items():
            if times > 1 and not allowed:
                yield Problem(
                    f"{kind}-repeated",
                    BREACH,
                    f"{choice_of(slug).name} is taken {times} times, and the ruling in force "
                    f"allows each {kind} once. Remove {times - 1}.",
                    slug,
                )


def _free_stratagem(loadout: Loadout, terms: Terms) -> Iterator[Problem]:
    taken = [pick for pick in loadout.stratagems if pick.free]
    for number, pick in enumerate(taken):
        allowed = limits.free_allowed(pick.slug, terms)
        missions = listed(mission.name for mission in limits.granting_missions(pick.slug))
        rule = f"The free {choice_of(pick.slug).name} is for the Defender in {missions} only"
        if allowed is False or number > 0:
            message = f"{rule}{', and only once' if number else ''}. Remove it."
            yield Problem("free-stratagem", BREACH, message, pick.id)
        elif allowed is None:
            yield Problem("free-undecided", ADVICE, f"{rule}.", pick.id)
    mission = limits.mission_of(terms)
    if mission and not taken and limits.free_allowed(mission.free_stratagem, terms):
        name = choice_of(mission.free_stratagem).name
        yield Problem("free-unclaimed", ADVICE, f"As the Defender you can take {name} free.")


def _details(pick: Pick, army: Army | None) -> Iterator[Problem]:
    choice = choice_of(pick.slug)
    if has_weapon_options(choice) and not pick.weapon:
        yield Problem("turret-weapon", WARNING, f"Choose the {choice.name}'s weapon.", pick.id)
    if choice.target == "unit" and (fault := _carrier_fault(pick, choice, army)):
        yield Problem("siege-shells-unit", WARNING, fault, pick.id)


def _carrier_fault(pick: Pick, choice: Choice, army: Army | None) -> str:
    if not pick.unit:
        return f"Name the unit that carries {choice.name}."
    if army is None:
        return ""
    unit = next((unit for unit in army.units if unit.id == pick.unit), None)
    if unit is None:
        return f"The unit that carried {choice.name} is not in this army. Choose another."
    # Naming a unit that says nothing about its weapons is the player's word that it has one.
    if choice.needs is None or unit in gaining_units(choice, army) + silent_units(choice, army):
        return ""
    wanted = REQUIREMENTS[choice.needs].wanted
    return f"{choice.name} needs {wanted}, and {unit.name} has none. Choose another unit."


def _army_fit(loadout: Loadout, army: Army) -> Iterator[Problem]:
    slugs = dict.fromkeys(pick.slug for pick in loadout.picks)
    # A campaign's gift was not chosen, so it is no mistake.
    chosen = dict.fromkeys(pick.slug for pick in (*loadout.paid_assets, *loadout.stratagems))
    for choice in map(choice_of, chosen):
        if choice.needs is None or gaining_units(choice, army):
            continue
        need = REQUIREMENTS[choice.needs]
        if not silent_units(choice, army):
            message = (
                f"No unit in this army would gain from {choice.name}, which calls for "
                f"{need.wanted}. Another pick may serve you better."
            )
            yield Problem("pick-unusable", WARNING, message, choice.slug)
        elif choice.target != "unit":
            message = (
                f"{choice.name} calls for {need.wanted}. "
                f"If a unit qualifies, give it the keyword “{need.keyword}” on the roster."
            )
            yield Problem("pick-unconfirmed", ADVICE, message, choice.slug)

    for stratagem in pack().stratagems.values():
        is_locked = stratagem.needs in UNLOCKED_BY_STRATAGEM and stratagem.slug not in slugs
        if is_locked and (units := gaining_units(stratagem, army)):
            yield Problem(
                "stratagem-needed",
                WARNING,
                f"{listed((unit.name for unit in units), most=3)} cannot use {stratagem.name} "
                "unless you take that stratagem (a ruling).",
                stratagem.slug,
            )
