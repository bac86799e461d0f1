from django.urls import path

from rosters.loadouts import views

app_name = "loadouts"
urlpatterns = [
    path("<slug:public_id>/", views.overview, name="roster"),
    path("<slug:public_id>/<slug:density>/<slug:role>/", views.edit, name="edit"),
]
