from battles.freeplay.forms import FreeTermsForm, NoSwitchesForm
from battles.freeplay.urls import free_routes
from battles.theatres.terrain_40k.brief import THEATRE
from battles.theatres.terrain_40k.terms import BattleTerms
from battles.views.terms import TermsPages

TERMS = TermsPages(
    THEATRE, FreeTermsForm, NoSwitchesForm, "battles/freeplay/terms_fields.html", BattleTerms()
)

app_name = "terrain_40k"
urlpatterns = [
    *free_routes(TERMS),
]
