"""The Measure page: what lies between two points. It writes nothing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from battles.access import Viewer, battle_page, put_secrets_away
from battles.maps.overlays import Ends
from battles.maps.pages import map_context, open_view
from battles.table.svg import Layer
from battles.theatres.hive_war.map.editor import as_it_stands
from battles.theatres.hive_war.map.forms import MeasureForm
from battles.theatres.hive_war.map.overlays import SightLine
from battles.theatres.hive_war.play.opening import is_night
from battles.theatres.hive_war.sight import (
    TANK_TRAPS,
    Sight,
    cover_at,
    has_fortified_position,
    trace,
)
from battles.theatres.hive_war.terrain import BUILDING, title_of
from battles.views.pages import show
from battles.visibility import BattleView, view_of
from rulesdata.hive_war.pack import figure


@require_GET
@battle_page
def measure(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    view = open_view(viewer)
    (brief, ruins), form = as_it_stands(view), MeasureForm(request.GET, table=view.table)
    firer, target = form.point("from"), form.point("to")
    is_dark = view.in_play and is_night(view.game, view.game.turn)
    sight = None
    if firer and target:
        night = is_dark or form.cleaned_data["night"]
        sight = trace(brief.pieces, firer, target, ruins=ruins, is_night=night)
    layers: list[Layer] = [SightLine(firer, target, sight), Ends(firer, target, "FT")]
    context = map_context(viewer, view, "measure", form.query, layers)
    context |= {"form": form, "is_dark": is_dark, "has_firer": firer is not None}
    if sight:
        context |= _findings(viewer, view, sight, form)
    return show(request, "battles/hive_war/map/measure.html", context)


def _findings(viewer: Viewer, view: BattleView, sight: Sight, form: MeasureForm) -> dict[str, Any]:
    ruin = sight.target_ruin
    is_fortified = ruin is not None and _is_fortified(viewer, view, ruin.number)
    return {
        "sight": sight,
        "crossings": [(title_of(each.piece), each) for each in sight.crossings],
        "cover": cover_at(sight, form.shot(is_fortified=is_fortified)),
        "is_fortified": is_fortified,
        "in_building": any(piece.kind == BUILDING for piece in sight.target_in),
        "behind_tank_traps": any(piece.kind == TANK_TRAPS for piece in sight.obstacles),
        "obstacle_reach": figure("obstacles", "reach"),
    }


def _is_fortified(viewer: Viewer, view: BattleView, number: int) -> bool:
    """As far as this viewer may know: revealed in play, or their own side's secret."""
    _, ruins = as_it_stands(view)
    if number in ruins and ruins[number].fortified:
        return True
    brief = view.details
    if viewer.seats and not viewer.shares_device and not viewer.sees_openly:
        brief = view_of(viewer.battle, viewer.letters).details
    return has_fortified_position(brief, number)
