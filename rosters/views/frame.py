"""The frame of three panes, and what fills it for a roster that has no army data."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from hivewar_site.web import respond
from rosters.models import Roster
from rosters.source.resolve import entries
from rulesdata.army_checks import army_rules, count_roles


def framed(request: HttpRequest, roster: Roster, status: int, more: dict[str, Any]) -> HttpResponse:
    """`more` names the templates `list_pane`, `offer_pane` and, for the third, `pane`."""
    source, army = roster.current.source, roster.army
    known = entries(source) if source.removed or "form" in more else {}
    context = {
        "roster": roster,
        "tab": "units",
        "army": army,
        "report": source.report,
        "removed": [known[unit_id].unit for unit_id in reversed(source.removed)],
        "gap": abs((army.points_limit or 0) - army.points),
        **more,
    }
    if "form" in more:
        context["entry"] = known.get(more.get("unit_id", ""))
        context.setdefault("pane", "rosters/editor_unit.html")
    return respond(request, "rosters/editor.html", context, status=status)


def show_plain(
    request: HttpRequest, roster: Roster, *, status: int = 200, **more: Any
) -> HttpResponse:
    army, rules = roster.army, army_rules()
    counts = count_roles(army)
    counted = {count.role for count in counts}
    context = {
        "list_pane": "rosters/editor_list.html",
        "offer_pane": "rosters/editor_offer.html",
        "role_counts": counts,
        "other_roles": [role for role in rules.roles if rules.cover(army) and role not in counted],
        "has_slots": rules.cover(army),
    }
    return framed(request, roster, status, {**context, **more})
