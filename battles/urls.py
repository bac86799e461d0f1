"""`key` is a battle's name for its players, or its watch token for a spectator."""

from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from battles.theatres.base import theatres
from battles.views import armies, joining, lists, log, overview, results, sheets


class SideConverter(StringConverter):
    regex = "[AB]"


register_converter(SideConverter, "side")

battle = [
    path("", overview.battle, name="battle"),
    path("reopen/", overview.reopen, name="reopen"),
    path("reopen/answer/", overview.answer, name="answer"),
    path("reissue/", overview.reissue, name="reissue"),
    path("leave/", overview.leave, name="leave"),
    path("keep/", overview.keep, name="keep"),
    path("give-back/", overview.give_back, name="give-back"),
    path("armies/", armies.armies, name="armies"),
    path("sheets/", sheets.sheets, name="sheets"),
    path("sheets/<slug:kind>.pdf", sheets.shared_sheet, name="sheet"),
    path("result/", results.result, name="result"),
    path("result/report/", results.report, name="report"),
    path("result/tracked/", results.report_tracked, name="report-tracked"),
    path("log/", log.log, name="log"),
    path("log/undo/", log.undo, name="undo"),
    path("result/answer/", results.answer, name="answer-result"),
    path("<side:letter>/hand-over/", joining.hand_over, name="hand-over"),
    path("<side:letter>/army/", armies.army, name="army"),
    path("<side:letter>/bring/", armies.bring, name="bring"),
    path("<side:letter>/waive/", armies.waive, name="waive"),
    path("<side:letter>/army.pdf", sheets.army_sheet, name="army-sheet"),
    path("<side:letter>/sheets/<slug:kind>.pdf", sheets.own_sheet, name="own-sheet"),
]
shared: list[URLPattern | URLResolver] = [
    path("battles/", lists.battles, name="list"),
    path("battles/new/", lists.new, name="new"),
    path("", include("battles.reports.urls")),
    path("battles/<slug:key>/", include(battle)),
    path("join/<slug:token>/", joining.join, name="join"),
    path("watch/<slug:token>/", overview.watch, name="watch"),
]
urlpatterns = [
    *(path("battles/", include(theatre.urls)) for theatre in theatres().values()),
    path("", include((shared, "battles"))),
]
