"""What the tracker shows round its panels: whose turn it is, and the rules."""

from typing import Any

from battles.play.turns import EndTurn
from battles.theatres.zone_mortalis.tracker.desk import Desk, active, is_live
from battles.tracker.panels import Scoreboard
from battles.tracker.parts import rule_entries
from rulesdata.zone_mortalis.pack import pack


def scoreboard(desk: Desk) -> Scoreboard:
    game = desk.game
    if not is_live(desk):
        return Scoreboard()
    return Scoreboard(last_sure_turn=game.mission.turns, first=game.first, active=game.active)


def status(desk: Desk) -> dict[str, Any]:
    return {
        "active": desk.view.side(active(desk)),
        "is_live": is_live(desk),
        "end": EndTurn.of(desk.game, desk.turn),
    }


def battle_rules(desk: Desk) -> dict[str, Any]:
    """All but the special rules of other missions."""
    rules, switches = pack(), desk.brief.switches
    mission = rules.missions.get(desk.brief.mission)
    special = {slug for each in rules.missions.values() for slug in each.rules}
    unused = special - set(mission.rules) if mission else set()
    in_use = [rule for rule in rules.rules.values() if rule.slug not in unused]
    return {
        "mission": mission,
        "mission_briefs": rules.briefs(mission.slug, switches) if mission else [],
        "configuration": rules.configurations.get(desk.brief.configuration),
        "sections": [
            (name, rule_entries(rules, (r for r in in_use if r.section == slug), switches))
            for slug, name in rules.sections.items()
        ],
    }
