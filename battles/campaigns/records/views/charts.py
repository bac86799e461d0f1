"""The charts page."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from battles.campaigns.access import Visitor, campaign_page
from battles.campaigns.ledger import war_of
from battles.campaigns.pages import show
from battles.campaigns.records.charts import control_bars, result_bars
from battles.campaigns.records.games import games_of
from battles.campaigns.records.tallies import FEW


@require_GET
@campaign_page
def charts(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    games = [game for game in games_of(campaign) if game.counts]
    factions = list(campaign.factions.all())
    return show(
        request,
        visitor,
        "campaigns/records/charts.html",
        "standings",
        control=control_bars(war_of(campaign), factions, Counter(game.round for game in games)),
        charts=result_bars(games, factions),
        games=len(games),
        few=FEW,
    )
