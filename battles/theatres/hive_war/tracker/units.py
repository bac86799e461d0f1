"""The Units panel: both armies, with the controls that the mission needs."""

from functools import lru_cache
from typing import Any

from django.utils.html import format_html_join

from battles.play.game import LETTERS
from battles.play.reserves import in_reserve
from battles.play.secondaries import LAST_MAN
from battles.theatres.hive_war.play import unit_awards, units
from battles.theatres.hive_war.play.muster import REMOVED, Combatant, State
from battles.theatres.hive_war.play.secondaries import values_of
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


def context(desk: Desk) -> dict[str, Any]:
    game = desk.game
    return {
        "armies": [army(desk, letter) for letter in LETTERS],
        "goes_by_points": game.mission.slug == units.ANNIHILATION,
        "goes_by_units": game.mission.slug in (units.GAUNTLET, units.ASSASSINATION),
        "counts_standing": LAST_MAN in values_of(game),
        "rows": ROWS,
    }


def army(desk: Desk, letter: str, place: str = "unit") -> dict[str, Any]:
    """`place` starts the ids of its controls, since two panels may list the same units."""
    game = desk.game
    waiting = in_reserve(game, letter, before_turn=desk.turn + 1)
    warlord = units.warlord_of(game) if game.mission.slug == units.ASSASSINATION else None
    rows: list[dict[str, str]] = []
    # Controls go by number, since a typed unit's id may hold anything.
    for number, unit in enumerate(game.combatants[letter].values()):
        tag = "Warlord" if unit is warlord else "In Reserve" if unit.unit in waiting else ""
        key = f"{place}-{letter}-{number}"
        rows.append({"id": unit.id, "name": unit.name, "key": key, "tag": tag})
        rows[-1] |= _controls(desk, letter, unit, key)
    rows.sort(key=lambda row: row["tag"] != "Warlord")
    return {"side": desk.view.side(letter), "role": game.brief.side(letter).role, "units": rows}


def _controls(desk: Desk, letter: str, unit: Combatant, key: str) -> dict[str, str]:
    """Ready to print: two armies have some 160 buttons, and a template is slow at that many."""
    condition = unit.after(desk.turn)
    labels = BUTTONS | {"weakened": "Wounded"} if unit.kind == "character" else BUTTONS
    states = units.states_of(desk.game, letter, unit)
    buttons = _buttons(key, tuple((state, labels[state]) for state in states), condition.state)
    controls = {"buttons": buttons, "points": "", "yields": "", "left": ""}
    if desk.game.mission.slug == units.ANNIHILATION:
        vp, _ = unit_awards.yielded(unit, desk.turn)
        controls |= {"points": format_points(unit.points), "yields": str(vp or "")}
        if unit.wounds and condition.state not in REMOVED:
            left = unit.wounds if condition.wounds_left is None else condition.wounds_left
            controls |= {"wounds": str(unit.wounds), "left": str(left)}
    return controls


@lru_cache(maxsize=2048)
def _buttons(key: str, states: tuple[tuple[State, str], ...], pressed: State) -> str:
    return format_html_join(
        "",
        '<button type="submit" class="button" id="{0}-{1}" name="state" value="{1}"'
        ' aria-pressed="{2}">{3}</button>',
        ((key, state, str(state == pressed).lower(), label) for state, label in states),
    )
