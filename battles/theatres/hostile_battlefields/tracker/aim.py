"""The To hit panel: the battlefield's modifiers for one attacker, target and range."""

from typing import Any

from battles.theatres.hostile_battlefields.play.conditions import SIGHT
from battles.theatres.hostile_battlefields.play.effects import Aim
from battles.theatres.hostile_battlefields.tracker.desk import Desk
from battles.theatres.hostile_battlefields.tracker.units import illusion
from rulesdata.hostile_battlefields.pack import figure
from rulesdata.hostile_battlefields.shooting import Shot, in_sight, sight_range, to_hit


def context(desk: Desk) -> dict[str, Any]:
    aim, brief = desk.game.last(Aim, turn=desk.turn), desk.brief
    engines = [e for e in brief.engines if not desk.game.condition(e.id, desk.turn).gone]
    least = figure("pollen-dust", "scale")
    return {
        "aim": aim,
        "engines": engines,
        "dusty": [
            e for e in engines if e.profile and not e.profile.knight and e.profile.scale >= least
        ],
        "band": figure("luminous", "inches"),
        "obscured": figure("canopy-cover", "percent"),
        "answer": aim and _answer(desk, aim),
        **illusion(desk),
    }


def _answer(desk: Desk, aim: Aim) -> dict[str, Any] | None:
    game, in_use = desk.game, desk.brief.effects
    target, cloud = desk.brief.engine(aim.target), desk.brief.engine(aim.cloud)
    if target is None or target.profile is None:
        return None
    own, theirs = game.condition(aim.attacker, desk.turn), game.condition(aim.target, desk.turn)
    shot = Shot(
        target.profile,
        **aim.model_dump(exclude={"turn", "dice", "attacker", "target", "cloud", "cloud_inches"}),
        quenched=own.quenching,
        cloud_scale=cloud.profile.scale if cloud and cloud.profile else 0,
        cloud_inches=aim.cloud_inches or 0,
        deep_water=theirs.deep_water,
        steaming=theirs.vented,
        swapped=game.swapped.get(desk.turn, False),
    )
    revealed = theirs.fired or theirs.vented
    rolled = own.sight or None
    needs_sight = not (aim.melee or own.sight) and any(slug in in_use for slug in SIGHT)
    return {
        "id": game.facts[aim.subject()].id,
        "attacker": game.name_of_unit(aim.attacker),
        "target": target.name,
        "to_hit": to_hit(in_use, shot),
        "sight": sight_range(in_use, rolled, revealed=revealed),
        "is_unseen": not (aim.melee or in_sight(in_use, aim.inches, rolled, revealed=revealed)),
        "needs_sight": needs_sight and not (revealed and "pitch-black" in in_use),
        "own": own,
        "tracks_fire": "unnatural-darkness" in in_use or "pitch-black" in in_use,
    }
