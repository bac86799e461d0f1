from django.urls import path

from battles.campaigns.records import charts, service_views, views

urlpatterns = [
    path("campaigns/<slug:key>/standings/", views.standings, name="standings"),
    path("campaigns/<slug:key>/standings/points/", views.award, name="award"),
    path("campaigns/<slug:key>/standings/<int:member>/", views.player, name="player-record"),
    path("campaigns/<slug:key>/chronicle/", views.chronicle, name="chronicle"),
    path("campaigns/<slug:key>/chronicle/write/", views.post, name="new-post"),
    path("campaigns/<slug:key>/chronicle/<int:deed>/", views.post, name="edit-post"),
    path(
        "campaigns/<slug:key>/chronicle/<int:deed>/remove/", views.remove_post, name="remove-post"
    ),
    path("campaigns/<slug:key>/charts/", charts.charts, name="charts"),
    path("campaigns/<slug:key>/service/<slug:public_id>/", service_views.fielded, name="fielded"),
    path("rosters/<slug:public_id>/service/", service_views.own, name="service"),
    path("rosters/<slug:public_id>/service/<slug:battle>/", service_views.fates, name="fates"),
]
