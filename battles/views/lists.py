"""A player's battles."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from battles.forms import BattleFilterForm
from battles.selectors import battles_of, rows_of
from battles.services.results import confirm_overdue
from battles.theatres.base import theatres
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import player_required
from hivewar_site.web import respond

PAGE_SIZE = 24


@require_GET
@player_required
def battles(request: HttpRequest, player: Player) -> HttpResponse:
    confirm_overdue()
    form = BattleFilterForm(request.GET)
    form.is_valid()
    page = Paginator(battles_of(player, **form.cleaned_data), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {
        "form": form,
        "page": page,
        "rows": rows_of(list(page), player),
        "is_filtered": any(form.cleaned_data.values()),
    }
    return respond(request, "battles/list.html", context)


@require_GET
def new(request: HttpRequest) -> HttpResponse:
    choices = [
        (theatre, reverse(f"{theatre.namespace}:new", query=request.GET))
        for theatre in theatres().values()
    ]
    return render(request, "battles/theatres.html", {"choices": choices})
