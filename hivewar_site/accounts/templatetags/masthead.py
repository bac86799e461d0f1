from dataclasses import dataclass

from django import template
from django.template.context import Context
from django.urls import reverse

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import current_player

register = template.Library()


@dataclass(frozen=True)
class Visit:
    section: str = ""
    """The outermost URL namespace of this page; a theatre's pages count as battles."""
    player: Player | None = None
    is_stranger: bool = False
    return_to: str = ""
    """Where signing in from this page should lead."""


@register.simple_tag(takes_context=True)
def current_visit(context: Context) -> Visit:
    request = context.get("request")
    # Some error pages are drawn with no request, and must not touch the database.
    if request is None or not hasattr(request, "user"):
        return Visit()
    match = request.resolver_match
    section = match.namespaces[0] if match and match.namespaces else ""
    if section == "terrain" or (section and request.path.startswith(reverse("battles:list"))):
        section = "battles"
    if section and request.path.startswith(reverse("rosters:list")):
        section = "rosters"
    player = current_player(request)
    if section == "accounts":
        section = "admin" if request.path.startswith(reverse("accounts:admin")) else section
        return_to = context.get("next") or ""
    else:
        return_to = request.get_full_path() if section and request.method == "GET" else ""
    return Visit(section, player, player is None, return_to)
