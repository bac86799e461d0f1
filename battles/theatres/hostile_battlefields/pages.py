"""What the battle's front page shows of the set-up."""

from typing import Any

from battles.theatres.hostile_battlefields.brief import REACTORS, Brief
from battles.theatres.hostile_battlefields.forms import sets
from battles.visibility import BattleView
from rulesdata.hostile_battlefields.movement import speed_left
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.wording import needs_in_words


def front_page(view: BattleView) -> dict[str, Any]:
    brief: Brief = view.details
    rolled = dict(brief.reactors)
    return {
        "sets": sets(),
        "battlefield": pack().battlefields.get(brief.battlefield),
        "effects": [
            (each, each.slug in brief.effects, needs_in_words(each))
            for each in pack().effects_of(brief.battlefield)
        ],
        "stratagems": [each for each in brief.in_use if each.stratagem],
        "reactors": REACTORS in brief.effects
        and [(side, rolled.get(side.letter)) for side in view.sides],
        "has_reservoirs": any(each.places == "reservoirs" for each in brief.in_use),
        "forces": [
            (side, [(e, e.profile and speed_left(e.profile)) for e in brief.force(side.letter)])
            for side in view.sides
        ],
    }
