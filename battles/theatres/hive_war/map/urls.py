from django.urls import path

from battles.theatres.hive_war.map import editor, measure

urlpatterns = [
    path("<slug:key>/hive-war/map/", editor.terrain, name="map"),
    path("<slug:key>/hive-war/map/piece/", editor.piece, name="piece"),
    path("<slug:key>/hive-war/map/zones/", editor.zones, name="zones"),
    path("<slug:key>/hive-war/map/measure/", measure.measure, name="measure"),
]
