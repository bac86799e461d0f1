"""A roster as a whole: its details, link, copies and history."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import account_required
from hivewar_site.address import absolute_url, phones_can_reach
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once
from rosters import services
from rosters.access import owned_roster, owner_required
from rosters.builder.page import act
from rosters.forms import DetailsForm
from rosters.models import Roster
from rosters.selectors import history_of

HISTORY_PAGE = 30


@require_http_methods(["GET", "POST"])
@owner_required
def details(request: HttpRequest, roster: Roster) -> HttpResponse:
    posted = request.method == "POST"
    form = (
        DetailsForm(request.POST) if posted else DetailsForm.showing(roster.current.source.details)
    )
    status = 422 if posted else 200

    def write() -> str:
        version = form.cleaned_data["version"]
        services.change_details(roster=roster, details=form.details(), version=version)
        messages.success(request, "Saved the roster's details.")
        return roster.get_absolute_url()

    if form.is_valid():
        try:
            return write_once(request, write)
        except Refused as error:
            form.refuse(error, roster.current.source.details)
            status = error.status
    context = {"roster": roster, "tab": "details", "form": form, "for_phones": phones_can_reach()}
    if roster.share_token:
        context["link"] = absolute_url(reverse("rosters:shared", args=[roster.share_token]))
    return render(request, "rosters/details.html", context, status=status)


@require_POST
@owner_required
def share(request: HttpRequest, roster: Roster) -> HttpResponse:
    def write() -> str:
        services.set_shared(roster=roster, shared=request.POST.get("shared") == "yes")
        return reverse("rosters:details", args=[roster.public_id]) + "#sharing"

    return act(request, roster, write)


@require_POST
@owner_required
def archive(request: HttpRequest, roster: Roster) -> HttpResponse:
    def write() -> str:
        services.set_archived(roster=roster, archived=request.POST.get("archived") == "yes")
        if not roster.archived:
            return roster.get_absolute_url()
        messages.success(request, f"{roster.name} is in the archive, at the foot of this page.")
        return reverse("rosters:list")

    return act(request, roster, write)


@require_POST
@account_required
@limited(allowances.ROSTERS)
def duplicate(request: HttpRequest, player: Player, public_id: str) -> HttpResponse:
    roster = owned_roster(player, public_id)

    def write() -> str:
        copy = services.duplicate_roster(roster=roster)
        messages.success(request, f"This is your copy. {roster.name} stays as it is.")
        return copy.get_absolute_url()

    return act(request, roster, write)


@require_safe
@owner_required
def history(request: HttpRequest, roster: Roster) -> HttpResponse:
    page = Paginator(history_of(roster), HISTORY_PAGE).get_page(request.GET.get("page"))
    context = {"roster": roster, "tab": "history", "page": page}
    return render(request, "rosters/history.html", context)


@require_http_methods(["GET", "POST"])
@owner_required
def revision(request: HttpRequest, roster: Roster, number: int) -> HttpResponse:
    shown = get_object_or_404(roster.revisions, number=number)

    def write() -> str:
        services.restore_revision(roster=roster, revision=shown)
        messages.success(request, f"Version {number} is back. What it replaced is in the history.")
        return roster.get_absolute_url()

    if request.method == "POST":
        return act(request, roster, write)
    context = {"roster": roster, "tab": "history", "revision": shown}
    return render(request, "rosters/revision.html", context)
