"""A plan in words."""

from typing import Any

from battles.campaigns.files.reading.known import Known
from battles.campaigns.files.reading.plan import Addition, Plan
from battles.campaigns.files.services import summary_of

_OUTCOMES = {
    "A": "{a} won",
    "B": "{b} won",
    "draw": "Draw",
    "bye": "Bye",
    "forfeit A": "{a} forfeited",
    "forfeit B": "{b} forfeited",
    "forfeit AB": "Both forfeited",
}


def preview_of(plan: Plan, known: Known) -> dict[str, Any]:
    return {
        "plan": plan,
        "summary": summary_of(plan),
        "newcomers": [
            (plan.names[key], known.factions.get(str(faction), ""))
            for key, faction in plan.newcomers.items()
        ],
        "games": [_game(addition, plan, known) for addition in plan.additions],
    }


def _game(addition: Addition, plan: Plan, known: Known) -> dict[str, Any]:
    game = addition.game
    a, b = (" & ".join(plan.names[key] for key in side) for side in (game.a, game.b))
    factions = [known.factions[str(each)] for each in addition.factions if each]
    details = (
        "Its table is waiting for this result" if addition.table else "",
        known.theatres.get(addition.theatre),
        known.missions.get(f"{addition.theatre}/{addition.mission}"),
        known.districts.get(str(addition.district)),
        " v ".join(factions),
    )
    return {
        "where": addition.where,
        "round": game.round,
        "date": game.date,
        "players": f"{a} v {b}" if b else a,
        "outcome": _OUTCOMES[game.verdict].format(a=a, b=b),
        "scores": game.scores,
        "details": " · ".join(filter(None, details)),
    }
