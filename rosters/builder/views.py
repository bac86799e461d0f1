"""The offer of units and detachments, and the edits that rearrange the list."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_POST, require_safe

from hivewar_site.writes import Refused
from rosters.access import owner_required
from rosters.armydata.library import DataUnavailable
from rosters.builder import arranging
from rosters.builder.binding.assets import is_for_assets
from rosters.builder.detachments import charts_for, detachments_for
from rosters.builder.offer import offer, rooms_in
from rosters.builder.page import act, show
from rosters.builder.services import Edit, draft_of, prepare_edit
from rosters.engine.evaluation import Evaluation
from rosters.forms import WordsField
from rosters.models import Roster
from rosters.source.document import MAX_NAME
from rosters.source.resolve import tidy

FEW_ROWS = 24
"""An offer with more than these starts with its roles folded."""
PARTS = {
    "offer": "rosters/builder/offer.html",
    "offer-results": "rosters/builder/units.html#results",
}


@require_safe
@owner_required
def units(request: HttpRequest, roster: Roster) -> HttpResponse:
    def context(state: Evaluation) -> dict[str, Any]:
        words = request.GET.get("q", "")[:MAX_NAME]
        room = next((e for e in rooms_in(state) if e.force.id == request.GET.get("force")), None)
        slot = room.slots.get(request.GET.get("slot", "")) if room else None
        sections = (
            offer(state, words, room.force, slot.id) if room and slot and slot.is_free else []
        )
        # A slot that is now full, or a search for something else, gives way to the whole offer.
        if room and slot and slot.is_free and (sections or not words):
            aim = {"force": room.force.id, "slot": slot, "name": tidy(state.name(room.force))}
        else:
            sections, aim = offer(state, words), {}
        is_short = sum(len(each.rows) for each in sections) <= FEW_ROWS
        return {
            "sections": sections,
            "words": words,
            "aim": aim,
            "unfold": aim or words or is_short,
        }

    return _in_offer(request, roster, "rosters/builder/units.html", context)


@require_safe
@owner_required
def detachments(request: HttpRequest, roster: Roster) -> HttpResponse:
    def context(state: Evaluation) -> dict[str, Any]:
        parent = state.build.find(request.GET.get("to", ""))
        chart = parent if parent and parent.kind == "force" else None
        factions = [each for each in state.data.factions if not is_for_assets(each)]
        own = [e.catalogue for e in ([chart] if chart else state.build.forces) if e.catalogue]
        asked = [each for each in factions if each.id == request.GET.get("faction")]
        faction = next(iter([*asked, *own, *factions]), None)
        found = {"factions": factions, "faction": faction}
        if chart:
            candidates = detachments_for(state, chart, faction)
            return {**found, "candidates": candidates, "parent": state.name(chart), "to": chart.id}
        return {**found, "candidates": charts_for(state, faction) if faction else []}

    return _in_offer(request, roster, "rosters/builder/detachments.html", context)


def _in_offer(
    request: HttpRequest,
    roster: Roster,
    template: str,
    context_for: Callable[[Evaluation], dict[str, Any]],
) -> HttpResponse:
    """The offer's pane alone where htmx asks for that, and otherwise the whole page."""
    part = PARTS.get(request.headers.get("HX-Target", ""))
    try:
        draft = draft_of(roster) if roster.current.source.data_set else None
    except DataUnavailable:
        draft = None
    if draft is None or roster.archived:
        response = show(request, roster)
        response["HX-Retarget"] = "#live"
        return response
    context = {"offered": template, **context_for(draft.state)}
    if part is None:
        return show(request, roster, draft=draft, showing_offer=True, **context)
    response = render(request, part, {"roster": roster, **context})
    patch_vary_headers(response, ["HX-Request", "HX-Target"])
    return response


@require_POST
@owner_required
def add(request: HttpRequest, roster: Roster) -> HttpResponse:
    order = dict(parse_qsl(request.POST.get("add", "")))

    def change(edit: Edit) -> str:
        parts = {key: order.get(key, "") for key in ("to", "unit", "force", "faction")}
        node = arranging.add(edit, **parts)
        if node.kind == "force":
            return f"{roster.get_absolute_url()}?added={node.id}#force-{node.id}"
        return reverse("builder:line", args=[roster.public_id, node.id])

    return act(request, roster, prepare_edit(roster, change))


@require_POST
@owner_required
def arrange(request: HttpRequest, roster: Roster) -> HttpResponse:
    return act(request, roster, prepare_action(request, roster, request.POST.get("line", "")))


def prepare_action(request: HttpRequest, roster: Roster, line_id: str) -> Callable[[], str]:
    """The write that carries out the form's `action` on a unit or a force."""
    action = request.POST.get("action")

    def change(edit: Edit) -> tuple[str, str]:
        """The line to open, and what to say."""
        if action == "remove":
            return "", f"Removed {arranging.remove(edit, line_id=line_id)}. Undo brings it back."
        if action == "copy":
            return arranging.duplicate(edit, line_id=line_id), "Duplicated. This is the new unit."
        if action == "move":
            arranging.move(edit, line_id=line_id, to=request.POST.get("to", ""))
        elif action == "rename":
            arranging.rename(edit, line_id=line_id, name=_name(request))
        else:
            raise Refused("Choose whether to move, duplicate, rename or remove it.")
        return line_id, ""

    save = prepare_edit(roster, change)

    def write() -> str:
        opened, message = save()
        if message:
            messages.success(request, message)
        if not opened:
            return roster.get_absolute_url()
        return reverse("builder:line", args=[roster.public_id, opened])

    return write


def _name(request: HttpRequest) -> str:
    try:
        return str(WordsField().clean(request.POST.get("custom_name")))
    except forms.ValidationError as error:
        raise Refused(f"A name can have {MAX_NAME} characters at most.") from error
