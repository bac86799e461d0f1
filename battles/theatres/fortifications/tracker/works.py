"""The Works panel: each structure with its doors, its parts and its damage."""

from typing import Any

from battles.theatres.fortifications.play.bunkers import reveal_of
from battles.theatres.fortifications.play.doorways import doors_of
from battles.theatres.fortifications.play.works import Works, fittings
from battles.theatres.fortifications.tracker.desk import Desk
from rulesdata.fortifications.structures import Structure

POSITIONS = ("shut", "open", "destroyed")


def context(desk: Desk) -> dict[str, Any]:
    works = Works.after(desk.game, desk.turn)
    # A marker has no parts until its bunkers are in the open.
    rows = [_row(desk, works, each) for each in desk.brief.structures if works.parts(each)]
    sides = [(s, [r for r in rows if r["structure"].side == s.letter]) for s in desk.view.sides]
    return {"sides": sides if rows else []}


def _row(desk: Desk, works: Works, structure: Structure) -> dict[str, Any]:
    doors = [
        {
            "key": door.key,
            "name": door.name,
            "armour": door.armour,
            "other": next((e.title for e in door.structures if e.id != structure.id), ""),
            "position": works.position(door),
            "choices": () if works.has_lost(door) else POSITIONS,
        }
        for door in doors_of(desk.brief.structures).values()
        if any(each.id == structure.id for each in door.structures)
    ]
    parts = (*works.parts(structure), *fittings(structure))
    damage = works.damage_to(structure)
    reveal = reveal_of(desk.game, structure, desk.turn)
    return {
        "structure": structure,
        "state": works.overall(structure),
        "doors": doors,
        "ways_in": sum(door["position"] != "shut" for door in doors),
        "parts": [
            (part, works.condition(structure, part), works.has_fallen(structure, part))
            for part in parts
        ],
        "damage": damage,
        "nth": max((each.nth for each in damage), default=0) + 1,
        "chart": reveal.chart if reveal else structure.datafax.damage_chart,
    }
