"""The Measure page: the way between two points, round walls and closed doors. It writes nothing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from battles.access import Viewer, battle_page, put_secrets_away
from battles.maps.overlays import ALARM, EMBER, Ends
from battles.maps.pages import map_context, open_view
from battles.table.geometry import Point
from battles.table.layers import Dashed
from battles.table.pieces import Piece
from battles.table.svg import PAPER, Frame, Layer, element
from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.board.marks import CLOSED
from battles.theatres.zone_mortalis.board.walking import walk
from battles.theatres.zone_mortalis.map.editor import as_it_stands
from battles.theatres.zone_mortalis.map.forms import MeasureForm
from battles.views.pages import show


@dataclass(frozen=True)
class Tape:
    path: tuple[Point, ...]

    def draw(self, frame: Frame) -> Iterator[str]:
        line = {"d": frame.path(self.path), "fill": "none", "stroke_linejoin": "round"}
        yield element("path", **line, stroke=PAPER, stroke_width=3.6)
        yield element("path", **line, stroke=EMBER, stroke_width=1.8)


@dataclass(frozen=True)
class Shut:
    """A door that is only supposed closed, for this measurement."""

    door: Piece

    def draw(self, frame: Frame) -> Iterator[str]:
        yield element("path", d=frame.path(self.door.outline) + "Z", fill=ALARM, fill_opacity=0.6)


@require_GET
@battle_page
def measure(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    view = open_view(viewer)
    shut = {n for n, look in as_it_stands(view).doors.items() if look.state == CLOSED}
    doors = {door.number: door for door in doors_in(view.pieces)}
    form = MeasureForm(request.GET, table=view.table, doors=[n for n in doors if n not in shut])
    start, end = form.point("from"), form.point("to")
    layers: list[Layer] = [Shut(doors[number]) for number in sorted(form.closed)]
    found: dict[str, Any] = {"form": form, "has_start": start is not None, "shut": sorted(shut)}
    if start and end:
        way = walk(view.pieces, start, end, shut | form.closed)
        layers.append(Tape(way.path) if way else Dashed(start, end))
        found |= {
            "is_measured": True,
            "way": way,
            "straight": math.dist(start, end),
            "passed": [doors[number] for number in way.doors] if way else [],
        }
    context = map_context(viewer, view, "measure", form.query, [*layers, Ends(start, end, "SE")])
    return show(request, "battles/zone_mortalis/map/measure.html", context | found)
