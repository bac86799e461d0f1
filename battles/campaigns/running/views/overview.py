"""A campaign's front page: what to do next, and how the war stands."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from battles.campaigns.access import Visitor, campaign_page
from battles.campaigns.hive.drawing import hive_svg
from battles.campaigns.ledger import war_of
from battles.campaigns.pages import show
from battles.campaigns.pairing.tables import tables_of
from battles.campaigns.records.chronicle import entries_of
from battles.campaigns.records.standings import standings_of
from battles.campaigns.running.next_steps import next_steps
from battles.campaigns.running.people_forms import NamesForm
from battles.campaigns.running.views.people import invitation_of
from battles.campaigns.writing import current_round_number

LEADERS = 6
LATEST = 5


@require_GET
@campaign_page
def overview(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    war, rounds = war_of(campaign), list(campaign.rounds.all())
    number = current_round_number(campaign)
    current = next((each for each in rounds if each.number == number), rounds[0])
    tables = tables_of(campaign, current, offers=True)
    standings = standings_of(campaign, war)
    players = [row for row in standings.players if not row.dropped]
    is_mustering = not campaign.ended and not campaign.fixtures.exists()
    return show(
        request,
        visitor,
        "campaigns/running/overview.html",
        "overview",
        steps=next_steps(visitor, rounds, current, tables, len(players)),
        rounds=rounds,
        round=current,
        tables=[each for each in tables if each.status != "offered"],
        players=players,
        standings=standings,
        leaders=standings.players[:LEADERS],
        has_scores=len(war.scenes) > 1,
        hive=hive_svg(campaign, war),
        latest=entries_of(campaign, war)[:LATEST],
        organisers=campaign.organisers.order_by("name"),
        names_form=visitor.is_organiser and is_mustering and NamesForm(None, campaign=campaign),
        **invitation_of(visitor),
    )
