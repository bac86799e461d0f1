"""What can be said of an army whose game's rules for armies the site does not hold."""

from collections.abc import Collection

from rulesdata.army import Army
from rulesdata.army_checks import check_roster
from rulesdata.problems import Problem, Severity

HERESY_ONLY = ("lord-of-war-share",)
"""A typed roster names no game, so the roster's own checks take it for a Heresy one."""


def check_army(
    army: Army | None, points_limit: int | None, *, game: str, game_ids: Collection[str]
) -> list[Problem]:
    if army is None:
        return []
    problems = [each for each in check_roster(army, points_limit) if each.code not in HERESY_ONLY]
    if army.game_id and army.game_id not in game_ids:
        message = (
            f"This roster is for {army.game_name or 'another game'}, and this battle is of "
            f"{game}. Its points and profiles may not fit."
        )
        problems.insert(0, Problem("other-game", Severity.WARNING, message))
    return problems
