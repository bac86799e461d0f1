"""The writes of the set-up, all made from the battle's front page."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.access import Viewer, seat_page
from battles.theatres.hostile_battlefields import services
from battles.theatres.hostile_battlefields.forms import ReactorsForm, SetForm, UnitForm
from battles.views.overview import act_on_overview
from battles.views.pages import cleaned


@require_POST
@seat_page
def battlefield(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> None:
        services.choose_set(actor=viewer.acting_as(), **cleaned(SetForm(request.POST)))

    return act_on_overview(request, viewer, write)


@require_POST
@seat_page
def effects(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> None:
        ticked, seen = request.POST.getlist("effects"), request.POST.get("seen", "")
        services.use_effects(actor=viewer.acting_as(), effects=ticked, seen=seen)

    return act_on_overview(request, viewer, write)


@require_POST
@seat_page
def reactors(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> None:
        services.roll_reactors(actor=viewer.acting_as(), **cleaned(ReactorsForm(request.POST)))

    return act_on_overview(request, viewer, write)


@require_POST
@seat_page
def unit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> None:
        if "remove" in request.POST:
            services.remove_unit(actor=viewer.acting_as(), unit=request.POST.get("unit", ""))
        else:
            services.save_unit(actor=viewer.acting_as(), **cleaned(UnitForm(request.POST)))

    return act_on_overview(request, viewer, write)
