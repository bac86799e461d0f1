from django.urls import path

from rosters.armydata import views

app_name = "armydata"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("download/<slug:slug>/", views.download, name="download"),
    path("upload/", views.upload, name="upload"),
    path("<slug:digest>/remove/", views.remove, name="remove"),
]
