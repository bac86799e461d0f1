"""The asset and stratagem editor that rosters and battles share: what it draws, and its taps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.http import QueryDict

from hivewar_site.writes import Refused
from rosters.loadouts.cards import Card, build_card
from rulesdata.army import Army
from rulesdata.hive_war import limits
from rulesdata.hive_war.check import check_loadout
from rulesdata.hive_war.edits import (
    MAX_UNIT_NAME,
    Add,
    Edit,
    EditError,
    Remove,
    SetUnit,
    SetWeapon,
    apply_edit,
)
from rulesdata.hive_war.loadout import Loadout, Terms
from rulesdata.hive_war.pack import pack
from rulesdata.phrases import counted, listed
from rulesdata.problems import Problem, breaches


@dataclass(frozen=True)
class Meter:
    used: int
    limit: int | None
    working: str
    """How the limit comes about, or what it is waiting for."""

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.used > self.limit


@dataclass(frozen=True)
class Group:
    name: str
    note: str
    cards: list[Card]
    offers_role_switch: bool = False


@dataclass(frozen=True)
class Section:
    key: str
    name: str
    meter_name: str
    meter: Meter
    note: str
    groups: list[Group]

    @property
    def chosen(self) -> list[Card]:
        return [card for group in self.groups for card in group.cards if card.taken]


@dataclass(frozen=True)
class Editor:
    action_url: str
    locked: bool
    assets: Section
    stratagems: Section
    problems: list[Problem]
    max_unit_name: int = MAX_UNIT_NAME

    @property
    def sections(self) -> tuple[Section, Section]:
        return self.assets, self.stratagems

    @property
    def breaches(self) -> list[Problem]:
        return breaches(self.problems)


def build_editor(
    loadout: Loadout,
    terms: Terms,
    army: Army | None,
    *,
    action_url: str,
    locked: bool = False,
    role_switch: bool = False,
) -> Editor:
    if army is not None and not army.units:
        army = None
    problems = check_loadout(loadout, terms, army)
    card = partial(build_card, loadout=loadout, terms=terms, army=army, problems=problems)
    return Editor(
        action_url=action_url,
        locked=locked,
        assets=_assets(loadout, terms, card, role_switch),
        stratagems=_stratagems(loadout, terms, card),
        problems=problems,
    )


def edited(loadout: Loadout, data: QueryDict, terms: Terms, army: Army | None) -> Loadout:
    """The loadout after the tap that one of the editor's forms sent."""
    try:
        return apply_edit(loadout, _read_edit(data), terms, army)
    except EditError as error:
        raise Refused(str(error)) from error


def _read_edit(data: QueryDict) -> Edit:
    pick, weapon, unit = (data.get(name, "") for name in ("pick", "weapon", "unit"))
    match data.get("edit"):
        case "add":
            return Add(pick, data.get("slug", ""), weapon, unit, free=data.get("free") == "1")
        case "remove":
            return Remove(pick)
        case "weapon":
            return SetWeapon(pick, weapon)
        case "unit":
            return SetUnit(pick, unit)
    raise EditError("That tap did not arrive whole. Reload the page and try again.")


def _assets(loadout: Loadout, terms: Terms, card: Callable[..., Card], switch: bool) -> Section:
    taken = {pick.slug for pick in loadout.assets}
    shown = [a for a in pack().assets.values() if limits.is_on_offer(a, terms) or a.slug in taken]
    for_roles = sorted(
        filter(limits.role_needed, shown), key=lambda asset: limits.role_needed(asset) != terms.role
    )
    barred = limits.is_without_roles(terms) and terms.switches.role_assets == "nobody"
    groups = [
        Group("For either side", "", [card(a) for a in shown if not limits.role_needed(a)]),
        Group(
            "For an Attacker or a Defender",
            _role_note(terms),
            [card(asset) for asset in for_roles],
            offers_role_switch=switch and barred,
        ),
    ]
    if terms.free_asset:
        gift = card(pack().assets[terms.free_asset], free=True)
        groups.insert(0, Group("Free from the campaign", "It costs no Asset Points.", [gift]))
    meter = Meter(limits.asset_spent(loadout), limits.asset_budget(terms), _budget_working(terms))
    note = "Tap a card for its full rule."
    if terms.switches.base_asset_points is None:
        note += " Base Asset Points, and cards marked Community, are players' transcriptions."
    return Section("assets", "Assets", "Asset Points", meter, note, groups)


def _role_note(terms: Terms) -> str:
    if not limits.is_without_roles(terms):
        if terms.role:
            return f"You are the {terms.role.title()}."
        return "Pick these if you like. They are checked once the mission and roles are set."
    if terms.switches.role_assets == "anybody":
        return "There are no roles, and this battle's ruling opens these to both sides."
    return "In a mission without roles nobody can take these (a ruling)."


def _budget_working(terms: Terms) -> str:
    base, density = limits.base_asset_points(terms), limits.density_of(terms)
    if density is None:
        return "Density not set"
    if base is None:
        return "Points limit not set"
    is_agreed = terms.switches.base_asset_points is not None
    origin = "agreed" if is_agreed else f"at {terms.points_limit:,} pts"
    extra = f" + {terms.extra_points} campaign" if terms.extra_points else ""
    return f"{base} {origin} + {density.asset_bonus} {density.name}{extra}"


def _stratagems(loadout: Loadout, terms: Terms, card: Callable[..., Card]) -> Section:
    stratagems = pack().stratagems.values()
    claimed = {pick.slug for pick in loadout.stratagems if pick.free}
    groups = [
        Group("Free for the Defender", _free_note(each.slug), [card(each, free=True)])
        for each in stratagems
        if each.slug in claimed or _offers_free(each.slug, terms)
    ]
    groups += [
        Group(category.name, category.summary, [card(s) for s in stratagems if s.category == slug])
        for slug, category in pack().categories.items()
    ]
    density, paid = limits.density_of(terms), len(loadout.paid_stratagems)
    if density is None:
        meter, note = Meter(paid, None, "Density not set"), "The density sets how many you get."
    else:
        working = f"{density.stratagems} at {density.name}{' + 1 free' if claimed else ''}"
        meter = Meter(paid, density.stratagems, working)
        note = f"Pick up to {counted(density.stratagems, 'stratagem')}."
        if density.stratagems > 1:
            note += f" {density.name} allows {limits.category_rule(terms)}."
    return Section("stratagems", "Stratagems", "Stratagems", meter, note, groups)


def _offers_free(slug: str, terms: Terms) -> bool:
    is_settled = terms.mission is not None or terms.role is not None
    return is_settled and limits.free_allowed(slug, terms) is not False


def _free_note(slug: str) -> str:
    missions = listed(mission.name for mission in limits.granting_missions(slug))
    return f"In {missions} only. It uses no pick, and by a ruling it counts towards no category."
