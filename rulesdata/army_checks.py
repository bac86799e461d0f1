"""What can be said of an army with no army data at hand: its limits, slots and stored problems."""

import re
import tomllib
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from importlib.resources import files

from rulesdata.army import Army, format_points
from rulesdata.problems import Problem, Severity
from rulesdata.schema import Frozen, Source


class PrimaryDetachment(Frozen):
    name: str
    slots: dict[str, int]


class Share(Frozen):
    roles: tuple[str, ...]
    percent: int


class ArmyRules(Frozen):
    source: Source
    game_id: str
    also_covers: tuple[str, ...] = ()
    roles: tuple[str, ...]
    types: tuple[str, ...]
    allegiances: tuple[str, ...]
    legions: tuple[str, ...]
    primary: PrimaryDetachment
    share: Share

    def cover(self, army: Army) -> bool:
        """A typed army names no game, and is taken to be of this one."""
        return army.game_id in ("", self.game_id, *self.also_covers)

    def is_legion(self, trait: str) -> bool:
        return _letters(trait) in map(_letters, self.legions)

    def role_named(self, text: str) -> str:
        """The Battlefield Role that `text` spells, such as "lords of war"; empty if none."""
        letters = _letters(text)
        return next((role for role in self.roles if _letters(role) == letters), "")


def _letters(text: str) -> str:
    return re.sub(r"s\b|\W", "", text.casefold())


@cache
def army_rules() -> ArmyRules:
    text = (files("rulesdata") / "packs" / "heresy-armies.toml").read_text(encoding="utf-8")
    return ArmyRules.model_validate(tomllib.loads(text))


def all_problems(army: Army, points_limit: int | None) -> list[Problem]:
    return [*check_limits(army, points_limit), *army.problems]


def check_roster(army: Army, points_limit: int | None) -> list[Problem]:
    """For others to read. A waived breach is still one, since they have not agreed to it."""
    return [
        replace(each, message=f"{each.message} Waived on the roster: “{note}”")
        if (note := army.waiver_note(each))
        else each
        for each in all_problems(army, points_limit)
    ]


def other_game(army: Army, theatre: str, doubt: str) -> list[Problem]:
    """`doubt` names what may not fit an army of another game."""
    if army_rules().cover(army):
        return []
    message = (
        f"This roster is for {army.game_name or 'another game'}, and {theatre} is written "
        f"for Horus Heresy 3rd edition. {doubt} may not fit it."
    )
    return [Problem("other-game", Severity.WARNING, message)]


def check_limits(army: Army, points_limit: int | None) -> list[Problem]:
    """The breaches of a points limit. With no limit there is nothing to break."""
    if not points_limit:
        return []
    problems = []
    if army.points > points_limit:
        message = (
            f"The army costs {format_points(army.points)} points, "
            f"{format_points(army.points - points_limit)} over the limit of {points_limit:,}. "
            "Drop a unit or some wargear, or agree a higher limit."
        )
        problems.append(Problem("points-limit", Severity.BREACH, message))

    rules = army_rules()
    share = rules.share
    spent = sum(unit.points for unit in army.units if rules.role_named(unit.role) in share.roles)
    allowed = Decimal(points_limit) * share.percent / 100
    if rules.cover(army) and spent > allowed:
        message = (
            f"{' and '.join(share.roles)} choices cost {format_points(spent)} points, but together "
            f"they may take {share.percent}% of the limit, which is {format_points(allowed)} "
            f"(a {rules.source} figure). Drop one, or agree a higher limit."
        )
        problems.append(Problem("lord-of-war-share", Severity.BREACH, message))
    return problems


@dataclass(frozen=True)
class RoleCount:
    role: str
    units: int
    points: Decimal
    slots: int
    """How many the Primary Detachment has for this role; 0 in other games."""
    filled: int

    @property
    def free(self) -> int:
        return self.slots - self.filled

    @property
    def elsewhere(self) -> int:
        return self.units - self.filled


def count_roles(army: Army) -> list[RoleCount]:
    """Each role that the army uses or has a slot for, in the game's order."""
    rules = army_rules()
    slots = rules.primary.slots if rules.cover(army) else {}
    detachments = army.all_detachments()
    # Until the player names a Primary Detachment, any unit may be the one that fills its slots.
    primary = next((each.units for each in detachments if each.name == rules.primary.name), None)
    candidates = army.units if primary is None else primary
    order = [*(rules.roles if slots else ()), *(unit.role for unit in army.units)]
    counts = []
    for role in dict.fromkeys(order):
        costs = [unit.points for unit in army.units if unit.role == role]
        room = slots.get(role, 0)
        if costs or room:
            filled = min(room, sum(unit.role == role for unit in candidates))
            counts.append(RoleCount(role, len(costs), sum(costs, Decimal(0)), room, filled))
    return counts
