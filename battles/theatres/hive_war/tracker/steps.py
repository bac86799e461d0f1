"""The ten steps before the first turn, and the short way past them."""

from typing import Any

from battles.play.game import LETTERS
from battles.play.opening import DeployedFirst
from battles.table.geometry import contains
from battles.theatres.hive_war.deployment import zones_of
from battles.theatres.hive_war.play import opening, turns
from battles.theatres.hive_war.terrain import ruins_in
from battles.theatres.hive_war.tracker.desk import Desk
from battles.tracker.parts import declared_reserves, step_rows
from rulesdata.dice import chance, odds
from rulesdata.hive_war.pack import figure, pack

RUINS_TO_TICK = 12


def context(desk: Desk) -> dict[str, Any]:
    brief = desk.brief
    mission = pack().missions.get(brief.mission or "")
    has_terms = mission is not None and not (mission.has_roles and brief.sides[0].role is None)
    done = {
        1: has_terms,
        2: brief.density is not None,
        3: all(side.committed for side in brief.sides),
        4: brief.revealed,
    }
    rows = step_rows(desk.game, pack().steps.values(), done)
    result: dict[str, Any] = {"rows": rows, "mission": mission, "has_terms": has_terms}
    return result | (_opening(desk) | _start(desk) if has_terms else {})


def _opening(desk: Desk) -> dict[str, Any]:
    game, rules = desk.game, pack().rules
    due, first = opening.due_first(game), opening.first_player(game)
    noted = game.last(DeployedFirst)
    deployer = noted.side if noted else game.side_in_role("defender")
    return {
        "reserves": [declared_reserves(desk, letter) for letter in LETTERS],
        "deployed_first": deployer,
        "places_first": deployer and desk.view.sides[deployer == "A"],
        "dusk": game.last(opening.DuskAndDawn),
        "dusk_odds": odds(chance(6)),
        "due_first": due,
        "seizer": due and desk.view.sides[due == "A"],
        "seize": game.last(opening.Seize),
        "seize_odds": odds(chance(figure("seize-the-initiative", "seizes"))),
        "first": first and desk.view.side(first),
        "rules": {"dusk": rules["dusk-and-dawn"], "seize": rules["seize-the-initiative"]},
    }


def _start(desk: Desk) -> dict[str, Any]:
    """Only what the mission needs and the set-up has not said."""
    brief, mission = desk.brief, desk.game.mission
    ruins, density = ruins_in(brief.pieces), pack().densities.get(brief.density or "")
    in_zone: list[tuple[int, bool]] = []
    if mission.slug == "desperate-defence":
        zone = next(zone for zone in zones_of(brief) if zone.role == "defender")
        in_zone = [(r.number, any(contains(s, r.centre) for s in zone.shapes)) for r in ruins]
        in_zone = in_zone or [(number, False) for number in range(1, RUINS_TO_TICK + 1)]
    return {
        "asks_ruins": not ruins and turns.counts_ruins(mission.slug),
        "has_map": bool(ruins),
        "usual_ruins": density.ruins_min if density else "",
        "in_zone": in_zone,
        "asks_units": mission.slug == "the-gauntlet" and not turns.has_roster(desk.game),
        "turns": range(1, mission.turns + mission.random_length + 1),
    }
