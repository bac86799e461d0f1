"""The mission's rolls: what is due, and what came of each."""

from itertools import zip_longest
from typing import Any

from battles.theatres.zone_mortalis.play.hazards import Conduits, Crumble, sections_named
from battles.theatres.zone_mortalis.play.objectives import Influx
from battles.theatres.zone_mortalis.tracker.desk import Desk
from rulesdata.zone_mortalis.pack import figure
from rulesdata.zone_mortalis.sections import INFLUX_FACES


def crumbling(desk: Desk) -> dict[str, Any] | None:
    game = desk.game
    if not game.mission.crumbling:
        return None
    roll = game.last(Crumble)
    cells = [
        {
            "section": each,
            "is_empty": each.number in roll.sections if roll else not each.zone,
            "die": game.crumbled.get(each.number, ""),
        }
        for each in game.sections(0)
    ]
    return {"roll": roll, "cells": cells}


def conduits(desk: Desk) -> dict[str, Any] | None:
    if not (desk.game.mission.failing_conduits and desk.brief.conduits):
        return None
    roll = desk.game.last(Conduits, turn=desk.turn)
    dice = roll.rolls if roll else {}
    return {
        "roll": roll,
        "where": sections_named(desk.brief.conduits),
        "fails": figure("failing-power-conduits", "fails"),
        "dark": roll and roll.failed and sections_named(roll.failed),
        "dice": [(number, dice.get(number, "")) for number in desk.brief.conduits],
    }


def influx(desk: Desk) -> dict[str, Any] | None:
    mission = desk.game.mission
    if not mission.rolled_markers:
        return None
    roll = desk.game.last(Influx, turn=desk.turn)
    numbers = range(1, mission.markers + 1)
    return {
        "roll": roll,
        "faces": INFLUX_FACES[desk.brief.switches.influx_die],
        "dice": list(zip_longest(numbers, roll.rolls if roll else ())),
    }
