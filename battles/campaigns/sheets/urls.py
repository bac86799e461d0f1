from django.urls import path

from battles.campaigns.sheets import views

PRINTS = "campaigns/<slug:key>/prints/"
ROUND = f"{PRINTS}round-<int:number>/"

urlpatterns = [
    path(PRINTS, views.prints, name="prints"),
    path(f"{PRINTS}poster/", views.poster, name="poster"),
    path(f"{PRINTS}book/", views.book, name="book"),
    path(ROUND, views.prints, name="round-prints"),
    path(f"{ROUND}dispatch/", views.dispatch, name="dispatch"),
    path(f"{ROUND}briefings/", views.briefings, name="briefings"),
    path(f"{ROUND}open/", views.open_round, name="open-round"),
]
