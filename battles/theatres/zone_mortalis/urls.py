from django.urls import path

from battles.theatres.zone_mortalis import views
from battles.theatres.zone_mortalis.map import urls as map_urls
from battles.tracker import views as tracker

app_name = "zone_mortalis"
urlpatterns = [
    *views.TERMS.routes(),
    path("<slug:key>/zone-mortalis/settle/", views.settle, name="settle"),
    path("<slug:key>/zone-mortalis/<side:letter>/charges/", views.charges, name="charges"),
    *map_urls.urlpatterns,
    path("<slug:key>/zone-mortalis/play/", tracker.play, name="play"),
    path("<slug:key>/zone-mortalis/play/tap/", tracker.tap, name="tap"),
]
