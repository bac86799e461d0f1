"""Pages and sheets that only read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import player_required
from hivewar_site.pdf.views import paper_of, sheet_response
from hivewar_site.pdf.waiting import prints_sheets
from rosters.access import owner_required, shared_roster
from rosters.models import Roster
from rosters.selectors import rosters_of
from rosters.sheet import roster_sheet


@require_safe
@player_required
def roster_list(request: HttpRequest, player: Player) -> HttpResponse:
    context = {"rosters": rosters_of(player), "archived": rosters_of(player, archived=True)}
    return render(request, "rosters/list.html", context)


@require_safe
@owner_required
def stats(request: HttpRequest, roster: Roster) -> HttpResponse:
    context = {"roster": roster, "tab": "stats", "paper": paper_of(request)}
    return render(request, "rosters/stats.html", context)


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    # The page is given the army alone, so nothing else of the roster's can reach it.
    context = {"army": shared_roster(token).army, "token": token, "paper": paper_of(request)}
    return render(request, "rosters/shared.html", context)


@require_safe
@owner_required
@prints_sheets
def sheet(request: HttpRequest, roster: Roster) -> HttpResponse:
    return _sheet(request, roster)


@require_safe
@prints_sheets
def shared_sheet(request: HttpRequest, token: str) -> HttpResponse:
    return _sheet(request, shared_roster(token))


def _sheet(request: HttpRequest, roster: Roster) -> HttpResponse:
    glossary = request.GET.get("glossary") in ("1", "on", "true")
    sheet = roster_sheet(roster.army, glossary=glossary, paper=paper_of(request))
    return sheet_response(request, sheet)
