"""The closing book: a whole campaign, to keep."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.template.loader import render_to_string

from battles.campaigns.hive.drawing import Atlas
from battles.campaigns.hive.picture.plate import Moment, Plate
from battles.campaigns.ledger import facts_of
from battles.campaigns.models import Campaign
from battles.campaigns.records.chronicle import chronicle_of
from battles.campaigns.records.standings import Standings, standings_of
from battles.campaigns.rules.facts import Outcome
from battles.campaigns.rules.standings import member_standings
from battles.campaigns.rules.war import fold
from battles.campaigns.running.rulebook import RULES_STYLESHEET, printed_rules
from battles.campaigns.sheets.chart import chart_of, control_bar, miniature, picture
from battles.campaigns.sheets.dispatch import STYLESHEET, dates_of
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.phrases import counted

MAP_MM, MINIATURE_MM = 152, 50


def book_sheet(campaign: Campaign, paper: Paper) -> Sheet:
    facts = facts_of(campaign)
    war, rounds = fold(facts), {each.number: each for each in campaign.rounds.all()}
    atlas, standings = Atlas(campaign, war), standings_of(campaign, war)
    plate, names = atlas.plate(), {row.member: row.name for row in standings.players}
    battles = Counter(
        each.place[0]
        for each in facts.events
        if isinstance(each, Outcome) and each.kind == "played"
    )
    fought = [each for number, each in rounds.items() if number in war.scenes]
    chapters = []
    for each in fought:
        ranked = member_standings(fold(facts, each.number))
        now, before = atlas.moment(each.number), atlas.moment(each.number - 1)
        chapters.append(
            {
                "round": each,
                "dates": dates_of(each),
                "battles": battles[each.number],
                "leaders": ", ".join(names[row.id] for row in ranked if row.rank == 1),
                "svg": miniature(plate, now, MINIATURE_MM) if plate else "",
                "changes": list(_changes(plate, before, now)) if plate else [],
            }
        )
    entries = sorted(chronicle_of(campaign, war), key=lambda entry: (entry.round, entry.at))
    figures = counted(len(names), "player"), counted(battles.total(), "battle")
    context: dict[str, Any] = {
        "campaign": campaign,
        "summary": list(filter(None, (dates_of(*fought), *figures))),
        "laurels": list(_laurels(standings, campaign.ended)) if fought else [],
        "standings": standings,
        "chapters": chapters,
        "chronicle": [
            (rounds.get(number, "Between rounds"), list(told))
            for number, told in groupby(entries, key=lambda entry: entry.round)
        ],
    }
    if plate:
        end = atlas.moment(atlas.last)
        moments = [("At the start", 0), *((str(each), each.number) for each in fought)]
        context |= {
            "cover": picture(plate, end),
            "chart": chart_of(plate, end, MAP_MM),
            "control": [(name, control_bar(plate, atlas.moment(n))) for name, n in moments],
        }
    body = render_to_string("campaigns/sheets/book.html", context) + printed_rules(campaign)
    return Sheet(f"{campaign.name} · Book", body, (STYLESHEET, RULES_STYLESHEET), paper)


def _changes(plate: Plate, before: Moment, now: Moment) -> Iterator[str]:
    for room in plate.rooms:
        loser, holder = before.holders[room.id], now.holders[room.id]
        if holder != loser:
            taken = f"{holder.name} took {room.name}" if holder else f"{room.name} was taken"
            yield f"{taken} from {loser.name}." if loser else f"{taken}."


def _laurels(standings: Standings, ended: bool) -> Iterator[tuple[str, str]]:
    if factions := [row.faction.name for row in standings.factions if row.rank == 1]:
        yield "Victors" if ended else "Leading faction", ", ".join(factions)
    if players := [row.name for row in standings.players if row.rank == 1]:
        yield "Champion" if ended else "Leading player", ", ".join(players)
