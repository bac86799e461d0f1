"""The whole log, a page at a time."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, put_secrets_away, seat_page
from battles.play_log import log_page
from battles.services.play import record
from battles.views.pages import attempt, page_context, show
from battles.visibility import view_of
from hivewar_site.writes import Refused

PAGE_SIZE = 100


@require_GET
@battle_page
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    return _page(request, viewer)


@require_POST
@seat_page
def undo(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        record(actor=viewer.acting_as(), kind="undo", fields=request.POST.dict())
        return viewer.url("battles:log")

    return attempt(request, write, lambda refusal: _page(request, viewer, refusal))


def _page(request: HttpRequest, viewer: Viewer, refusal: Refused | None = None) -> HttpResponse:
    view = view_of(viewer.battle, viewer.sees_privately)
    page = Paginator(view.entries, PAGE_SIZE).get_page(request.GET.get("page"))
    context = page_context(viewer, view, "play") | {
        "page": page,
        "lines": log_page(view, most=PAGE_SIZE, skip=(page.number - 1) * PAGE_SIZE),
        "can_undo": bool(viewer.seats) and not view.is_closed,
        "undo_url": viewer.url("battles:undo"),
    }
    return show(request, "battles/whole_log.html", context, refusal)
