"""Opening a Hive War battle, and changing its terms."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.access import Viewer, seat_page
from battles.play.game import LETTERS
from battles.services.terms import ROLL
from battles.theatres.hive_war.forms import TermsForm
from battles.theatres.hive_war.services import terms as services
from battles.theatres.hive_war.switch_form import SwitchesForm
from battles.views.overview import act_on_overview
from battles.views.terms import TermsPages
from hivewar_site.writes import Refused

USUAL_POINTS_LIMIT = 3000
PAGES = TermsPages(
    services.THEATRE,
    TermsForm,
    SwitchesForm,
    "battles/hive_war/terms_fields.html",
    services.BattleTerms(
        mission=ROLL, density=ROLL, attacker=ROLL, points_limit=USUAL_POINTS_LIMIT
    ),
)


@require_POST
@seat_page
def roles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def choose() -> None:
        attacker = request.POST.get("attacker", "")
        if attacker not in (*LETTERS, ROLL):
            raise Refused("Choose the Attacker, or roll off.")
        services.choose_attacker(actor=viewer.acting_as(), attacker=attacker)

    return act_on_overview(request, viewer, choose)
