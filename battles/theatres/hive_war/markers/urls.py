from django.urls import path

from battles.theatres.hive_war.markers import views

OWN = "<slug:key>/hive-war/<side:letter>/"

urlpatterns = [
    path("<slug:key>/hive-war/markers/", views.open_markers, name="open-markers"),
    path("<slug:key>/hive-war/markers/answer/", views.answer_move, name="answer-move"),
    path(f"{OWN}markers/", views.markers, name="markers"),
    path(f"{OWN}aim/", views.aim, name="aim"),
    path(f"{OWN}markers/place/", views.place, name="place-marker"),
    path(f"{OWN}markers/roll/", views.roll, name="roll-count"),
    path(f"{OWN}markers/show/", views.show_ruin, name="show-ruin"),
    path(f"{OWN}markers/ask/", views.ask_to_move, name="ask-to-move"),
]
