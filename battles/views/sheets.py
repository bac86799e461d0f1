"""A battle's printed sheets. Access is settled here, before any cache is asked."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from battles.access import Viewer, battle_page, put_secrets_away, secret_page
from battles.views.pages import page_context, show
from battles.visibility import BattleView, shared_and_own, view_of
from hivewar_site.pdf.views import paper_of, sheet_response
from hivewar_site.pdf.waiting import prints_sheets
from rosters.sheet import roster_sheet


@require_GET
@battle_page
def sheets(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    view = view_of(viewer.battle)
    context = page_context(viewer, view, "sheets") | {
        "offers": view.theatre.sheet_offers(),
        "paper": paper_of(request),
    }
    return show(request, "battles/sheets.html", context)


@require_GET
@battle_page
@prints_sheets
def shared_sheet(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    """Built for a spectator, whoever asks."""
    return _sheet(request, kind, view_of(viewer.battle), None)


@require_GET
@secret_page
@prints_sheets
def own_sheet(request: HttpRequest, viewer: Viewer, letter: str, kind: str) -> HttpResponse:
    return _sheet(request, kind, *shared_and_own(viewer.battle, letter))


@require_GET
@battle_page
@prints_sheets
def army_sheet(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    army = view_of(viewer.battle).side(letter).army
    if army is None:
        raise Http404
    sheet = roster_sheet(army, glossary="glossary" in request.GET, paper=paper_of(request))
    return sheet_response(request, sheet)


def _sheet(
    request: HttpRequest, kind: str, shared: BattleView, own: BattleView | None
) -> HttpResponse:
    offers = shared.theatre.sheet_offers()
    if not any(offer.slug == kind and (own or offer.for_spectators) for offer in offers):
        raise Http404
    sheet = shared.theatre.sheet(kind, shared=shared, own=own, paper=paper_of(request))
    return sheet_response(request, sheet)
