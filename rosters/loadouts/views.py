"""A roster's prepared loadouts. Only its owner ever sees them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from hivewar_site.web import respond
from hivewar_site.writes import Refused, write_once
from rosters.access import owner_required
from rosters.loadouts import services
from rosters.loadouts.editor import build_editor, edited
from rosters.loadouts.slots import Slot, slots_of
from rosters.models import Roster


@require_safe
@never_cache
@owner_required
def overview(request: HttpRequest, roster: Roster) -> HttpResponse:
    context = {"roster": roster, "slots": list(slots_of(roster).values())}
    return render(request, "rosters/loadouts/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@owner_required
def edit(request: HttpRequest, roster: Roster, density: str, role: str) -> HttpResponse:
    slots = slots_of(roster)
    slot = slots.get(f"{density}/{role}")
    if slot is None:
        raise Http404
    refusal = None
    if request.method == "POST":
        try:
            return write_once(request, lambda: _write(request, slot))
        except Refused as error:
            refusal = error
    context = {
        "roster": roster,
        "slot": slot,
        "sources": [each for each in slots.values() if each.loadout.picks],
        "refusal": refusal,
        "editor": build_editor(
            slot.loadout, slot.terms, roster.army, action_url=slot.url, locked=roster.archived
        ),
    }
    status = refusal.status if refusal else 200
    return respond(request, "rosters/loadouts/edit.html", context, status=status)


def _write(request: HttpRequest, slot: Slot) -> str:
    roster, density, role = slot.roster, slot.density.slug, slot.role
    if source := request.POST.get("start_from"):
        services.start_from(roster=roster, density=density, role=role, source=source)
    else:
        services.change_loadout(
            roster=roster,
            density=density,
            role=role,
            change=lambda loadout, terms, army: edited(loadout, request.POST, terms, army),
        )
    return slot.url
