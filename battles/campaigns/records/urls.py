from django.urls import path

from battles.campaigns.records.views import charts, chronicle, service_record, standings

urlpatterns = [
    path("campaigns/<slug:key>/standings/", standings.standings, name="standings"),
    path("campaigns/<slug:key>/standings/points/", standings.award, name="award"),
    path("campaigns/<slug:key>/standings/<int:member>/", standings.player, name="player-record"),
    path("campaigns/<slug:key>/chronicle/", chronicle.chronicle, name="chronicle"),
    path("campaigns/<slug:key>/chronicle/write/", chronicle.post, name="new-post"),
    path("campaigns/<slug:key>/chronicle/<int:deed>/", chronicle.post, name="edit-post"),
    path(
        "campaigns/<slug:key>/chronicle/<int:deed>/remove/",
        chronicle.remove_post,
        name="remove-post",
    ),
    path("campaigns/<slug:key>/charts/", charts.charts, name="charts"),
    path("campaigns/<slug:key>/service/<slug:public_id>/", service_record.fielded, name="fielded"),
    path("rosters/<slug:public_id>/service/", service_record.own, name="service"),
    path("rosters/<slug:public_id>/service/<slug:battle>/", service_record.fates, name="fates"),
]
