from django.urls import path

from battles.freeplay.urls import free_routes
from battles.theatres.hostile_battlefields import views
from battles.theatres.hostile_battlefields.brief import THEATRE
from battles.theatres.hostile_battlefields.theatre import HOSTILE_BATTLEFIELDS

app_name = "hostile_battlefields"
urlpatterns = [
    *free_routes(HOSTILE_BATTLEFIELDS.terms),
    path(f"<slug:key>/{THEATRE}/battlefield/", views.battlefield, name="battlefield"),
    path(f"<slug:key>/{THEATRE}/effects/", views.effects, name="effects"),
    path(f"<slug:key>/{THEATRE}/reactors/", views.reactors, name="reactors"),
    path(f"<slug:key>/{THEATRE}/unit/", views.unit, name="unit"),
]
