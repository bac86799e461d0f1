from django.urls import path

from battles.freeplay.forms import FreeTermsForm, NoSwitchesForm
from battles.freeplay.urls import free_routes
from battles.theatres.terrain_40k.brief import THEATRE
from battles.theatres.terrain_40k.helper import views as helper
from battles.theatres.terrain_40k.terms import BattleTerms
from battles.views.terms import TermsPages

TERMS = TermsPages(
    THEATRE, FreeTermsForm, NoSwitchesForm, "battles/freeplay/terms_fields.html", BattleTerms()
)

app_name = "terrain_40k"
urlpatterns = [
    *free_routes(TERMS),
    path("<slug:key>/terrain-40k/map/sight/", helper.sight, name="sight"),
    path("<slug:key>/terrain-40k/map/questions/", helper.questions, name="questions"),
    path("<slug:key>/terrain-40k/map/movement/", helper.movement, name="movement"),
]
