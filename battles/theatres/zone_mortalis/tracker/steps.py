"""The steps before the first turn, and the short way past them."""

from typing import Any

from battles.play.game import LETTERS, enemy
from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.play import opening
from battles.theatres.zone_mortalis.tracker import rolls
from battles.theatres.zone_mortalis.tracker.board import board
from battles.theatres.zone_mortalis.tracker.desk import Desk
from battles.tracker.parts import declared_reserves, step_rows
from rulesdata.dice import chance, odds
from rulesdata.zone_mortalis.pack import figure, pack

PLAY_STEP = 8


def context(desk: Desk) -> dict[str, Any]:
    brief = desk.brief
    settled = {
        1: bool(brief.mission),
        2: all(side.army or side.army_name for side in brief.sides),
        3: bool(brief.pieces),
        4: bool(brief.mission and brief.pieces),
        5: bool(brief.configuration and brief.top_side),
    }
    steps = [step for step in pack().steps.values() if step.number <= PLAY_STEP]
    rows = step_rows(desk.game, steps, settled, optional=(2, 3, 4))
    return {"rows": rows} | (_opening(desk) | _start(desk) if brief.mission else {})


def _opening(desk: Desk) -> dict[str, Any]:
    game, side = desk.game, desk.view.side
    declares, due = opening.declares_first(game), opening.due_first(game)
    order = (declares, enemy(declares)) if declares else LETTERS
    return {
        "mission": game.mission,
        "reserves_roll": _roll_off(desk, "reserves"),
        "deployment_roll": _roll_off(desk, "deployment"),
        "reserves": [declared_reserves(desk, letter) for letter in order],
        "board": board(desk),
        "crumbling": rolls.crumbling(desk),
        "due_first": due,
        "seizer": due and side(enemy(due)),
        "seize": game.last(opening.Seize),
        "seize_odds": odds(chance(figure("seize-the-initiative", "seizes"))),
        "first": side(opening.first_player(game)),
        "rules": {"seize": pack().rules["seize-the-initiative"]},
    }


def _roll_off(desk: Desk, about: str) -> dict[str, Any]:
    roll = desk.game.last(opening.RollOff, about=about)
    return {
        "about": about,
        "dice": list(zip(LETTERS, roll.dice[-2:] if roll else ("", ""), strict=True)),
        "loser": roll and desk.view.side(roll.loser),
    }


def _start(desk: Desk) -> dict[str, Any]:
    mission = desk.game.mission
    values = range(1, figure("interfacing", "most") + 1)
    return {
        "asks_doors": not doors_in(desk.brief.pieces),
        "usual_doors": figure("terrain-guidance", "doors"),
        "turns": range(1, mission.turns + 1),
        "terminals": range(1, mission.markers + 1) if mission.interfacing else (),
        "worths": ["0", *(f"{letter}{value}" for letter in LETTERS for value in values)],
    }
