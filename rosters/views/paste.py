"""Pasting a list: first the text, then a preview to correct, and only then a write."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import account_required
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once
from rosters import services
from rosters.access import owner_required
from rosters.files import FileRefused, TextList, read_text
from rosters.forms import MAX_PASTED_UNITS, DetailsForm, PastedUnits, PasteForm
from rosters.models import Roster
from rosters.source.document import Source, new_unit_id

TEMPLATE = "rosters/paste.html"
SPARE_ROWS = 5


@require_http_methods(["GET", "POST"])
@account_required
@limited(allowances.IMPORTS)
def paste_new(request: HttpRequest, player: Player) -> HttpResponse:
    return _paste(request, player, None)


@require_http_methods(["GET", "POST"])
@owner_required
@limited(allowances.IMPORTS)
def paste_into(request: HttpRequest, roster: Roster) -> HttpResponse:
    # The roster's page offers to bring it back. A list already typed is refused, and so kept.
    if roster.archived and request.method == "GET":
        return redirect(roster)
    return _paste(request, roster.owner, roster)


def _paste(request: HttpRequest, player: Player, roster: Roster | None) -> HttpResponse:
    form = PasteForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"roster": roster, "form": form}
    found = _read(form)
    if found is None:
        return render(request, TEMPLATE, context, status=422 if form.errors else 200)

    saving = "save" in request.POST
    rows = PastedUnits(request.POST) if saving else _rows_for(found)
    details = DetailsForm(request.POST) if saving else _details_for(found)

    def write() -> str:
        units = [row.unit() for row in rows if row.is_kept]
        if not units:
            raise Refused("Every unit is left out, so there is nothing to save.")
        target = roster
        if target:
            services.add_units(roster=target, units=units)
        else:
            typed = tuple((new_unit_id(), unit) for unit in units)
            source = Source(details.details(), typed=typed)
            target = services.create_roster(owner=player, source=source)
        messages.success(request, f"Added {len(units)} unit{pluralize(units)}.")
        return target.get_absolute_url()

    if saving and rows.is_valid() and (roster or details.is_valid()):
        try:
            return write_once(request, write)
        except Refused as error:
            context["refusal"] = str(error)
    elif saving:
        context["refusal"] = "Nothing is saved yet. Mend the fields marked below."
    total = sum(line.points for line in found.units)
    context |= {"found": found, "total": total, "rows": rows, "details": details}
    return render(request, TEMPLATE, context, status=422 if saving else 200)


def _read(form: PasteForm) -> TextList | None:
    if not form.is_valid():
        return None
    try:
        found = read_text(form.cleaned_data["text"])
    except FileRefused as error:
        form.add_error("text", str(error))
        return None
    if not found.units:
        form.add_error(
            "text", "No unit was found. Give each a line with its points: Tactical Squad - 120."
        )
    elif len(found.units) > MAX_PASTED_UNITS:
        form.add_error("text", f"Paste up to {MAX_PASTED_UNITS} units at a time.")
    return None if form.errors else found


def _rows_for(found: TextList) -> Any:
    lines = [{**asdict(line), "models": line.models or 1} for line in found.units]
    rows = PastedUnits(initial=lines)
    # Blank rows, for typing in the lines that were not understood.
    rows.extra = min(len(found.skipped), SPARE_ROWS)
    return rows


def _details_for(found: TextList) -> DetailsForm:
    initial = {"name": found.name or "Pasted list", "points_limit": found.limit}
    return DetailsForm(
        initial={**initial, "faction": found.faction, "allegiance": found.allegiance}
    )
