"""The Units panel: both armies, with the controls that the mission needs."""

from dataclasses import dataclass
from typing import Any

from battles.theatres.hive_war.play import unit_awards, units
from battles.theatres.hive_war.play.game import LETTERS
from battles.theatres.hive_war.play.muster import Combatant, State
from battles.theatres.hive_war.play.opening import in_reserve
from battles.theatres.hive_war.play.secondaries import LAST_MAN, values_of
from battles.theatres.hive_war.tracker.desk import Desk
from rulesdata.army import format_points

BUTTONS: dict[State, str] = {
    "on-table": "In play",
    "weakened": "Under half",
    "immobilised": "Immobilised",
    "falling-back": "Routed",
    "fled": "Fled",
    "destroyed": "Destroyed",
    "exited": "Got out",
    "lost-on-paper": "Lost on paper",
}
ROWS = (
    ("infantry", "Infantry, or any other unit"),
    ("vehicle", "One Vehicle"),
    ("character", "One character"),
)


@dataclass(frozen=True)
class UnitRow:
    unit: Combatant
    place: int
    """In its army, for the ids of its controls: a typed name may hold anything."""
    buttons: list[tuple[State, str, bool]]
    tag: str = ""
    points: str = ""
    yields: int = 0
    wounds_left: int | None = None
    """None where the mission does not go by Wounds, or they are unknown."""


def context(desk: Desk) -> dict[str, Any]:
    game = desk.game
    return {
        "armies": [army(desk, letter) for letter in LETTERS],
        "goes_by_points": game.mission.slug == units.ANNIHILATION,
        "goes_by_units": game.mission.slug in (units.GAUNTLET, units.ASSASSINATION),
        "counts_standing": LAST_MAN in values_of(game),
        "rows": ROWS,
    }


def army(desk: Desk, letter: str) -> dict[str, Any]:
    game = desk.game
    waiting = in_reserve(game, letter, before_turn=desk.turn + 1)
    warlord = units.warlord_of(game) if game.mission.slug == units.ASSASSINATION else None
    rows = [
        _row(desk, letter, unit, place, tag)
        for place, unit in enumerate(game.combatants[letter].values())
        for tag in ["Warlord" if unit is warlord else "In Reserve" if unit.unit in waiting else ""]
    ]
    return {"side": desk.view.side(letter), "role": game.brief.side(letter).role, "units": rows}


def _row(desk: Desk, letter: str, unit: Combatant, place: int, tag: str) -> UnitRow:
    condition = unit.after(desk.turn)
    labels = BUTTONS | {"weakened": "Wounded"} if unit.kind == "character" else BUTTONS
    states = units.states_of(desk.game, letter, unit)
    buttons = [(state, labels[state], state == condition.state) for state in states]
    if desk.game.mission.slug != units.ANNIHILATION:
        return UnitRow(unit, place, buttons, tag)
    left = (unit.wounds or None) if condition.wounds_left is None else condition.wounds_left
    yields, _ = unit_awards.yielded(unit, desk.turn)
    return UnitRow(unit, place, buttons, tag, format_points(unit.points), yields, left)
