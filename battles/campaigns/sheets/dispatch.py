"""The sheets for the club's wall: a round's dispatch, and the poster."""

from django.template.loader import render_to_string
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from battles.campaigns.hive.drawing import Atlas, hive_svg
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, Round
from battles.campaigns.pairing.tables import tables_of
from battles.campaigns.records.standings import standings_of
from battles.campaigns.sheets.chart import chart_of
from hivewar_site.pdf.sheet import Paper, Sheet

STYLESHEET = "campaigns/sheets.css"
MAP_MM = 92
LINES_BESIDE_MAP = 17
"""Of factions and players together. With more, the players have a table of their own below."""


def dispatch_sheet(campaign: Campaign, round: Round, paper: Paper) -> Sheet:
    """Later rounds do not count, so an old dispatch can be printed again."""
    war = war_of(campaign, until=round.number)
    standings, chart = standings_of(campaign, war), None
    atlas = Atlas(campaign, war)
    if plate := atlas.plate():
        chart = chart_of(plate, atlas.moment(round.number), MAP_MM)
    numbers, room = chart.numbers if chart else {}, LINES_BESIDE_MAP - len(standings.factions)
    context = {
        "campaign": campaign,
        "round": round,
        "dates": dates_of(round),
        "chart": chart,
        "standings": standings,
        "is_crowded": len(standings.players) > room,
        "leaders": standings.players[: max(room, 0)],
        "tables": [
            (table, numbers.get(table.district.pk) if table.district else None)
            for table in tables_of(campaign, round)
        ],
    }
    body = render_to_string("campaigns/sheets/dispatch.html", context)
    return Sheet(f"{campaign.name} · {round} · Dispatch", body, (STYLESHEET,), paper)


def poster_sheet(campaign: Campaign, paper: Paper) -> Sheet:
    # The picture bears the title, so it is the sheet's heading.
    part = '<section class="part"><h1 class="poster poster-{}">{}</h1></section>'
    body = format_html(part, paper, hive_svg(campaign))
    return Sheet(f"{campaign.name} · Map", body, (STYLESHEET,), paper, poster=True)


def dates_of(*rounds: Round) -> str:
    days = sorted(day for each in rounds for day in (each.starts, each.ends) if day)
    ends = dict.fromkeys(format_date(day, "j M Y") for day in days[:1] + days[-1:])
    return " to ".join(ends)
