"""The set-up rolls. Each returns its outcome with every die thrown, for the log."""

from rulesdata.dice import Die, d6
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Density, Mission


def roll_mission(die: Die = d6) -> tuple[Mission, list[int]]:
    """A D6 among the standard missions, thrown again when it names none (a ruling)."""
    missions = [mission for mission in pack().missions.values() if not mission.special]
    dice = [die()]
    while dice[-1] > len(missions):
        dice.append(die())
    return missions[dice[-1] - 1], dice


def roll_density(die: Die = d6) -> tuple[Density, list[int]]:
    rolled = die()
    return next(each for each in pack().densities.values() if rolled in each.rolls), [rolled]
