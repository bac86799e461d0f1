"""The Terrain page, and the writes that it sends."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_uppercase
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, put_secrets_away, seat_page
from battles.table.pieces import Piece
from battles.table.svg import Layer
from battles.theatres.hive_war.city.placement import check_city, has_vital_ground
from battles.theatres.hive_war.deployment import depths_allowed
from battles.theatres.hive_war.map import services
from battles.theatres.hive_war.map.forms import KindForm, PieceForm, ZonesForm
from battles.theatres.hive_war.map.overlays import Flag, Grips
from battles.theatres.hive_war.map.pages import Table
from battles.theatres.hive_war.terrain import (
    KINDS,
    RUIN,
    VITAL_GROUND,
    size_of,
    standing,
    title_of,
)
from battles.views.pages import attempt, cleaned, seen_number, show
from battles.visibility import view_of
from hivewar_site.writes import Refused, Stale
from rulesdata.problems import Problem, Severity, breaches


@require_GET
@battle_page
def terrain(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    put_secrets_away(request)
    return _page(request, viewer)


@require_POST
@seat_page
def piece(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        actor, action = viewer.acting_as(), request.POST.get("action")
        if action == "add":
            return services.add(actor=actor, kind=cleaned(KindForm(request.POST))["kind"]).id
        view, seen = view_of(viewer.battle), seen_number(request)
        before = next((p for p in view.pieces if p.id == request.POST.get("piece")), None)
        if before is None:
            raise Stale("That piece is no longer on the table.")
        if action == "remove":
            services.remove(actor=actor, piece=before, seen=seen)
            return ""
        form = PieceForm(request.POST, table=view.table, piece=before)
        cleaned(form)
        after = replace(before, **form.changes(), version=seen)
        services.change(actor=actor, before=before, after=after)
        return before.id

    return _attempt(request, viewer, write)


@require_POST
@seat_page
def zones(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        answers, seen = cleaned(ZonesForm(request.POST)), request.POST.get("zones_seen", "")
        services.agree_zones(actor=viewer.acting_as(), **answers, seen=seen)
        return ""

    return _attempt(request, viewer, write)


def _attempt(request: HttpRequest, viewer: Viewer, write: Callable[[], str]) -> HttpResponse:
    """`write` returns the id of the piece to show next, if any."""

    def write_then_show() -> str:
        chosen = write()
        return viewer.url("hive_war:map") + (f"?{urlencode({'piece': chosen})}" if chosen else "")

    def refused(refusal: Refused) -> HttpResponse:
        viewer.battle.refresh_from_db()
        return _page(request, viewer, refusal)

    return attempt(request, write_then_show, refused)


def _page(request: HttpRequest, viewer: Viewer, refusal: Refused | None = None) -> HttpResponse:
    table = Table.seen_by(viewer)
    view, brief = table.view, table.brief
    can_edit = bool(viewer.seats) and not view.in_play and not view.is_closed
    by_id = {piece.id: piece for piece in brief.pieces}
    chosen = by_id.get((request.POST or request.GET).get("piece", "")) if can_edit else None
    is_checked = bool(by_id) and not view.in_play and not view.is_closed
    problems = list(_marked(check_city(brief), by_id)) if is_checked else []
    extra: list[Layer] = [Flag(by_id[p.subject], mark) for p, mark in reversed(problems) if mark]
    if can_edit:
        extra.append(Grips(brief.pieces, viewer.url("hive_war:map"), chosen.id if chosen else ""))
    query = {"piece": chosen.id} if chosen else {}
    context = table.context("terrain", "hive_war:map", query, extra, "group" if can_edit else "img")
    context |= {
        "can_edit": can_edit,
        "kinds": KINDS,
        "is_checked": is_checked,
        "problems": problems,
        "is_legal": not breaches(problem for problem, _ in problems),
        "rows": list(_rows(table)),
        "has_vital_ground": has_vital_ground(brief),
        "zones_form": ZonesForm(
            request.POST if "zones_seen" in request.POST else None,
            initial={"swapped": brief.zones_swapped, "depth": brief.zone_depth},
        ),
        "zones_seen": services.zones_version(brief.zones_swapped, brief.zone_depth),
        "has_depth": bool(depths_allowed(brief)),
    }
    if chosen:
        typed = request.POST if request.POST.get("action") == "change" else None
        context |= {
            "chosen": chosen,
            "chosen_title": title_of(chosen),
            "chosen_size": size_of(chosen) if chosen.kind == RUIN else None,
            "form": PieceForm(typed, table=brief.table, piece=chosen),
        }
    return show(request, "battles/hive_war/map/terrain.html", context, refusal)


def _marked(problems: list[Problem], pieces: dict[str, Piece]) -> Iterator[tuple[Problem, str]]:
    """Each flagged piece takes a letter, since numbers are the ruins'."""
    marks: dict[str, str] = {}
    for problem in problems:
        if problem.subject not in pieces or problem.severity is Severity.ADVICE:
            yield problem, ""
        else:
            letter = ascii_uppercase[len(marks) : len(marks) + 1].lower() or "!"
            yield problem, marks.setdefault(problem.subject, letter)


def _rows(table: Table) -> Iterator[dict[str, Any]]:
    order = list(KINDS)
    pieces = standing(table.brief.pieces, table.ruins)
    for each in sorted(pieces, key=lambda p: (not p.number, p.number, order.index(p.kind))):
        yield {
            "piece": each,
            "title": title_of(each),
            "size": size_of(each) if each.kind == RUIN else None,
            "state": table.ruins.get(each.number),
            "is_vital": each.number == VITAL_GROUND and has_vital_ground(table.brief),
        }
