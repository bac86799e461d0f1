"""The Terrain page's own write."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.access import Viewer, seat_page
from battles.maps.pages import write_to_map
from battles.theatres.hive_war.map import services
from battles.theatres.hive_war.map.forms import ZonesForm
from battles.views.pages import cleaned


@require_POST
@seat_page
def zones(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        answers, seen = cleaned(ZonesForm(request.POST)), request.POST.get("zones_seen", "")
        services.agree_zones(actor=viewer.acting_as(), **answers, seen=seen)
        return ""

    return write_to_map(request, viewer, write)
