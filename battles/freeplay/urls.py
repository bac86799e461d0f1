from django.urls import URLPattern, path

from battles.maps.urls import map_routes
from battles.tracker import views as tracker
from battles.views.terms import TermsPages


def free_routes(terms: TermsPages) -> list[URLPattern]:
    """The routes that every theatre needs: new, terms, the map's, play and tap."""
    return [
        *terms.routes(),
        *map_routes(terms.theatre, "terrain"),
        path(f"<slug:key>/{terms.theatre}/play/", tracker.play, name="play"),
        path(f"<slug:key>/{terms.theatre}/play/tap/", tracker.tap, name="tap"),
    ]
