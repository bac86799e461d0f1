from django.urls import include, path
from django.views.generic import TemplateView

from hivewar_site import health, home

handler400 = "hivewar_site.errors.bad_request"
handler500 = "hivewar_site.errors.server_error"

urlpatterns = [
    path("", home.home, name="home"),
    path("examples/", home.load_examples, name="load-examples"),
    path("health/", health.health, name="health"),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("", include("hivewar_site.accounts.urls")),
    path("", include("hivewar_site.backups.urls")),
    path("rules/", include("rulesdata.urls")),
    path("rosters/", include("rosters.urls")),
    path("rosters/<slug:public_id>/build/", include("rosters.builder.urls")),
    path("loadouts/", include("rosters.loadouts.urls")),
    path("army-data/", include("rosters.armydata.urls")),
    path("print/", include("battles.sheets.urls")),
    path("", include("battles.campaigns.urls")),
    path("", include("battles.terrain.urls")),
    path("", include("battles.urls")),
]
