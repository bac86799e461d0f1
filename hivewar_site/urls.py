from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="site/home.html"), name="home"),
    path("rules/", include("rulesdata.urls")),
    path("rosters/", include("rosters.urls")),
    path("loadouts/", include("rosters.loadouts.urls")),
    path("print/", include("battles.theatres.hive_war.sheets.urls")),
    path("", include("battles.urls")),
]
