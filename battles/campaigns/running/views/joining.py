"""Coming in by the campaign's invitation, or by the link to a place entered by name."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.campaigns.models import Campaign, Member
from battles.campaigns.pages import posted, submit
from battles.campaigns.running import membership
from battles.campaigns.running.people_forms import JoinForm
from battles.campaigns.running.presets import PRESETS
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import GUEST_KEY, current_player, start_guest
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once


@require_http_methods(["GET", "POST"])
@never_cache
@limited(allowances.JOINS)
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign, player = Campaign.objects.filter(invite_token=token).first(), current_player(request)
    if campaign is None:
        return _gone(request)
    if player and campaign.members.filter(player=player).exists():
        return redirect(campaign)
    form = JoinForm(posted(request), is_known=bool(player), campaign=campaign)

    def enter(who: Player, values: dict[str, Any]) -> Campaign:
        return membership.join(invite_token=token, player=who, faction=values.get("faction"))

    return _admit(request, campaign, player, form, enter)


@require_http_methods(["GET", "POST"])
@never_cache
@limited(allowances.JOINS)
def claim(request: HttpRequest, token: str) -> HttpResponse:
    places = Member.objects.select_related("campaign", "player", "faction")
    place, player = places.filter(claim_token=token).first(), current_player(request)
    if place is None:
        return _gone(request)
    initial = {"name": place.player.name}
    form = JoinForm(posted(request), is_known=bool(player), campaign=None, initial=initial)

    def enter(who: Player, values: dict[str, Any]) -> Campaign:
        return membership.claim(claim_token=token, player=who)

    is_member = bool(player and place.campaign.members.filter(player=player).exists())
    return _admit(request, place.campaign, player, form, enter, place=place, is_member=is_member)


def _admit(
    request: HttpRequest,
    campaign: Campaign,
    player: Player | None,
    form: JoinForm,
    enter: Callable[[Player, dict[str, Any]], Campaign],
    **context: Any,
) -> HttpResponse:
    def write(values: dict[str, Any]) -> str:
        entered = enter(player or start_guest(request, values["name"]), values)
        # Saved with the place, so that a second tap, which overtakes this reply, finds it.
        request.session.save()
        return entered.get_absolute_url()

    def page(refusal: Refused | None) -> HttpResponse:
        if refusal and player is None:
            request.session.pop(GUEST_KEY, None)
        # A session from the start gives both halves of a double tap the same one.
        request.session["invited"] = True
        shown = {
            "campaign": campaign,
            "preset": PRESETS.get(campaign.preset),
            "organisers": campaign.organisers.order_by("name"),
            "players": campaign.members.filter(dropped=False).count(),
            "rounds": list(campaign.rounds.all()),
            "player": player,
            "form": form,
            "refusal": refusal,
        }
        status = refusal.status if refusal else 200
        return render(request, "campaigns/running/join.html", shown | context, status=status)

    return submit(request, form, write, page)


def _gone(request: HttpRequest) -> HttpResponse:
    def refuse() -> str:
        raise Refused

    try:
        # The second half of a double tap finds its link used, and is sent after the first.
        return write_once(request, refuse)
    except Refused:
        return render(request, "campaigns/running/gone.html", status=404)
