from django.urls import URLPattern, path

from battles.freeplay.forms import FreeTermsForm, NoSwitchesForm
from battles.freeplay.terms import FreeKeeper
from battles.maps.urls import map_routes
from battles.tracker import views as tracker
from battles.views.terms import TermsPages


def free_routes(keeper: FreeKeeper) -> list[URLPattern]:
    """The routes that every theatre needs: new, terms, the map's, play and tap."""
    theatre, fields = keeper.theatre, "battles/freeplay/terms_fields.html"
    terms = TermsPages(theatre, FreeTermsForm, NoSwitchesForm, fields, keeper.blank)
    return [
        *terms.routes(),
        *map_routes(theatre, "terrain"),
        path(f"<slug:key>/{theatre}/play/", tracker.play, name="play"),
        path(f"<slug:key>/{theatre}/play/tap/", tracker.tap, name="tap"),
    ]
