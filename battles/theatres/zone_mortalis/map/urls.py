from django.urls import path

from battles.maps.urls import map_routes
from battles.theatres.zone_mortalis.map import measure, views

urlpatterns = [
    *map_routes("zone-mortalis", "board"),
    path("<slug:key>/zone-mortalis/map/doors/", views.doors, name="doors"),
    path("<slug:key>/zone-mortalis/map/conduits/", views.conduits, name="conduits"),
    path("<slug:key>/zone-mortalis/map/measure/", measure.measure, name="measure"),
]
