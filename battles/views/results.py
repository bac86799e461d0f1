"""Typing in a result, and answering the other side's."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, put_secrets_away, seat_page
from battles.forms import DisputeForm, ResultForm
from battles.models import Result
from battles.play.game import enemy
from battles.ruins import Ruins, ruins_of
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
        view = view_of(viewer.battle)
        ruins = _ruins(view)
        data = cleaned(_result_form(request.POST, view, ruins))
        services.report_result(
            actor=viewer.acting_as(_own_letter(viewer)),
            replaces=request.POST.get("replaces", ""),
            winner=data["winner"],
            scores=data["scores"],
            notes=data["notes"],
            fallen=data["fallen"] + ruins.unoffered(_fallen(view)),
        )

    return _act(request, viewer, send)


@require_POST
@seat_page
def report_tracked(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    actor, seen = viewer.acting_as(_own_letter(viewer)), seen_number(request)
    return _act(request, viewer, lambda: services.report_tracked_result(actor=actor, seen=seen))


@require_POST
@seat_page
def answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def send() -> None:
        actor = viewer.acting_as(_own_letter(viewer) or viewer.letters[-1])
        result_id = request.POST.get("result", "")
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

    if viewer.battle.confirm_after:
        services.confirm_overdue()
    return attempt(request, write, lambda refusal: _page(request, viewer, refusal))


def _own_letter(viewer: Viewer) -> str | None:
    """Where nobody may speak for a side that they only keep: the one on which they sit."""
    if not viewer.battle.confirm_after or viewer.player is None:
        return None
    return next((s.side.letter for s in viewer.seats if s.player_id == viewer.player.pk), None)


def _ruins(view: BattleView) -> Ruins:
    return ruins_of(view.theatre, view.pieces, view.table)


def _fallen(view: BattleView) -> tuple[str, ...]:
    report = view.last_report
    if report and report.status != Result.Status.LAPSED:
        return report.fallen
    return view.theatre.score(view).fallen


def _result_form(sent: QueryDict | None, view: BattleView, ruins: Ruins) -> ResultForm:
    names = (view.sides[0].name, view.sides[1].name)
    return ResultForm(sent, names=names, ruins=ruins.titles, initial={"fallen": _fallen(view)})


def _page(request: HttpRequest, viewer: Viewer, refusal: Refused | None = None) -> HttpResponse:
    put_secrets_away(request)
    view = view_of(viewer.battle)
    report, ruins = view.last_report, _ruins(view)
    reporter = report.reported_by if report else None
    answerer = view.side(enemy(reporter.letter)) if reporter else None
    answers_for = [_own_letter(viewer)] if viewer.battle.confirm_after else viewer.letters[-1:]
    context = page_context(viewer, view, "result", viewer.url("battles:result")) | {
        "form": _result_form(request.POST if "replaces" in request.POST else None, view, ruins),
        "ruins": ruins,
        "fallen": ruins.named(report.fallen) if report else [],
        "is_alone": services.needs_no_answer(viewer.battle),
        "dispute_form": DisputeForm(request.POST if "objection" in request.POST else None),
        "answerer": answerer,
        "can_answer": answerer is not None and answerer.letter in answers_for,
    }
    return show(request, "battles/result.html", context, refusal)
