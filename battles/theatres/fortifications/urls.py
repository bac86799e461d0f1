from django.urls import path

from battles.freeplay.forms import FreeTermsForm, NoSwitchesForm
from battles.freeplay.urls import free_routes
from battles.theatres.fortifications.attack.views import attack
from battles.theatres.fortifications.brief import THEATRE
from battles.theatres.fortifications.planner import urls as planner
from battles.theatres.fortifications.terms import BattleTerms
from battles.views.terms import TermsPages

TERMS = TermsPages(
    THEATRE, FreeTermsForm, NoSwitchesForm, "battles/freeplay/terms_fields.html", BattleTerms()
)

app_name = "fortifications"
urlpatterns = [
    *free_routes(TERMS),
    *planner.urlpatterns,
    path("<slug:key>/fortifications/attack/", attack, name="attack"),
]
