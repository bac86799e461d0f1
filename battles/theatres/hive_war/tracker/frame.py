"""What the tracker shows round its panels: the turn, Reserves, the end, and the rules."""

from typing import Any

from battles.play.game import LETTERS
from battles.play.turns import EndTurn
from battles.theatres.hive_war.play import opening, turns
from battles.theatres.hive_war.tracker.desk import Desk
from battles.tracker.panels import Scoreboard
from battles.tracker.parts import arrivals, rule_entries
from rulesdata.dice import chance, odds
from rulesdata.hive_war.edits import choice_of, effect_of
from rulesdata.hive_war.pack import figure, pack


def scoreboard(desk: Desk) -> Scoreboard:
    game = desk.game
    return Scoreboard(
        last_sure_turn=game.mission.turns if game.started else 0,
        turn_note="Night" if opening.is_night(game, desk.turn) else "",
        side_notes={side.letter: side.role.title() for side in desk.brief.sides if side.role},
    )


def status(desk: Desk) -> dict[str, Any]:
    game, view, needs = desk.game, desk.view, figure("random-game-length", "plays_on")
    first = opening.first_player(game)
    return {
        "first": first and view.side(first),
        "end": game.last(EndTurn, turn=desk.turn),
        "length_roll": game.last(turns.LengthRoll, turn=desk.turn),
        "length_needs": needs,
        "length_odds": odds(chance(needs)),
        "reserves": _reserves(desk),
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
        "general": rule_entries(rules, general, brief.switches),
    }


def _reserves(desk: Desk) -> dict[str, Any]:
    game, needs = desk.game, figure("reserves", "arrives")
    reserves = arrivals(desk, LETTERS, needs=needs, note=game.mission.reserves)
    for row in reserves["rows"]:
        letter = row["side"].letter
        row["rolls_for_edge"] = opening.rolls_for_edge(game, letter)
        row["edge"] = game.last(opening.EdgeRoll, side=letter, unit=row["unit"])
    return reserves
