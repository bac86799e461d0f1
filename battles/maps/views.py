"""The Terrain page, and the writes to one piece that it sends."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, seat_page
from battles.maps import services
from battles.maps.editor import editor_of
from battles.maps.forms import PieceForm, PlaceForm
from battles.maps.pages import terrain_page, write_to_map
from battles.views.pages import cleaned, seen_number
from battles.visibility import view_of
from hivewar_site.writes import Stale


@require_GET
@battle_page
def terrain(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return terrain_page(request, viewer)


@require_POST
@seat_page
def piece(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        actor, sent = viewer.acting_as(), request.POST
        if sent.get("action") == "put-back":
            return services.put_back(actor=actor, removal_id=sent.get("removal", "")).id
        if sent.get("action") != "add":
            return _edit(request, viewer)
        if "line" in sent:
            return services.add_owned(actor=actor, line_id=sent.get("line", "")).id
        return services.add(actor=actor, kind=sent.get("kind", "")).id

    return write_to_map(request, viewer, write)


def _edit(request: HttpRequest, viewer: Viewer) -> str:
    actor, editor, view = viewer.acting_as(), editor_of(viewer.battle), view_of(viewer.battle)
    wanted, is_removal = request.POST.get("piece"), request.POST.get("action") == "remove"
    if marker := next((each for each in editor.markers(view) if each.id == wanted), None):
        place = PlaceForm(request.POST, table=view.table, piece=marker)
        to = None if is_removal else (cleaned(place)["x"], cleaned(place)["y"])
        services.move_marker(actor=actor, marker=marker, to=to, seen=seen_number(request))
        return marker.id
    before = next((each for each in view.pieces if each.id == wanted), None)
    if before is None:
        raise Stale("That piece is no longer on the table.")
    if is_removal:
        services.remove(actor=actor, piece=before, seen=seen_number(request))
        return ""
    changes = cleaned(PieceForm(request.POST, editor=editor, table=view.table, piece=before))
    after = replace(before, **changes, version=seen_number(request))
    services.change(actor=actor, before=before, after=after)
    return before.id
