from django.urls import path

from battles.maps.urls import map_routes
from battles.theatres.hive_war.map import measure, views

urlpatterns = [
    *map_routes("hive-war", "city"),
    path("<slug:key>/hive-war/map/zones/", views.zones, name="zones"),
    path("<slug:key>/hive-war/map/measure/", measure.measure, name="measure"),
]
