from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from battles.campaigns.access import Visitor
from battles.campaigns.word.forms import EmailForm
from battles.campaigns.word.waiting import campaigns_of, waiting_on
from hivewar_site import mail
from hivewar_site.accounts.players import current_player
from hivewar_site.address import absolute_url, phones_can_reach

register = template.Library()


@register.simple_tag
def campaign_news(request: HttpRequest) -> dict[str, Any]:
    player = current_player(request)
    return {"campaigns": campaigns_of(player), "calls": waiting_on(player)} if player else {}


@register.simple_tag
def own_reminders(visitor: Visitor) -> dict[str, Any]:
    """Of the visitor's own place, whatever page includes it."""
    if (member := visitor.member) is None:
        return {}
    user = visitor.actor.user
    initial = {"wanted": member.wants_email, "address": user.email if user else ""}
    return {
        "feed": absolute_url(reverse("campaigns:feed", args=[member.feed_token])),
        "is_reachable": phones_can_reach(),
        "offers_email": mail.is_set_up(),
        "form": EmailForm(initial=initial) if user else None,
    }
