"""The writes of a Zone Mortalis battle's set-up."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.access import Viewer, seat_page
from battles.services.terms import ROLL
from battles.theatres.zone_mortalis import services
from battles.theatres.zone_mortalis.forms import ChargesForm, SettleForm, SwitchesForm, TermsForm
from battles.views.armies import act_on_armies
from battles.views.overview import act_on_overview
from battles.views.pages import cleaned
from battles.views.terms import TermsPages

TERMS = TermsPages(
    services.THEATRE,
    TermsForm,
    SwitchesForm,
    "battles/zone_mortalis/terms_fields.html",
    services.BattleTerms(mission=ROLL),
)


@require_POST
@seat_page
def settle(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return act_on_overview(
        request,
        viewer,
        lambda: services.settle(actor=viewer.acting_as(), **cleaned(SettleForm(request.POST))),
    )


@require_POST
@seat_page
def charges(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor = viewer.acting_as(letter)
    return act_on_armies(
        request,
        viewer,
        letter,
        lambda: services.set_charges(actor=actor, **cleaned(ChargesForm(request.POST))),
    )
