"""The Sight, Questions and Movement pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from battles.access import Viewer, battle_page
from battles.maps.pages import map_context, map_url, open_view
from battles.play.game import LETTERS, enemy
from battles.table.svg import Layer
from battles.theatres.terrain_40k.areas import areas_of
from battles.theatres.terrain_40k.helper.fields import Units
from battles.theatres.terrain_40k.helper.marks import Models, Sightline
from battles.theatres.terrain_40k.helper.movement_form import MovementForm
from battles.theatres.terrain_40k.helper.sight_forms import (
    MOST_MODELS,
    LookForm,
    MapForm,
    QuestionsForm,
)
from battles.theatres.terrain_40k.survey import survey
from battles.theatres.terrain_40k.units import units_of
from battles.views.pages import page_context, show
from battles.visibility import BattleView
from rulesdata.terrain_40k import movement as moves
from rulesdata.terrain_40k.pack import pack
from rulesdata.terrain_40k.sight import BS_PENALTY, Verdict, judge, numbered

FOLDER = "battles/terrain_40k/helper"


@require_GET
@battle_page
def sight(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    view = open_view(viewer)
    form = MapForm(request.GET, _units(view), view.table)
    context: dict[str, Any] = {"form": form, "most_models": MOST_MODELS}
    layers: list[Layer]
    if form.is_valid() and all(map(form.places, LETTERS)):
        one, other = map(form.squad, LETTERS)
        found = survey(areas_of(view.pieces), one, other, form.look)
        layers = [Sightline(found, one.places, other.places)]
        for letter, unit, seen in zip(LETTERS, (one, other), found.verdicts[::-1], strict=True):
            layers.append(Models(letter, unit.places, unit.base_mm, unit.detection, seen.hidden))
        context |= {
            "found": found,
            "within": list(zip(LETTERS, found.within, strict=True)),
            "findings": _findings(form, found.verdicts, (len(other.places), len(one.places))),
        }
    else:
        layers = [Models(letter, form.places(letter)) for letter in LETTERS]
    context |= map_context(viewer, view, "sight", {}, layers) | _polled(request, viewer, "sight")
    return show(request, f"{FOLDER}/sight.html", context)


@require_GET
@battle_page
def questions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    view = open_view(viewer)
    form = QuestionsForm(request.GET, _units(view))
    context = page_context(viewer, view, "map") | _polled(request, viewer, "questions")
    if form.is_valid():
        one, other = (judge([form.model(to)], [[form.line_to(to)]]) for to in LETTERS[::-1])
        context["findings"] = _findings(form, (one, other), (1, 1))
    return show(request, f"{FOLDER}/questions.html", context | {"form": form})


@require_GET
@battle_page
def movement(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    view = open_view(viewer)
    form = MovementForm(request.GET, _units(view))
    context = page_context(viewer, view, "map") | _polled(request, viewer, "movement")
    if form.is_valid() and form.cleaned_data["height"] is not None:
        context["ways"] = _ways(form)
    return show(request, f"{FOLDER}/movement.html", context | {"form": form})


def _polled(request: HttpRequest, viewer: Viewer, route: str) -> dict[str, Any]:
    """A poll asks the same question again, since the tracker may have changed the answer."""
    here, query = map_url(viewer, route), request.GET.copy()
    query["seen"] = str(viewer.version)
    return {"here": here, "poll_url": f"{here}?{query.urlencode()}", "map_tab": route}


def _units(view: BattleView) -> Units:
    return {letter: units_of(view.game, letter) for letter in LETTERS}


def _findings(
    form: LookForm, verdicts: tuple[Verdict, Verdict], sizes: tuple[int, int]
) -> list[dict[str, Any]]:
    return [
        {
            "letter": letter,
            "watcher": form.name(letter),
            "target": form.name(enemy(letter)),
            "verdict": verdict,
            "only": numbered(verdict.seen) if 0 < len(verdict.seen) < size else "",
            "penalty": BS_PENALTY,
            "reasons": [(pack().rules[each.rule], each) for each in verdict.reasons],
        }
        for letter, verdict, size in zip(LETTERS, verdicts, sizes, strict=True)
    ]


def _ways(form: MovementForm) -> list[dict[str, Any]]:
    given = form.cleaned_data
    model, stable, left = form.model, not given["unstable"], given["move"]
    section = (model, form.feature, form.figure("height"), form.figure("across"))
    ways = (
        ("Cross it", moves.cross(*section), True),
        ("End the move on top", moves.end_on(*section, stable=stable), True),
        ("Be set up on top", moves.set_up_on(model, given["height"], stable=stable), False),
        ("Pass through its floors", moves.pass_floors(model, form.feature), False),
    )
    return [
        {
            "name": name,
            "way": way,
            "has_cost": is_move and way.allowed,
            "short": is_move and left is not None and max(0, round(way.cost - left, 2)),
        }
        for name, way, is_move in ways
    ]
