"""Who may read a campaign, play in it and run it. Anyone else gets 404."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from battles.campaigns.models import Campaign, Member
from battles.services.results import confirm_overdue
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import current_player

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visitor:
    campaign: Campaign
    player: Player | None
    member: Member | None
    is_organiser: bool

    @property
    def is_insider(self) -> bool:
        return self.is_organiser or self.member is not None

    @property
    def actor(self) -> Player:
        if self.player is None:
            raise Http404
        return self.player

    def url(self, name: str, *args: Any) -> str:
        return reverse(f"campaigns:{name}", args=[self.campaign.public_id, *args])


def visitor_of(campaign: Campaign, player: Player | None) -> Visitor:
    if player is None:
        return Visitor(campaign, None, None, False)
    member = campaign.members.filter(player=player).first()
    return Visitor(campaign, player, member, campaign.organisers.filter(pk=player.pk).exists())


def _guard(may_enter: Callable[[Visitor], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
            campaign, player = (
                Campaign.objects.filter(public_id=key).first(),
                current_player(request),
            )
            if campaign and may_enter(visitor := visitor_of(campaign, player)):
                confirm_overdue()
                return view(request, visitor, **kwargs)
            if player is None:
                return redirect_to_login(request.get_full_path())
            raise Http404

        return guarded

    return decorate


campaign_page = _guard(
    lambda visitor: visitor.is_insider or visitor.campaign.visibility != Campaign.Visibility.PRIVATE
)
"""Each turns the URL's `key` into a Visitor, the view's second argument."""
insider_page = _guard(lambda visitor: visitor.is_insider)
organiser_page = _guard(lambda visitor: visitor.is_organiser)
