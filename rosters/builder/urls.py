from django.urls import include, path

from rosters.builder import views

app_name = "builder"

urlpatterns = [
    path("offer/", views.units, name="offer"),
    path("detachments/", views.detachments, name="detachments"),
    path("add/", views.add, name="add"),
    path("arrange/", views.arrange, name="arrange"),
    path("", include("rosters.builder.unit.urls")),
]
