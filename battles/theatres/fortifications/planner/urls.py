from django.urls import path

from battles.theatres.fortifications.planner import library_views, views

urlpatterns = [
    path("fortifications/datafaxes/", library_views.datafaxes, name="datafaxes"),
    path("<slug:key>/fortifications/defences/", views.defences, name="defences"),
    path("<slug:key>/fortifications/<side:letter>/plan/", views.plan, name="plan"),
    path("<slug:key>/fortifications/<side:letter>/structure/", views.structure, name="structure"),
    path("<slug:key>/fortifications/<side:letter>/marker/", views.marker, name="marker"),
]
