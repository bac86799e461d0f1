from django.urls import path

from battles.theatres.hive_war.map import urls as map_urls
from battles.theatres.hive_war.markers import urls as marker_urls
from battles.theatres.hive_war.views import picks, terms
from battles.tracker import views as tracker

app_name = "hive_war"
urlpatterns = [
    *terms.PAGES.routes(),
    path("<slug:key>/hive-war/roles/", terms.roles, name="roles"),
    *map_urls.urlpatterns,
    path("<slug:key>/hive-war/play/", tracker.play, name="play"),
    path("<slug:key>/hive-war/play/tap/", tracker.tap, name="tap"),
    path("<slug:key>/hive-war/<side:letter>/", picks.picks, name="picks"),
    path("<slug:key>/hive-war/<side:letter>/commit/", picks.commit, name="commit"),
    path("<slug:key>/hive-war/<side:letter>/withdraw/", picks.withdraw, name="withdraw"),
    *marker_urls.urlpatterns,
]
