"""The Score panel: only what this mission counts, and the reason for every point."""

from typing import Any

from battles.play.game import LETTERS
from battles.play.secondaries import asks_last_man, more_standing
from battles.score import Score
from battles.theatres.hive_war.play import ruin_awards, scoring, unit_awards, units
from battles.theatres.hive_war.play.turns import counts_ruins
from battles.theatres.hive_war.terrain import VITAL_GROUND
from battles.theatres.hive_war.tracker import objectives
from battles.theatres.hive_war.tracker.desk import Desk
from battles.theatres.hive_war.tracker.units import army
from battles.tracker.parts import ledger

HOLDERS = (("A", "A"), ("B", "B"), ("contested", "Contested"), ("empty", "Empty"))
COUNTS_IN_A_ROW = 6


def context(desk: Desk) -> dict[str, Any]:
    mission = desk.game.mission.slug
    panel = objectives.context(desk) | _questions(desk) | {"ledger": ledger(desk.score)}
    if counts_ruins(mission):
        return panel | _ruins(desk) | _forecast(desk)
    if mission == units.GAUNTLET:
        return panel | _gauntlet(desk)
    if mission == units.ASSASSINATION:
        return panel | _assassination(desk)
    return panel | _forecast(desk) | {"goes_by_points": True}


def _questions(desk: Desk) -> dict[str, Any]:
    """What is asked once the battle is over. They stay on show, so an answer can be changed."""
    game = desk.game
    if not desk.is_current or not game.ending:
        return {}
    asked: dict[str, Any] = {}
    if asks_last_man(game):
        is_marked = all(game.combatants.values()) and any(
            unit.conditions for side in game.combatants.values() for unit in side.values()
        )
        asked["last_man"] = {
            "answer": more_standing(game),
            "standing": is_marked and [units.units_standing(game, each) for each in LETTERS],
        }
    if scoring.asks_models(game, desk.score):
        asked["models"] = {"answer": game.last(units.ModelsDestroyed, turn=game.turn)}
    return asked


def _ruins(desk: Desk) -> dict[str, Any]:
    game, mission = desk.game, desk.game.mission
    ruins = game.history[desk.turn]
    scored, tag = set(ruins), ""
    has_zone = mission.slug == "desperate-defence"
    if has_zone:
        scored, tag = ruin_awards.defender_zone(game, desk.turn), "In the zone"
    elif mission.vital_ground_gap:
        scored, tag = {VITAL_GROUND}, "Vital Ground"
    names = {piece.id: piece.name for piece in game.brief.pieces}
    rows = [
        {
            "ruin": ruin,
            "name": names.get(ruin.piece, ""),
            "tag": tag if number in scored else "",
            "counts": ruin_awards.counts(game, ruin),
            "is_scored": number in scored,
        }
        for number, ruin in sorted(ruins.items())
    ]
    return {
        "holders": HOLDERS,
        "has_zone": has_zone,
        "all_ruins": rows,
        "ruins": [row for row in rows if row["is_scored"]],
        "other_ruins": [row for row in rows if not row["is_scored"]],
        "to_settle": [row for row in rows if row["counts"]],
        "present": [
            (
                desk.view.side(each),
                bool(game.combatants[each]),
                units.on_table(game, each, desk.turn),
            )
            for each in (LETTERS if desk.can_tap else ())
        ],
    }


def _forecast(desk: Desk) -> dict[str, Any]:
    game, turn = desk.game, desk.turn
    if game.ending or not desk.is_current:
        return {}
    forecasts = []
    by_turn = [award for award in game.mission.awards if award.when == "turn"]
    if by_turn and turn not in game.ended_turns:
        starts = by_turn[0].from_turn
        nothing = f"Ruins score from turn {starts}." if turn < starts else "Nobody scores."
        forecasts.append(("If the turn ended now", list(scoring.turn_awards(game, turn)), nothing))
    if not by_turn or turn >= game.mission.turns:
        lines = list(scoring.end_awards(game, turn))
        forecasts.append(("If the battle ended now", lines, "Nobody scores."))
    return {
        "forecasts": [
            {"title": title, "lines": lines, "totals": Score(tuple(lines)).totals, "nothing": none}
            for title, lines, none in forecasts
        ]
    }


def _counted(desk: Desk, letter: str, most: int = units.MOST_UNITS) -> dict[str, Any]:
    """A side's units, or without a roster its count, with another row as one fills up."""
    count = units.tally(desk.game, letter, desk.turn)
    offered = ((count + 1) // COUNTS_IN_A_ROW + 1) * COUNTS_IN_A_ROW
    counts = range(max(min(offered, most + 1), count + 1))
    return army(desk, letter, "score") | {"count": count, "counts": counts}


def _gauntlet(desk: Desk) -> dict[str, Any]:
    game = desk.game
    starting = units.starting_units(game)
    left = starting - unit_awards.units_out(game, desk.turn - 1)
    return {
        "gauntlet": {
            "out": unit_awards.units_out(game, desk.turn),
            "needed": unit_awards.units_needed(game),
            "starting": starting,
        },
        "armies": [_counted(desk, game.side_in_role("attacker") or "A", left)],
    }


def _assassination(desk: Desk) -> dict[str, Any]:
    game = desk.game
    defender = game.side_in_role("defender") or "B"
    unit, roster = units.warlord_of(game), game.brief.side(defender).army
    is_alone = unit and roster and any(u.id == unit.id and u.models == 1 for u in roster.units)
    claim = units.WarlordSlain.claim(game)
    armies = [_counted(desk, letter) for letter in sorted(LETTERS, key=lambda x: x != defender)]
    return {
        "warlord": {
            "fell_in": unit_awards.warlord_fell_in(game, desk.turn),
            "defender": defender,
            "has_switch": not is_alone,
            "claim": claim if claim and claim.turn <= desk.turn else None,
        },
        "armies": armies,
    }
