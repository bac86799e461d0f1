from django.urls import path

from battles.terrain import views

app_name = "terrain"
urlpatterns = [
    path("terrain/", views.shelf, name="shelf"),
    path("terrain/<slug:public_id>/", views.piece, name="piece"),
    path("layouts/", views.layouts, name="layouts"),
    path("layouts/shared/<slug:token>/", views.shared, name="shared"),
    path("layouts/<slug:public_id>/", views.layout, name="layout"),
]
