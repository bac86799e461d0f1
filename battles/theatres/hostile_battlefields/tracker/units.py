"""The Units panel: the state that players forget, each part of it open to correction."""

from typing import Any

from battles.theatres.hostile_battlefields.engines import Engine
from battles.theatres.hostile_battlefields.play.conditions import COUNTS, FLAGS, SIGHT, Table, kept
from battles.theatres.hostile_battlefields.tracker.desk import Desk
from rulesdata.hostile_battlefields.movement import speed_left


def context(desk: Desk) -> dict[str, Any]:
    return {"rows": [_row(desk, engine) for engine in desk.brief.engines], **illusion(desk)}


def illusion(desk: Desk) -> dict[str, Any]:
    return {
        "has_illusion": "illusion-of-space" in desk.brief.effects,
        "swapped": desk.game.swapped.get(desk.turn),
    }


def _row(desk: Desk, engine: Engine) -> dict[str, Any]:
    state, in_use, unit = (
        desk.game.condition(engine.id, desk.turn),
        desk.brief.effects,
        engine.profile,
    )
    knight = bool(unit and unit.knight)

    def lines(table: Table) -> list[tuple[str, str, int]]:
        return [(key, table[key][0], getattr(state, key)) for key in kept(table, in_use, knight)]

    return {
        "engine": engine,
        "state": state,
        "speeds": unit and speed_left(unit, state.geology, state.sludge, in_use),
        "full_speeds": unit and speed_left(unit),
        "counts": lines(COUNTS),
        "flags": lines(FLAGS),
        "has_sight": any(slug in in_use for slug in SIGHT),
    }
