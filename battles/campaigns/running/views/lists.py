"""The campaigns that a visitor can find, and starting another."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods

from battles.campaigns.models import Campaign, Member, Round
from battles.campaigns.pages import posted, submit
from battles.campaigns.running.forms import NewForm
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.selectors import begun_rounds
from battles.campaigns.running.services import create_campaign
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import account_required, current_player
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused

PAGE = 24


@require_GET
def campaigns(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    organised = set(player.organised_campaigns.values_list("pk", flat=True)) if player else set()
    joined = set(player.memberships.values_list("campaign", flat=True)) if player else set()
    mine = Q(pk__in=organised | joined)
    public = _with_figures(Campaign.objects.filter(~mine, visibility=Campaign.Visibility.PUBLIC))
    page = Paginator(public, PAGE).get_page(request.GET.get("page"))
    context = {
        "mine": [
            (each, PRESETS.get(each.preset))
            for each in _with_figures(Campaign.objects.filter(mine))
        ],
        "public": [(each, PRESETS.get(each.preset)) for each in page],
        "page": page,
        "organised": organised,
        "presets": PRESETS,
    }
    return render(request, "campaigns/running/list.html", context)


def _with_figures(found: QuerySet[Campaign]) -> QuerySet[Campaign]:
    def figure(rows: QuerySet[Any], total: Any) -> Subquery:
        own = rows.filter(campaign=OuterRef("pk")).order_by().values("campaign")
        return Subquery(own.annotate(total=total).values("total"))

    return found.annotate(
        players=figure(Member.objects.filter(dropped=False), Count("pk")),
        length=figure(Round.objects.all(), Count("pk")),
        reached=figure(begun_rounds(), Max("number")),
    ).order_by("ended", "-pk")


@require_http_methods(["GET", "POST"])
@account_required
@limited(allowances.CAMPAIGNS)
def new(request: HttpRequest, player: Player) -> HttpResponse:
    wanted = request.GET.get("preset", "")
    initial = {"starts": timezone.localdate(), "plays": True}
    form = NewForm(
        posted(request), initial=initial | {"preset": wanted if wanted in PRESETS else "map"}
    )

    def create(values: dict[str, Any]) -> str:
        return create_campaign(organiser=player, **values).get_absolute_url()

    def page(refusal: Refused | None) -> HttpResponse:
        context = {"form": form, "refusal": refusal}
        status = refusal.status if refusal else 200
        return render(request, "campaigns/running/new.html", context, status=status)

    return submit(request, form, create, page)
