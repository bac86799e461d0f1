"""A roster's own page: the builder where it has army data, and otherwise the plain editor."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from hivewar_site.writes import Refused, write_once
from rosters.armydata.library import DataUnavailable
from rosters.builder.listing import listing
from rosters.builder.services import draft_of
from rosters.models import Roster
from rosters.views.frame import framed, show_plain

GONE = "That unit is no longer in the roster."


def show(request: HttpRequest, roster: Roster, *, status: int = 200, **more: Any) -> HttpResponse:
    """`pane` names the third pane's template, and `chosen` the line that it is about."""
    if not roster.current.source.data_set:
        more.pop("pane", None)
        return show_plain(request, roster, status=status, **more)
    try:
        draft = more.get("draft") or draft_of(roster)
    except DataUnavailable as error:
        more.pop("pane", None)
        return show_plain(request, roster, status=status, **{"refusal": str(error), **more})
    context = {
        "draft": draft,
        "forces": listing(draft, roster.army),
        # Reversing an address for each of a long list's rows would be slow.
        "line_address": reverse("builder:line", args=[roster.public_id, "-"]).removesuffix("-/"),
        "list_pane": "rosters/builder/list.html",
        "offer_pane": "rosters/builder/offer.html",
    }
    return framed(request, roster, status, {**context, **more})


def act(
    request: HttpRequest, roster: Roster, write: Callable[[], str], **more: Any
) -> HttpResponse:
    """A write with nothing typed to keep. If it is refused, the page says why."""
    try:
        return write_once(request, write)
    except Refused as error:
        return show(request, roster, status=error.status, refusal=str(error), **more)
