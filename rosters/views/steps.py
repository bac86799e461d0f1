"""Undo and redo."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from rosters import services
from rosters.access import owner_required
from rosters.builder.page import act, show
from rosters.models import Roster, Step


@require_POST
@owner_required
def step(request: HttpRequest, roster: Roster) -> HttpResponse:
    direction, stamp = request.POST.get("direction", ""), request.POST.get("stamp", "")
    if direction not in Step.Direction.values:
        return show(request, roster, status=422, refusal="Choose whether to undo or to redo.")
    take = services.prepare_step(roster=roster, direction=Step.Direction(direction), stamp=stamp)

    def write() -> str:
        messages.success(request, f"{take()}.")
        return back_to(roster, request.POST.get("chosen", ""))

    return act(request, roster, write)


def back_to(roster: Roster, chosen: str) -> str:
    """The line that was open, if it is still there."""
    source = roster.current.source
    forces = source.file.all_forces() if source.file and source.data_set else ()
    if chosen and any(each.id == chosen for force in forces for each in force.selections):
        return reverse("builder:line", args=[roster.public_id, chosen])
    return roster.get_absolute_url()
