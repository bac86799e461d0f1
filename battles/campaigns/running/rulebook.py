"""Our campaign rules with this campaign's figures, for the page, the sheet and the book."""

from typing import Any

from django.template.loader import render_to_string

from battles.campaigns.models import Campaign
from battles.campaigns.opening.drafts import CONFIRM_AFTER
from battles.campaigns.rules.standings import FACTION_ORDER, MEMBER_ORDER
from battles.campaigns.running.terms import switches_of
from battles.theatres.base import Theatre, theatres

RULES_STYLESHEET = "campaigns/rules-sheet.css"
MOST_ROUNDS_LISTED = 10
MOST_FACTIONS_NAMED = 8
"""Any more would not fit the one page."""


def printed_rules(campaign: Campaign) -> str:
    context = {"campaign": campaign, **figures_of(campaign)}
    return render_to_string("campaigns/running/rules_sheet.html", context)


def figures_of(campaign: Campaign) -> dict[str, Any]:
    rounds, factions = list(campaign.rounds.all()), list(campaign.factions.all())
    played_in = [theatres()[slug] for slug in campaign.theatres]
    return {
        "rounds": rounds[:MOST_ROUNDS_LISTED],
        "more_rounds": len(rounds[MOST_ROUNDS_LISTED:]),
        "factions": factions[:MOST_FACTIONS_NAMED],
        "more_factions": len(factions[MOST_FACTIONS_NAMED:]),
        "theatres": [_theatre(campaign, each) for each in played_in],
        "scales": [each.campaigning.levels for each in played_in if each.campaigning.levels],
        "tunnels": [bonus for each in played_in if (bonus := each.campaigning.tunnel_bonus)],
        "confirm_after": CONFIRM_AFTER,
        "member_order": MEMBER_ORDER,
        "faction_order": FACTION_ORDER if campaign.hive else FACTION_ORDER[1:],
    }


def _theatre(campaign: Campaign, theatre: Theatre) -> dict[str, Any]:
    missions, allowed = theatre.missions(), campaign.missions.get(theatre.slug, ())
    changed = switches_of(campaign, theatre.slug).model_dump(exclude_defaults=True)
    names = theatre.terms.switch_names()
    return {
        "name": theatre.name,
        "game": theatre.game,
        "has_missions": bool(missions),
        "missions": [name for slug, name in missions.items() if slug in allowed],
        "rulings": [
            (names.get(key, key.replace("_", " ")), _said(each)) for key, each in changed.items()
        ],
    }


def _said(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).replace("-", " ")
