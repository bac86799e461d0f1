"""A Brief put into words for the battle's pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from battles.theatres.hive_war.bonuses import why_free
from battles.theatres.hive_war.brief import Brief, SideBrief
from rulesdata.hive_war.army_check import check_army
from rulesdata.hive_war.check import asset_budget, asset_spent, check_loadout
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.problems import Problem


@dataclass(frozen=True)
class PickLine:
    slug: str
    name: str
    summary: str
    detail: str


@dataclass(frozen=True)
class SideSummary:
    role: str
    spent: int
    budget: int | None
    assets: list[PickLine]
    stratagems: list[PickLine] | None


def summarise(brief: Brief, side: SideBrief) -> SideSummary:
    return SideSummary(
        role=(side.role or "").title(),
        spent=asset_spent(side.loadout),
        budget=asset_budget(brief.terms(side)),
        assets=_lines(side, side.assets),
        stratagems=None if side.stratagems is None else _lines(side, side.stratagems),
    )


def undecided(brief: Brief) -> list[str]:
    """What must be settled before a side's picks can be checked whole."""
    mission = pack().missions.get(brief.mission or "")
    wanted = {
        "the mission": mission is None,
        "the roles": mission is not None and mission.has_roles and brief.sides[0].role is None,
        "the density": brief.density is None,
        "the points limit": brief.points_limit is None,
    }
    return [name for name, is_missing in wanted.items() if is_missing]


def side_problems(brief: Brief, side: SideBrief) -> list[Problem]:
    terms = brief.terms(side)
    return check_army(side.army, terms) + check_loadout(side.loadout, terms, side.army)


def _lines(side: SideBrief, picks: Iterable[Pick]) -> list[PickLine]:
    lines = []
    for pick in picks:
        choice = choice_of(pick.slug)
        details = [weapon.name for weapon in choice.weapons if weapon.slug == pick.weapon]
        details += why_free(pick)
        details += [f"ruin {n}" for t in side.targets if t.pick == pick.id for n in t.ruins]
        lines.append(PickLine(choice.slug, choice.name, choice.summary, ", ".join(details)))
    return lines
