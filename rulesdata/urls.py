from django.urls import path

from rulesdata import views

app_name = "rules"
urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:theatre>/", views.index, name="contents"),
    path("<slug:theatre>/rulings/", views.rulings, name="rulings"),
    path("<slug:theatre>/sections/<slug:slug>/", views.section, name="section"),
    path("<slug:theatre>/<slug:slug>/", views.entry, name="entry"),
]
