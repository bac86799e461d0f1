from django.urls import path

from battles.freeplay.urls import free_routes
from battles.theatres.fortifications.attack.views import attack
from battles.theatres.fortifications.planner import urls as planner
from battles.theatres.fortifications.theatre import FORTIFICATIONS

app_name = "fortifications"
urlpatterns = [
    *free_routes(FORTIFICATIONS.terms),
    *planner.urlpatterns,
    path("<slug:key>/fortifications/attack/", attack, name="attack"),
]
