"""The tracker: its page, and the one route that every tap goes to."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template import Context
from django.utils.module_loading import import_string
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, put_secrets_away, seat_page
from battles.services.play import record
from battles.theatres.base import theatres
from battles.tracker.desk import BaseDesk
from battles.tracker.panels import Tracker
from battles.tracker.trail import trail
from battles.views.pages import page_context
from battles.visibility import BattleView, view_of
from hivewar_site.templatetags.site import write_fields
from hivewar_site.web import is_htmx, respond
from hivewar_site.writes import Refused, write_once

LIST_FIELDS = ("dice",)


@require_GET
@battle_page
def play(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    return _page(request, viewer)


@require_POST
@seat_page
def tap(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    after: list[BattleView] = []

    def write() -> str:
        kind = request.POST.get("kind", "")
        after.append(record(actor=viewer.acting_as(), kind=kind, fields=_fields(request)))
        turn = request.GET.get("turn", "")
        return _url(viewer, "play") + (f"?turn={turn}" if turn.isdecimal() else "")

    try:
        redirect = write_once(request, write)
    except Refused as refusal:
        return _page(request, viewer, refusal=refusal)
    if not is_htmx(request):
        return redirect
    # The write's own view saves a second replay, unless it holds what a shared screen must not.
    return _page(request, viewer, after[-1] if after and not viewer.shares_device else None)


def _url(viewer: Viewer, route: str) -> str:
    return viewer.url(f"{theatres()[viewer.battle.theatre].namespace}:{route}")


def _fields(request: HttpRequest) -> dict[str, Any]:
    """An empty field is one left out; dice, and names that end in [], are lists."""
    fields: dict[str, Any] = {}
    for name, sent in request.POST.lists():
        values = [value for value in sent if value]
        if values:
            is_list = name in LIST_FIELDS or name.endswith("[]")
            fields[name.removesuffix("[]")] = values if is_list else values[-1]
    return fields


def _page(
    request: HttpRequest,
    viewer: Viewer,
    view: BattleView | None = None,
    refusal: Refused | None = None,
) -> HttpResponse:
    view = view or view_of(viewer.battle, viewer.sees_privately)
    game, asked = view.game, request.GET.get("turn", "")
    earlier = next((turn for turn in range(game.first_turn, game.turn) if str(turn) == asked), None)
    can_tap = bool(viewer.seats) and not view.is_closed
    desk: BaseDesk[Any, Any] = BaseDesk(view, earlier or game.turn, can_tap)
    tracker: Tracker = import_string(view.theatre.tracker)
    panels = tracker.panels(game.started)
    opened = next((each for each in panels if each.slug == request.GET.get("panel")), panels[0])
    query, now_url = f"?turn={earlier}" if earlier else "", _url(viewer, "play")
    context = page_context(viewer, view, "play") | {
        "desk": desk,
        "tracker": tracker,
        "scoreboard": tracker.scoreboard(desk),
        "status": trail(view) | (tracker.status(desk) if game.started else {}),
        "panels": [
            (each, tracker.template(each), each.context(desk))
            for each in ([opened] if is_htmx(request) else panels)
        ],
        "tap_url": _url(viewer, "tap") + query,
        "play_url": now_url + query,
        "now_url": now_url,
        "version": viewer.version_at(view.version),
        # One key serves all of a page's forms, since a receipt also covers what was sent.
        "write_fields": write_fields(Context({"csrf_token": get_token(request)})),
        "refusal": refusal,
        "sent": request.POST,
    }
    if not is_htmx(request):
        context["rules"] = tracker.rules(desk)
    status = refusal.status if refusal else 200
    return respond(request, "battles/tracker/page.html", context, partial="update", status=status)
