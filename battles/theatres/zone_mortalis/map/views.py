"""The Terrain page's own writes."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.access import Viewer, seat_page
from battles.maps.pages import write_to_map
from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.map import services
from battles.theatres.zone_mortalis.map.forms import ConduitsForm, DoorsForm
from battles.views.pages import cleaned
from battles.visibility import view_of


@require_POST
@seat_page
def doors(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        form = DoorsForm(request.POST, doors=doors_in(view_of(viewer.battle).pieces))
        services.rate_doors(actor=viewer.acting_as(), **cleaned(form))
        return ""

    return write_to_map(request, viewer, write)


@require_POST
@seat_page
def conduits(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        sent = request.POST
        sections = None if "reset" in sent else cleaned(ConduitsForm(sent))["sections"]
        seen = sent.get("conduits_seen", "")
        services.choose_conduits(actor=viewer.acting_as(), sections=sections, seen=seen)
        return ""

    return write_to_map(request, viewer, write)
