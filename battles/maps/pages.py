"""What every page with a map shares, and the Terrain page itself."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from string import ascii_lowercase
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe

from battles.access import Viewer, put_secrets_away
from battles.deleted import not_found_if_deleted
from battles.maps.earlier import earlier_maps, is_edited, tabletop_of
from battles.maps.editor import MapEditor, editor_of
from battles.maps.forms import PieceForm, PlaceForm
from battles.maps.overlays import Flag, Grips
from battles.maps.services import removed_from, shelf_for
from battles.table.svg import Layer
from battles.terrain.document import load_piece
from battles.views.pages import attempt, page_context, show
from battles.visibility import BattleView, view_of
from hivewar_site.writes import Refused
from rulesdata.problems import Problem, Severity, breaches


def open_view(viewer: Viewer) -> BattleView:
    """Without the viewer's secrets: players show these pages around."""
    return view_of(viewer.battle, viewer.sees_openly)


def map_url(viewer: Viewer, route: str = "map") -> str:
    return viewer.url(f"{viewer.theatre.namespace}:{route}")


def map_context(
    viewer: Viewer,
    view: BattleView,
    route: str,
    query: Mapping[str, str],
    extra: Iterable[Layer],
    role: str = "img",
) -> dict[str, Any]:
    """`query` is what the page is showing, which its polls must ask for again."""
    editor, here = editor_of(viewer.battle), map_url(viewer, route)
    return page_context(viewer, view, "map") | {
        "here": here,
        "poll_url": f"{here}?{urlencode({**query, 'seen': viewer.version})}",
        "map_tab": route,
        "svg": mark_safe(editor.draw(view, extra, role)),
        "caption": editor.caption(view),
    }


def write_to_map(request: HttpRequest, viewer: Viewer, write: Callable[[], str]) -> HttpResponse:
    """`write` returns the id of the piece to show next, if any."""

    def write_then_show() -> str:
        chosen = write()
        return map_url(viewer) + (f"?{urlencode({'piece': chosen})}" if chosen else "")

    def refused(refusal: Refused) -> HttpResponse:
        with not_found_if_deleted(viewer.battle):
            viewer.battle.refresh_from_db()
        return terrain_page(request, viewer, refusal)

    return attempt(request, write_then_show, refused)


def terrain_page(
    request: HttpRequest, viewer: Viewer, refusal: Refused | None = None
) -> HttpResponse:
    put_secrets_away(request)
    editor, view = editor_of(viewer.battle), open_view(viewer)
    is_open = not view.in_play and not view.is_closed
    can_edit = bool(viewer.seats) and is_open
    markers = editor.markers(view) if is_open else ()
    by_id = {piece.id: piece for piece in (*view.pieces, *markers)}
    chosen = by_id.get((request.POST or request.GET).get("piece", "")) if can_edit else None
    is_checked = is_open and bool(view.pieces)
    problems = list(_marked(editor.problems(view), by_id)) if is_checked else []
    extra: list[Layer] = [Flag(by_id[p.subject], mark) for p, mark in reversed(problems) if mark]
    if can_edit:
        extra.append(Grips(editor, view.pieces, markers, map_url(viewer), chosen))
    query = {"piece": chosen.id} if chosen else {}
    context = map_context(viewer, view, "map", query, extra, "group" if can_edit else "img") | {
        "editor": editor,
        "map_key": mark_safe(editor.key(view)),
        "piece_url": map_url(viewer, "piece"),
        "play_url": map_url(viewer, "play"),
        "can_edit": can_edit,
        "is_checked": is_checked,
        "problems": problems,
        "is_legal": not breaches(problem for problem, _ in problems),
        "rows": _rows(editor, view),
        "tools": _tools(request, viewer, view, can_lay=can_edit),
    }
    if chosen:
        typed = request.POST if request.POST.get("action") == "change" else None
        context |= {
            "chosen": chosen,
            "chosen_title": editor.title_of(chosen),
            "is_marker": chosen in markers,
            "form": PlaceForm(typed, table=view.table, piece=chosen)
            if chosen in markers
            else PieceForm(typed, editor=editor, table=view.table, piece=chosen),
        }
    return show(request, editor.template, context | editor.context(request, view, chosen), refusal)


def _marked(problems: Iterable[Problem], ids: Collection[str]) -> Iterator[tuple[Problem, str]]:
    """Each flagged piece takes a letter, since pieces have numbers of their own."""
    marks: dict[str, str] = {}
    for problem in problems:
        if problem.subject not in ids or problem.severity is Severity.ADVICE:
            yield problem, ""
        else:
            letter = ascii_lowercase[len(marks) : len(marks) + 1] or "!"
            yield problem, marks.setdefault(problem.subject, letter)


def _rows(editor: MapEditor, view: BattleView) -> list[dict[str, Any]]:
    order = list(editor.kinds)
    listed = sorted(
        editor.listed(view),
        key=lambda row: (not row[0].number, row[0].number, order.index(row[0].kind)),
    )
    return [{"piece": p, "title": editor.title_of(p), "remarks": said} for p, said in listed]


def _tools(
    request: HttpRequest, viewer: Viewer, view: BattleView, *, can_lay: bool
) -> dict[str, Any]:
    """What tools.html shows; nothing, to spectators."""
    battle, player, editor = viewer.battle, viewer.player, editor_of(viewer.battle)
    if player is None or not viewer.seats:
        return {}
    tools: dict[str, Any] = {
        "seed": editor.seed_of(battle) if view.pieces else "",
        "typed": request.POST,
        "urls": {
            route.replace("-", "_"): map_url(viewer, route)
            for route in ("generate", "use-layout", "bring-back", "save-layout")
        },
    }
    if can_lay:
        shelf, removal = list(shelf_for(player, battle)), removed_from(battle).first()
        tools |= {
            "is_edited": bool(view.pieces) and is_edited(battle, tabletop_of(battle)),
            "shelf": shelf,
            "only_owned": shelf and request.session.get("only_owned"),
            "layouts": player.layouts.filter(theatre=battle.theatre),
            "earlier": list(earlier_maps(battle)),
            "removal": removal,
            "removal_title": removal and editor.title_of(load_piece(removal.piece)),
        }
    return tools
