from django.urls import path

from battles.campaigns.hive import views

HIVE = "campaigns/<slug:key>/hive/"

urlpatterns = [
    path(HIVE, views.hive, name="hive"),
    path(f"{HIVE}edit/", views.edit_hive, name="edit-hive"),
    path(f"{HIVE}<int:district>/", views.district, name="district"),
    path(f"{HIVE}<int:district>/edit/", views.edit_district, name="edit-district"),
]
