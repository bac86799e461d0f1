"""The Start and Score panels, the scoreboard and the rules, for a theatre's `Tracker`."""

from typing import Any

from battles.freeplay.packs import pack_of
from battles.play.game import MOST_TURNS
from battles.tracker.desk import BaseDesk
from battles.tracker.panels import Panel, Scoreboard
from battles.tracker.parts import ledger, rule_entries

FOLDER = "battles/freeplay/tracker"
STYLE = "battles/freeplay.css"
SCRIPT = "battles/freeplay.js"


def scoreboard(desk: BaseDesk[Any, Any]) -> Scoreboard:
    last = desk.game.last_turn
    return Scoreboard(last_sure_turn=0 if desk.game.ending else last, turn_note=f"of {last}")


def battle_rules(desk: BaseDesk[Any, Any]) -> dict[str, Any]:
    """Every rule of the pack, by section."""
    pack, switches = pack_of(desk.view.theatre.slug), desk.brief.switches
    return {
        "sections": [
            (name, rule_entries(pack, pack.rules_in(slug), switches))
            for slug, name in pack.sections.items()
        ]
    }


def start_context(desk: BaseDesk[Any, Any]) -> dict[str, Any]:
    return {"turns": range(1, desk.brief.turns + 1)}


def score_context(desk: BaseDesk[Any, Any]) -> dict[str, Any]:
    game, turn = desk.game, desk.turn
    return {
        "rows": [
            (each, [(side, game.vp(turn, side.letter, each.name)) for side in desk.view.sides])
            for each in game.objectives()
        ],
        "has_usual": any(each.vp for each in desk.brief.objectives),
        "ledger": ledger(desk.score),
        "one_more": game.last_turn + 1 if game.last_turn < MOST_TURNS else None,
    }


START = Panel("start", "Start", start_context, FOLDER)
SCORE = Panel("turn", "Score", score_context, FOLDER)
