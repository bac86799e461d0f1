"""Generating, saving and using a whole map."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.access import Viewer, seat_page
from battles.maps import laying
from battles.maps.earlier import tabletop_of
from battles.maps.editor import editor_of
from battles.maps.forms import GenerateForm
from battles.maps.pages import write_to_map
from battles.terrain import services as terrain
from battles.terrain.forms import NameForm
from battles.views.pages import cleaned
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.tokens import new_token


def _write(request: HttpRequest, viewer: Viewer, work: Callable[[], list[str]]) -> HttpResponse:
    def write() -> str:
        if cautions := work():
            messages.warning(request, " ".join(cautions))
        return ""

    return write_to_map(request, viewer, write)


@require_POST
@seat_page
@limited(allowances.GENERATORS)
def generate(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def work() -> list[str]:
        asked = cleaned(GenerateForm(request.POST))
        seed = asked["seed"] or editor_of(viewer.battle).seed_from(new_token())
        return laying.generate_for_battle(actor=viewer.acting_as(), seed=seed, owned=asked["owned"])

    if request.POST.get("offers_owned"):
        request.session["only_owned"] = bool(request.POST.get("owned"))
    return _write(request, viewer, work)


@require_POST
@seat_page
def use_layout(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    actor, chosen = viewer.acting_as(), request.POST.get("layout", "")
    return _write(request, viewer, lambda: laying.use_layout(actor=actor, layout_id=chosen))


@require_POST
@seat_page
def bring_back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    actor, chosen = viewer.acting_as(), request.POST.get("map", "")
    return _write(request, viewer, lambda: laying.bring_back(actor=actor, map_id=chosen))


@require_POST
@seat_page
def save_layout(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def work() -> list[str]:
        layout = terrain.save_layout(
            owner=viewer.acting_as().player,
            name=cleaned(NameForm(request.POST))["name"],
            theatre=viewer.battle.theatre,
            tabletop=tabletop_of(viewer.battle),
        )
        messages.success(request, f"Saved in your layouts as {layout.name}.")
        return []

    return _write(request, viewer, work)
