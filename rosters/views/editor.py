"""The editor: what can be added, the list, and the chosen unit."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from hivewar_site.writes import Refused, write_once
from rosters import services
from rosters.access import owner_required
from rosters.builder import arranging
from rosters.builder.page import GONE, act, show
from rosters.builder.services import draft_of, prepare_edit
from rosters.builder.views import prepare_action
from rosters.forms import UnitForm, WaiverForm
from rosters.models import Roster
from rosters.source.edits import version_of
from rosters.source.resolve import entries
from rosters.views.steps import back_to

Write = Callable[[], str]


@require_safe
@owner_required
def edit(request: HttpRequest, roster: Roster) -> HttpResponse:
    asked = request.GET
    return show(request, roster, just_imported="imported" in asked, added=asked.get("added"))


@require_http_methods(["GET", "POST"])
@owner_required
def add_unit(request: HttpRequest, roster: Roster) -> HttpResponse:
    if request.method == "GET":
        if roster.archived:
            return show(request, roster)
        initial = {name: request.GET.get(name, "") for name in ("role", "detachment")}
        return show(request, roster, form=UnitForm(initial={**initial, "models": 1}))

    def write(form: UnitForm) -> str:
        unit = form.unit()
        services.add_units(roster=roster, units=[unit])
        messages.success(request, f"Added {unit.name}.")
        if "another" not in request.POST:
            return roster.get_absolute_url()
        return f"{request.path}?{urlencode({'role': unit.role, 'detachment': unit.detachment})}"

    return _save(request, roster, lambda form: partial(write, form))


@require_http_methods(["GET", "POST"])
@owner_required
def unit(request: HttpRequest, roster: Roster, unit_id: str) -> HttpResponse:
    if request.method == "POST":
        return _save(request, roster, partial(_prepare_change, request, roster, unit_id), unit_id)
    entry = entries(roster.current.source).get(unit_id)
    if entry is None:
        return show(request, roster, status=409, refusal=GONE)
    # "As in the file" only fills the form in, so nothing changes until it is saved.
    form = UnitForm.showing(entry.fields)
    if "as-listed" in request.GET and entry.listed:
        form = UnitForm.showing(entry.listed)
        form.initial["version"] = version_of(entry.fields)
        origin = "army data" if roster.current.source.data_set else "file"
        messages.info(request, f"The form now has the {origin}'s values. Save to keep them.")
    return show(request, roster, form=form, unit_id=unit_id)


def _prepare_change(request: HttpRequest, roster: Roster, unit_id: str, form: UnitForm) -> Write:
    fields = form.unit()
    asked = {"unit_id": unit_id, "fields": fields, "version": form.cleaned_data["version"]}
    if line_id := _line_id(roster, unit_id):
        save = prepare_edit(roster, partial(arranging.change_unit, **asked))
        address = reverse("builder:line", args=[roster.public_id, line_id])
    else:
        save = partial(services.change_unit, roster=roster, **asked)
        address = roster.get_absolute_url()

    def write() -> str:
        save()
        messages.success(request, f"Saved {fields.name}.")
        return address

    return write


def _line_id(roster: Roster, unit_id: str) -> str:
    """Empty unless army data writes the unit, which must then be changed in its tree."""
    source = roster.current.source
    if not source.data_set or unit_id in dict(source.typed):
        return ""
    line = arranging.line_of_unit(draft_of(roster).build, unit_id)
    return line.id if line else ""


def _save(
    request: HttpRequest, roster: Roster, prepare: Callable[[UnitForm], Write], unit_id: str = ""
) -> HttpResponse:
    form, status = UnitForm(request.POST), 422
    if form.is_valid():
        try:
            return write_once(request, prepare(form))
        except Refused as error:
            # If the unit has gone, the same form is drawn as a new unit's.
            entry = entries(roster.current.source).get(unit_id)
            form.refuse(error, entry.fields if entry else None)
            status = error.status
    return show(request, roster, status=status, form=form, unit_id=unit_id)


@require_POST
@owner_required
def unit_action(request: HttpRequest, roster: Roster, unit_id: str) -> HttpResponse:
    def write() -> str:
        action = request.POST.get("action")
        if action in ("copy", "remove") and (line_id := _line_id(roster, unit_id)):
            return prepare_action(request, roster, line_id)()
        if action == "copy":
            new_id = services.copy_unit(roster=roster, unit_id=unit_id)
            messages.success(request, "Copied. This is the new unit.")
            return reverse("rosters:unit", args=[roster.public_id, new_id])
        if action not in ("remove", "put-back"):
            raise Refused("Choose whether to copy the unit, remove it or put it back.")
        services.set_removed(roster=roster, unit_id=unit_id, removed=action == "remove")
        if action == "remove":
            messages.success(request, "Removed. You can put it back from “Removed units”.")
        return roster.get_absolute_url()

    return act(request, roster, write)


@require_POST
@owner_required
def waive(request: HttpRequest, roster: Roster) -> HttpResponse:
    form = WaiverForm(request.POST)

    def write() -> str:
        if not form.is_valid() or not (form.cleaned_data["note"] or "withdraw" in request.POST):
            raise Refused("To waive a problem, say why in a short note.")
        services.waive_problem(roster=roster, **form.cleaned_data)
        return back_to(roster, request.POST.get("chosen", ""))

    try:
        return write_once(request, write)
    except Refused as error:
        note = request.POST.get("note", "")
        return show(request, roster, status=error.status, refusal=str(error), typed_note=note)
