"""Importing a file, importing it again, and handing the original back."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_safe

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import account_required
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once
from rosters import services
from rosters.access import owner_required
from rosters.builder.binding import imports
from rosters.forms import ImportForm
from rosters.loadouts.from_file import take_assets
from rosters.models import Roster
from rosters.source.resolve import resolve
from rulesdata.army import format_points


@require_http_methods(["GET", "POST"])
@account_required
@limited(allowances.IMPORTS)
def import_file(request: HttpRequest, player: Player) -> HttpResponse:
    def save(upload: services.Upload) -> Roster:
        return imports.import_new(owner=player, upload=upload)

    return _take_file(request, save, "rosters/import.html", {})


@require_http_methods(["GET", "POST"])
@owner_required
@limited(allowances.IMPORTS)
def file(request: HttpRequest, roster: Roster) -> HttpResponse:
    def save(upload: services.Upload) -> Roster:
        imports.import_over(roster=roster, upload=upload)
        return roster

    return _take_file(request, save, "rosters/file.html", {"roster": roster, "tab": "file"})


def _take_file(
    request: HttpRequest,
    save: Callable[[services.Upload], Roster],
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        sent = form.cleaned_data["file"]
        try:
            upload = imports.read_upload(filename=sent.name, data=sent.read())
            response = write_once(request, lambda: f"{save(upload).get_absolute_url()}?imported")
        except Refused as error:
            form.add_error("file", str(error))
        else:
            messages.success(request, _summary(upload))
            return response
    return render(request, template, {**context, "form": form}, status=422 if form.errors else 200)


def _summary(upload: services.Upload) -> str:
    source, assets = take_assets(upload.source)
    army, saved = resolve(source), source.file
    if assets and not army.units:
        return f"Read the assets in {upload.name}. They are secret: see the Loadouts tab."
    stated = saved.points_in(saved.costs) if saved else None
    check = ""
    if stated is None:
        check = " The file gives no total to check that against."
    elif stated == army.points:
        check = " That matches the file's own total."
    if assets:
        check += " Its assets are secret, so they have left the army: see the Loadouts tab."
    units = f"{len(army.units)} unit{pluralize(army.units)}"
    return f"Imported {upload.name}: {units}, {format_points(army.points)} points.{check}"


@require_safe
@owner_required
def original(request: HttpRequest, roster: Roster) -> FileResponse:
    kept = roster.current.file
    if not kept.name or not kept.storage.exists(kept.name):
        raise Http404
    return FileResponse(
        kept.open("rb"),
        as_attachment=True,
        filename=roster.current.file_name,
        content_type="application/octet-stream",
    )
