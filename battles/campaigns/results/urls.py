from django.urls import path

from battles.campaigns.results import views

TABLE = "campaigns/<slug:key>/tables/<slug:fixture_id>/"

urlpatterns = [
    path(TABLE, views.table, name="table"),
    path(f"{TABLE}report/", views.report, name="report-result"),
    path(f"{TABLE}answer/", views.answer, name="answer-result"),
    path(f"{TABLE}rule/", views.rule, name="rule-result"),
    path("campaigns/<slug:key>/rounds/<int:number>/results/", views.enter, name="enter"),
]
