"""The builder's page with one unit chosen, and changes to that unit's options."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from hivewar_site.writes import Refused, write_once
from rosters.access import owner_required
from rosters.armydata.library import DataUnavailable
from rosters.builder.page import GONE, show
from rosters.builder.services import Edit, draft_of, prepare_edit
from rosters.builder.unit.orders import BadOrder, read_orders
from rosters.builder.unit.pane import pane_of
from rosters.builder.unit.services import change_options
from rosters.models import Roster


@require_http_methods(["GET", "HEAD", "POST"])
@owner_required
def line(request: HttpRequest, roster: Roster, node_id: str) -> HttpResponse:
    if request.method != "POST":
        return show_line(request, roster, node_id)

    def change(edit: Edit) -> str:
        try:
            orders = read_orders(request.POST.dict())
        except BadOrder as error:
            raise Refused(str(error)) from error
        opened = change_options(edit, unit_id=node_id, orders=orders)
        # Without scripts, this is what brings the player back to the same place, unfolded.
        place = opened or (orders[-1].line if orders else node_id)
        return f"{request.path}?open={place}#line-{place}"

    try:
        return write_once(request, prepare_edit(roster, change))
    except Refused as error:
        return show_line(request, roster, node_id, status=error.status, refusal=str(error))


def show_line(
    request: HttpRequest, roster: Roster, node_id: str, *, status: int = 200, refusal: str = ""
) -> HttpResponse:
    try:
        draft = draft_of(roster) if roster.current.source.data_set else None
    except DataUnavailable:
        return show(request, roster, status=status)
    node = draft.build.find(node_id) if draft else None
    if draft is None or node is None or node.kind != "selection":
        return show(request, roster, status=409, refusal=GONE)
    return show(
        request,
        roster,
        status=status,
        refusal=refusal,
        draft=draft,
        pane="rosters/builder/unit.html",
        chosen=node.top.id,
        line=node.top,
        unit_pane=pane_of(draft, roster.army, node.top, request.GET.get("open", node_id)),
    )
