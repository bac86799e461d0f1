from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from battles.access import Viewer, put_secrets_away, seat_page
from battles.terrain import services as terrain
from battles.terrain.forms import NameForm
from battles.theatres.hive_war.battlefield import battlefield_svg, canvas_box
from battles.theatres.hive_war.city.names import seed_from
from battles.theatres.hive_war.city_tools import services
from battles.theatres.hive_war.city_tools.forms import GenerateForm
from battles.views.pages import attempt, cleaned, page_context, show
from battles.visibility import view_of
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused


def _write(request: HttpRequest, viewer: Viewer, work: Callable[[], list[str]]) -> HttpResponse:
    def write() -> str:
        if cautions := work():
            messages.warning(request, " ".join(cautions))
        return viewer.url("hive_war:map")

    def refused(refusal: Refused) -> HttpResponse:
        put_secrets_away(request)
        view = view_of(viewer.battle)
        picture = mark_safe(battlefield_svg(view.details, box=canvas_box(view.details)))
        context = {**page_context(viewer, view, "map"), "picture": picture}
        return show(request, "battles/hive_war/city_refused.html", context, refusal)

    return attempt(request, write, refused)


@require_POST
@seat_page
def generate(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def work() -> list[str]:
        asked = cleaned(GenerateForm(request.POST))
        seed = asked["seed"] or seed_from(new_token())
        return services.generate_for_battle(
            actor=viewer.acting_as(), seed=seed, owned=asked["owned"]
        )

    if request.POST.get("offers_owned"):
        request.session["only_owned"] = bool(request.POST.get("owned"))
    return _write(request, viewer, work)


@require_POST
@seat_page
def use_layout(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    actor, chosen = viewer.acting_as(), request.POST.get("layout", "")
    return _write(request, viewer, lambda: services.use_layout(actor=actor, layout_id=chosen))


@require_POST
@seat_page
def bring_back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    actor, chosen = viewer.acting_as(), request.POST.get("map", "")
    return _write(request, viewer, lambda: services.bring_back(actor=actor, map_id=chosen))


@require_POST
@seat_page
def save_layout(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def work() -> list[str]:
        layout = terrain.save_layout(
            owner=viewer.acting_as().player,
            name=cleaned(NameForm(request.POST))["name"],
            theatre=viewer.battle.theatre,
            tabletop=terrain.tabletop_of(viewer.battle),
        )
        messages.success(request, f"Saved in your layouts as {layout.name}.")
        return []

    return _write(request, viewer, work)


urlpatterns = [
    path("<slug:key>/hive-war/city/generate/", generate, name="generate"),
    path("<slug:key>/hive-war/city/use-layout/", use_layout, name="use-layout"),
    path("<slug:key>/hive-war/city/bring-back/", bring_back, name="bring-back"),
    path("<slug:key>/hive-war/city/save-layout/", save_layout, name="save-layout"),
]
