from django.urls import path

from battles.campaigns.opening import views

urlpatterns = [
    path("campaigns/<slug:key>/tables/<slug:fixture_id>/open/", views.open_table, name="open"),
]
