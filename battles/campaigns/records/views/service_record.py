"""A service record's pages: its owner's, and the one that a campaign's members read."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from battles.campaigns.access import Visitor, insider_page
from battles.campaigns.pages import LOOK_AGAIN, posted, show
from battles.campaigns.records.forms import FateForm
from battles.campaigns.records.service_record import Action, actions_of, careers_of
from battles.campaigns.records.services import record_units
from battles.services.results import confirm_overdue
from battles.views.pages import attempt
from hivewar_site.writes import Refused
from rosters.access import owner_required
from rosters.models import Roster
from rulesdata.army import Unit


@require_GET
@owner_required
def own(request: HttpRequest, roster: Roster) -> HttpResponse:
    confirm_overdue()
    context = _record(actions_of(roster), roster.army.units)
    context |= {"roster": roster, "tab": "service", "is_owner": True}
    return render(request, "campaigns/records/service.html", context)


@require_GET
@insider_page
def fielded(request: HttpRequest, visitor: Visitor, public_id: str) -> HttpResponse:
    """Drawn from the armies that fought, since the roster as it is now is its owner's alone."""
    roster = get_object_or_404(Roster.objects.select_related("owner"), public_id=public_id)
    if not (actions := actions_of(roster, campaign=visitor.campaign)):
        raise Http404
    return show(
        request,
        visitor,
        "campaigns/records/fielded.html",
        "standings",
        None,
        commander=roster.owner.name,
        own_id=public_id if roster.owner == visitor.player else "",
        **_record(actions, [each.unit for each in actions[0].units]),
    )


@require_http_methods(["GET", "POST"])
@owner_required
def fates(request: HttpRequest, roster: Roster, battle: str) -> HttpResponse:
    if not (found := actions_of(roster, battle=battle)):
        raise Http404
    sent = posted(request)
    forms = [FateForm(each, sent) for each in found[0].units]

    def write() -> str:
        if not all(form.is_valid() for form in forms):
            raise Refused(LOOK_AGAIN)
        # Only what was changed on this form, so that one left open elsewhere undoes nothing.
        changes = {
            form.unit.id: {name: form.cleaned_data[name] for name in form.changed_data}
            for form in forms
            if form.has_changed()
        }
        record_units(roster, battle=battle, changes=changes)
        messages.success(request, "The service record is saved.")
        return reverse("campaigns:service", args=[roster.public_id])

    def page(refusal: Refused | None = None) -> HttpResponse:
        context = {"roster": roster, "tab": "service", "action": found[0], "forms": forms}
        template, status = "campaigns/records/fates.html", refusal.status if refusal else 200
        return render(request, template, context | {"refusal": refusal}, status=status)

    return page() if sent is None else attempt(request, write, page)


def _record(actions: Sequence[Action], serving: Sequence[Unit]) -> dict[str, Any]:
    careers = careers_of(actions, serving)
    return {
        "actions": actions,
        "totals": Counter(action.outcome for action in actions),
        "serving": [each for each in careers if each.is_serving],
        "departed": [each for each in careers if not each.is_serving],
    }
