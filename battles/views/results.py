"""Typing in a result, and answering the other side's."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, put_secrets_away, seat_page
from battles.forms import DisputeForm, ResultForm
from battles.models import other
from battles.services import results as services
from battles.views.pages import attempt, cleaned, page_context, seen_number, show
from battles.visibility import BattleView, view_of
from hivewar_site.writes import Refused


@require_GET
@battle_page
def result(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _page(request, viewer)


@require_POST
@seat_page
def report(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def send() -> None:
        data = cleaned(_result_form(request.POST, view_of(viewer.battle)))
        services.report_result(
            actor=viewer.acting_as(),
            replaces=request.POST.get("replaces", ""),
            winner=data["winner"],
            scores=data["scores"],
            notes=data["notes"],
        )

    return _act(request, viewer, send)


@require_POST
@seat_page
def report_tracked(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    actor, seen = viewer.acting_as(), seen_number(request)
    return _act(request, viewer, lambda: services.report_tracked_result(actor=actor, seen=seen))


@require_POST
@seat_page
def answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def send() -> None:
        actor, result_id = viewer.acting_as(viewer.letters[-1]), request.POST.get("result", "")
        if "objection" in request.POST:
            objection = cleaned(DisputeForm(request.POST))["objection"]
            services.dispute_result(actor=actor, result_id=result_id, objection=objection)
        else:
            services.confirm_result(actor=actor, result_id=result_id)

    return _act(request, viewer, send)


def _act(request: HttpRequest, viewer: Viewer, act: Callable[[], None]) -> HttpResponse:
    def write() -> str:
        act()
        return viewer.url("battles:result")

    return attempt(request, write, lambda refusal: _page(request, viewer, refusal))


def _result_form(sent: QueryDict | None, view: BattleView) -> ResultForm:
    return ResultForm(sent, names=(view.sides[0].name, view.sides[1].name))


def _page(request: HttpRequest, viewer: Viewer, refusal: Refused | None = None) -> HttpResponse:
    put_secrets_away(request)
    view = view_of(viewer.battle)
    report = view.last_report
    answerer = view.side(other(report.reported_by.letter)) if report else None
    context = page_context(viewer, view, "result", viewer.url("battles:result")) | {
        "form": _result_form(request.POST if "replaces" in request.POST else None, view),
        "dispute_form": DisputeForm(request.POST if "objection" in request.POST else None),
        "answerer": answerer,
        "can_answer": answerer is not None and answerer.letter in viewer.letters[-1:],
    }
    return show(request, "battles/result.html", context, refusal)
