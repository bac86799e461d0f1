"""The Defences tab, a structure's own page, and the private page of a marker."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.access import Viewer, battle_page, put_secrets_away, seat_page, secret_page
from battles.theatres.fortifications.planner import library, pages, services
from battles.theatres.fortifications.planner.forms import ConcealedForm, DatafaxForm, FittingsForm
from battles.theatres.fortifications.planner.problems import open_problems
from battles.theatres.fortifications.play.bunkers import reveal_of
from battles.views.pages import attempt, cleaned, page_context, show
from battles.visibility import BattleView, view_of
from hivewar_site.writes import Refused
from rulesdata.fortifications.documents import stamp
from rulesdata.fortifications.structures import (
    CONCEALED,
    KINDS,
    Concealed,
    Structure,
    blank_datafax,
)

HOME = "fortifications:defences"


@require_safe
@battle_page
def defences(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _planner(request, viewer)


def _planner(request: HttpRequest, viewer: Viewer, refusal: Refused | None = None) -> HttpResponse:
    # Players show this page to each other, so it is drawn without anyone's secrets.
    put_secrets_away(request)
    view = view_of(viewer.battle, viewer.sees_openly)
    context = page_context(viewer, view, "defences", viewer.url(HOME)) | pages.planner(viewer, view)
    return show(request, "battles/fortifications/planner/defences.html", context, refusal)


@require_POST
@seat_page
def plan(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor, sent = viewer.acting_as(letter), request.POST

    def write() -> str:
        if "faction" in sent:
            services.name_faction(actor=actor, faction=sent["faction"])
        elif "remove" in sent:
            services.remove_structure(actor=actor, structure_id=sent["remove"])
        elif "place" in sent:
            services.put_on_map(actor=actor, structure_id=sent["place"])
        else:
            is_new = (choice := sent.get("add", "")) in KINDS
            datafax = blank_datafax(choice) if is_new else library.datafax_of(actor.player, choice)
            added = services.add_structure(actor=actor, datafax=datafax)
            if is_new or added.kind == CONCEALED:
                return pages.structure_url(viewer, added)
        return viewer.url(HOME)

    return attempt(request, write, lambda refusal: _planner(request, viewer, refusal))


@require_http_methods(["GET", "POST"])
@seat_page
def structure(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor, view = viewer.acting_as(letter), view_of(viewer.battle)
    own = [e for e in view.details.structures if e.side == letter and e.kind != CONCEALED]
    chosen = next((each for each in own if each.id == request.GET.get("id")), None)
    if chosen is None:
        return redirect(viewer.url(HOME))
    typed, seen = _typed(request), request.POST.get("seen", "")
    others = [each for each in own if each is not chosen]
    form = FittingsForm(typed, structure=chosen, others=others)
    datafax_form = DatafaxForm(typed, datafax=chosen.datafax)

    def write() -> str:
        if typed is None:
            datafax = library.datafax_of(actor.player, request.POST["use"], chosen.kind)
            fittings = {}
        else:
            cleaned(datafax_form), cleaned(form)
            datafax, fittings = datafax_form.datafax(), form.fittings()
        services.change_structure(
            actor=actor, structure_id=chosen.id, seen=seen, datafax=datafax, **fittings
        )
        if "keep" in request.POST:
            library.keep(actor.player, datafax)
        return viewer.url(HOME) if typed else pages.structure_url(viewer, chosen)

    context = {
        "form": form,
        "datafax_form": datafax_form,
        "seen": stamp(chosen),
        "problems": [p for p in open_problems(view, letter) if p.subject == chosen.id],
    }
    return _edit(request, viewer, view, chosen, context, write)


@require_http_methods(["GET", "POST"])
@secret_page
def marker(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor, view = viewer.acting_as(letter), view_of(viewer.battle, [letter])
    own = (e for e in view.details.structures if e.side == letter and e.kind == CONCEALED)
    chosen = next((each for each in own if each.id == request.GET.get("id")), None)
    if chosen is None:
        return redirect(viewer.url(HOME))
    stored = next((each for each in view.details.concealed if each.marker == chosen.id), None)
    before = stored or Concealed(chosen.id, 1, datafax=blank_datafax(CONCEALED))
    typed = _typed(request)
    form = ConcealedForm(typed, concealed=before)
    datafax_form = DatafaxForm(typed, datafax=before.datafax)

    def write() -> str:
        if typed is None:
            datafax = library.datafax_of(actor.player, request.POST["use"], CONCEALED)
            after = replace(before, datafax=datafax)
        else:
            cleaned(form), cleaned(datafax_form)
            after = form.concealed(datafax_form.datafax())
        services.conceal(actor=actor, concealed=after, seen=request.POST.get("seen", ""))
        if "keep" in request.POST:
            library.keep(actor.player, after.datafax)
        return pages.structure_url(viewer, chosen)

    context = {"form": form, "datafax_form": datafax_form, "seen": stamp(stored), "stored": stored}
    return _edit(request, viewer, view, chosen, context | pages.secrets(view, letter), write)


def _typed(request: HttpRequest) -> Any:
    """What was sent, unless that was only the choice of a datafax from the library."""
    return request.POST if request.method == "POST" and "use" not in request.POST else None


def _edit(
    request: HttpRequest,
    viewer: Viewer,
    view: BattleView,
    chosen: Structure,
    context: dict[str, Any],
    write: Callable[[], str],
) -> HttpResponse:
    def page(refusal: Refused | None = None) -> HttpResponse:
        whole = page_context(viewer, view, "defences") | context
        whole |= {
            "structure": chosen,
            "is_marker": chosen.kind == CONCEALED,
            "is_revealed": bool(reveal_of(view.game, chosen, view.game.turn)),
            "library": library.library_of(viewer.player, chosen.kind),
            "locked": view.in_play or view.is_closed,
            "keeps": "keep" in request.POST,
            "plan_url": reverse("fortifications:plan", args=[viewer.key, chosen.side]),
        }
        return show(request, "battles/fortifications/planner/structure.html", whole, refusal)

    return attempt(request, write, page) if request.method == "POST" else page()
