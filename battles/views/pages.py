"""What the views of a battle's pages share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from battles.access import Viewer
from battles.belonging import belonging_of
from battles.visibility import BattleView
from hivewar_site.web import is_htmx, respond
from hivewar_site.writes import Refused, write_once


def page_context(viewer: Viewer, view: BattleView, tab: str, here: str = "") -> dict[str, Any]:
    """`here` is the page's own address, given where it should keep itself up to date."""
    mine = [view.side(letter) for letter in viewer.letters]
    to_pick = next((side for side in mine if not side.committed), None)
    picker = to_pick or next(iter(mine), None)

    def own_tab(name: str) -> tuple[str, str]:
        route = f"{view.theatre.namespace}:{name}"
        if name == "picks":
            return name, viewer.url(route, picker.letter) if picker else ""
        return name, viewer.url(route)

    tabs = [
        ("battle", viewer.url("battles:battle")),
        ("armies", viewer.url("battles:armies")),
        *map(own_tab, view.theatre.tabs),
        ("sheets", viewer.url("battles:sheets")),
        ("result", viewer.url("battles:result")),
    ]
    part_of = belonging_of(viewer.battle)
    return {
        "part_of": part_of if part_of.url and (mine or not part_of.is_private) else None,
        "viewer": viewer,
        "view": view,
        "key": viewer.key,
        "mine": mine,
        "to_pick": to_pick,
        "lacks_army": {seat.side.letter for seat in viewer.seats if not seat.army_name},
        "is_fixed": view.revealed or view.in_play,
        "tabs": [(name, url, name == tab) for name, url in tabs if url],
        "poll_url": here and f"{here}?seen={viewer.version}",
    }


def show(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refused | None = None
) -> HttpResponse:
    """The page, or for htmx the part of it inside #live; with the reason, after a refusal."""
    frame = "battles/live.html" if is_htmx(request) else "battles/page.html"
    context = {**context, "frame": frame, "refusal": refusal}
    return respond(
        request, template, context, partial="", status=refusal.status if refusal else 200
    )


def attempt(
    request: HttpRequest, write: Callable[[], str], refused: Callable[[Refused], HttpResponse]
) -> HttpResponse:
    try:
        return write_once(request, write)
    except Refused as refusal:
        return refused(refusal)


def first_error(form: forms.BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    label = form[name].label if name in form.fields else ""
    return (
        f"{label}{'' if str(label).endswith('?') else ':'} {errors[0]}" if label else str(errors[0])
    )


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(first_error(form))
    return form.cleaned_data


def seen_number(request: HttpRequest) -> int:
    """The version that a form was drawn from. Versions start at 1, so 0 is always stale."""
    seen = request.POST.get("seen", "")
    return int(seen) if seen.isdecimal() and len(seen) < 10 else 0
