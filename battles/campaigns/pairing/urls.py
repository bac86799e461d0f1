from django.urls import path

from battles.campaigns.pairing.views import arranging, challenges, rounds

ROUND = "campaigns/<slug:key>/rounds/<int:number>/"
TABLE = "campaigns/<slug:key>/tables/<slug:fixture_id>/"

urlpatterns = [
    path("campaigns/<slug:key>/rounds/", rounds.current, name="rounds"),
    path(ROUND, rounds.round_page, name="round"),
    path(f"{ROUND}pair/", rounds.pair, name="pair"),
    path(f"{ROUND}stranded/", rounds.pair_stranded, name="pair-stranded"),
    path(f"{ROUND}add-table/", rounds.add_table, name="add-table"),
    path(f"{ROUND}challenge/", challenges.offer, name="challenge"),
    path(f"{TABLE}challenge/", challenges.answer, name="answer-challenge"),
    path(f"{TABLE}arrange/", arranging.arrange, name="arrange"),
]
