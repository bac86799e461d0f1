from django.urls import path

from battles.freeplay.urls import free_routes
from battles.theatres.terrain_40k.helper import views as helper
from battles.theatres.terrain_40k.theatre import TERRAIN_40K

app_name = "terrain_40k"
urlpatterns = [
    *free_routes(TERRAIN_40K.terms),
    path("<slug:key>/terrain-40k/map/sight/", helper.sight, name="sight"),
    path("<slug:key>/terrain-40k/map/questions/", helper.questions, name="questions"),
    path("<slug:key>/terrain-40k/map/movement/", helper.movement, name="movement"),
]
