"""What the views of a campaign's pages share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.campaigns.access import Visitor
from battles.campaigns.hive.kinds import kinds_of
from battles.views.pages import attempt
from hivewar_site.writes import Refused, write_once

INVALID = "Nothing was saved. Mend what is marked below."
LOOK_AGAIN = "Nothing was saved. Look at the marked answers."
TABS = (
    ("overview", "Overview"),
    ("rounds", "Rounds"),
    ("hive", "Hive"),
    ("standings", "Standings"),
    ("chronicle", "Chronicle"),
    ("settings", "Organise"),
)  # fmt: skip
"""Route names, in order. "hive" needs a map, and "settings" an organiser."""


def show(
    request: HttpRequest,
    visitor: Visitor,
    template: str,
    tab: str,
    refusal: Refused | None = None,
    **context: Any,
) -> HttpResponse:
    """`template` extends campaigns/page.html."""
    campaign = visitor.campaign
    hidden = {"hive": not campaign.hive, "settings": not visitor.is_organiser}
    tabs = [
        (name, visitor.url(route), route == tab) for route, name in TABS if not hidden.get(route)
    ]
    frame = {"visitor": visitor, "campaign": campaign, "key": campaign.public_id, "tabs": tabs}
    can_have_hive = bool(campaign.hive or kinds_of(campaign.theatres))
    context = {**frame, "can_have_hive": can_have_hive, "refusal": refusal, **context}
    return render(request, template, context, status=refusal.status if refusal else 200)


def act(request: HttpRequest, write: Callable[[], str], back: str) -> HttpResponse:
    """A write with nothing typed to keep. If it is refused, the page at `back` says why."""
    try:
        return write_once(request, write)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def posted_number(request: HttpRequest, name: str) -> int:
    """0, which names no row, for anything but a number."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 10 else 0


def submit(
    request: HttpRequest,
    form: forms.Form,
    write: Callable[[dict[str, Any]], str],
    page: Callable[[Refused | None], HttpResponse],
    invalid: str = INVALID,
) -> HttpResponse:
    """Writes a form that was sent and is valid. Otherwise `page` shows it, as it was typed."""
    if not form.is_bound:
        return page(None)
    if not form.is_valid():
        return page(Refused(invalid))
    return attempt(request, lambda: write(form.cleaned_data), page)
