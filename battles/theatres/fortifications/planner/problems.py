"""What anyone may know of a side's points, and of the rules that its defences break."""

from decimal import Decimal

from battles.play.game import enemy
from battles.theatres.fortifications.brief import Brief
from battles.visibility import BattleView
from rulesdata.fortifications import checks
from rulesdata.problems import Problem, breaches


def open_problems(view: BattleView, letter: str) -> list[Problem]:
    """An army's total includes its defences, so only a side with no list is totalled here."""
    brief: Brief = view.details
    factions = brief.faction(letter), brief.faction(enemy(letter))
    problems = checks.check_defences(brief.structures, letter, *factions)
    if view.side(letter).army is None:
        total = open_total(view, letter)
        problems += checks.check_total(total, view.points_limit, "The defences alone cost")
    return problems


def open_breaches(view: BattleView, letter: str) -> bool:
    waived = view.side(letter).waived
    return any(each.message not in waived for each in breaches(open_problems(view, letter)))


def open_total(view: BattleView, letter: str) -> Decimal | int:
    army = view.side(letter).army
    return army.points if army else checks.points_to_add(view.details.structures_of(letter))
