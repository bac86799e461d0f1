"""What the tracker shows round its panels: the turn, Reserves, the end, and the rules."""

from typing import Any

from battles.log import Entry, Note, Undo, undone_ids
from battles.play_log import thrown_away
from battles.theatres.hive_war.play import opening, turns
from battles.theatres.hive_war.play.game import LETTERS
from battles.theatres.hive_war.tracker.desk import Desk
from rulesdata.dice import chance, odds
from rulesdata.hive_war.edits import choice_of, effect_of
from rulesdata.hive_war.pack import pack


def status(desk: Desk) -> dict[str, Any]:
    game, view, rules = desk.game, desk.view, pack().rules
    last = _last_standing(desk)
    status: dict[str, Any] = {
        "last": last and (last, view.theatre.describe(view, last.happening)),
        "thrown_away": thrown_away(view),
        "flagged": len(game.flagged),
        "public_entries": sum(not entry.audience for entry in view.entries),
    }
    if not game.started:
        return status
    first = opening.first_player(game)
    return status | {
        "turns": range(game.first_turn, game.turn + 1),
        "first": first and view.side(first),
        "is_night": opening.is_night(game, desk.turn),
        "end": game.last(turns.EndTurn, turn=desk.turn),
        "length_roll": game.last(turns.LengthRoll, turn=desk.turn),
        "length_needs": rules["random-game-length"].figures["plays_on"],
        "length_odds": odds(chance(rules["random-game-length"].figures["plays_on"])),
        "reserve_needs": rules["reserves"].figures["arrives"],
        "reserve_odds": odds(chance(rules["reserves"].figures["arrives"])),
        "reserves": [row for letter in LETTERS for row in _reserves(desk, letter)],
    }


def battle_rules(desk: Desk) -> dict[str, Any]:
    """Sent with the page, so that they can be read with no signal."""
    brief, rules = desk.brief, pack()
    mission = rules.missions.get(brief.mission or "")
    slugs = dict.fromkeys(
        pick.slug for side in brief.sides for pick in desk.game.picks(side.letter)
    )
    in_use = {each.slug for each in mission.secondaries} if mission else set()
    general = [r for r in rules.rules.values() if r.section != "secondaries" or r.slug in in_use]
    return {
        "mission": mission,
        "mission_table": mission and rules.tables.get(mission.table),
        "mission_briefs": rules.briefs(mission.slug, brief.switches) if mission else [],
        "picks": [
            (choice, effect_of(choice, brief.switches), rules.briefs(choice.slug, brief.switches))
            for choice in map(choice_of, slugs)
        ],
        "general": [
            (rule, rules.tables.get(rule.table), rules.briefs(rule.slug, brief.switches))
            for rule in general
        ],
    }


def _last_standing(desk: Desk) -> Entry | None:
    entries = desk.view.entries
    undone = undone_ids(entries)
    play = (e for e in reversed(entries) if not isinstance(e.happening, Note | Undo))
    return next((entry for entry in play if entry.id not in undone), None)


def _reserves(desk: Desk, letter: str) -> list[dict[str, Any]]:
    game = desk.game
    return [
        {
            "side": desk.view.side(letter),
            "unit": unit,
            "name": opening.unit_name(game, letter, unit),
            "arrival": game.last(opening.Arrival, turn=desk.turn, side=letter, unit=unit),
            "rolls_for_edge": opening.rolls_for_edge(game, letter),
            "edge": game.last(opening.EdgeRoll, side=letter, unit=unit),
        }
        for unit in opening.in_reserve(game, letter, before_turn=desk.turn)
    ]
