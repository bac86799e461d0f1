"""The Markers pages: what everyone may see, and each side's own, where it places things."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, go_to, put_secrets_away, seat_page, secret_page
from battles.play.game import enemy
from battles.theatres.hive_war.battlefield import battlefield_svg, canvas_box
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment import zone_of
from battles.theatres.hive_war.markers import consent, services
from battles.theatres.hive_war.markers.cards import Card
from battles.theatres.hive_war.markers.checklist import Item, checklist, hand_layers, in_hand
from battles.theatres.hive_war.markers.checks import check_markers
from battles.theatres.hive_war.markers.forms import (
    MarkerForm,
    PickForm,
    RollForm,
    SlotForm,
    TargetForm,
)
from battles.theatres.hive_war.markers.kinds import Siting, is_secret, sitings
from battles.theatres.hive_war.markers.listing import placements
from battles.views.pages import attempt, cleaned, page_context, show
from battles.visibility import BattleView, view_of
from hivewar_site.accounts.views.common import next_path
from hivewar_site.writes import Refused, Stale
from rulesdata.problems import breaches

KEY = "Side A's markers are square and side B's are round. Hollow, dashed ones are secret."


@require_GET
@battle_page
def open_markers(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """For spectators and a shared device. Anyone else has a page of their own."""
    if viewer.seats and not viewer.shares_device:
        return go_to(request, viewer.url("hive_war:markers", viewer.letters[0]))
    if viewer.shares_device:
        put_secrets_away(request)
    view = view_of(viewer.battle)
    brief: Brief = view.details
    context = page_context(viewer, view, "map", viewer.url("hive_war:open-markers")) | {
        "svg": mark_safe(battlefield_svg(brief, box=canvas_box(brief))),
        "caption": KEY,
        "tables": [_table(view, side.letter) for side in view.sides],
    }
    return show(request, "battles/hive_war/markers/open.html", context)


@require_GET
@secret_page
def markers(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    return _page(request, viewer, letter)


@require_POST
@secret_page
def aim(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    def save() -> None:
        data = cleaned(TargetForm(request.POST, siting=_siting(request, viewer, letter)))
        services.aim_pick(
            actor=viewer.acting_as(letter),
            pick_id=data["pick"],
            ruins=data.get("ruins", []),
            note=data["note"],
            seen=data["seen"],
        )

    return _act(request, viewer, letter, save)


@require_POST
@secret_page
def place(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    def save() -> None:
        actor, slot = viewer.acting_as(letter), cleaned(SlotForm(request.POST))
        if "lift" in request.POST:
            services.lift_marker(actor=actor, pick_id=slot.pop("pick"), **slot)
            return
        siting = _siting(request, viewer, letter)
        data = cleaned(MarkerForm(request.POST, siting=siting, index=slot["index"]))
        services.place_marker(actor=actor, pick_id=data.pop("pick"), **data)

    return _act(request, viewer, letter, save)


@require_POST
@secret_page
def roll(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    def save() -> None:
        data = cleaned(RollForm(request.POST))
        services.roll_count(actor=viewer.acting_as(letter), pick_id=data.pop("pick"), **data)

    return _act(request, viewer, letter, save)


@require_POST
@secret_page
def show_ruin(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    def save() -> None:
        data = cleaned(PickForm(request.POST))
        services.show_ruin(actor=viewer.acting_as(letter), pick_id=data["pick"], seen=data["seen"])

    return _act(request, viewer, letter, save)


@require_POST
@secret_page
def ask_to_move(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    actor, both = viewer.acting_as(letter), set(request.POST.getlist("ticked")) == {"A", "B"}
    return _act(request, viewer, letter, lambda: consent.ask_to_move(actor=actor, both_ticked=both))


@require_POST
@seat_page
def answer_move(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Its form can stand on any page, so it goes back there, with a message if it is refused."""
    back = next_path(request) or viewer.url("battles:battle")

    def answer() -> str:
        request_id, agree = request.POST.get("request", ""), "agree" in request.POST
        consent.answer_move(actor=viewer.acting_as(), request_id=request_id, agree=agree)
        return back

    def refused(refusal: Refused) -> HttpResponse:
        messages.warning(request, str(refusal))
        return go_to(request, back)

    return attempt(request, answer, refused)


def _siting(request: HttpRequest, viewer: Viewer, letter: str) -> Siting:
    side = view_of(viewer.battle, [letter]).details.side(letter)
    for siting in sitings(side):
        if siting.pick.id == request.POST.get("pick"):
            return siting
    raise Stale("That pick has been removed.")


def _act(
    request: HttpRequest, viewer: Viewer, letter: str, act: Callable[[], None]
) -> HttpResponse:
    def write() -> str:
        act()
        held = {"pick": request.POST.get("pick", "")[:40]}
        # After a new marker comes the pick's next one; one that was moved stays in hand.
        if request.POST.get("seen") != "0" and "index" in request.POST:
            held["index"] = request.POST["index"][:2]
        return f"{viewer.url('hive_war:markers', letter)}?{urlencode(held)}"

    return attempt(request, write, lambda refusal: _page(request, viewer, letter, refusal))


def _page(
    request: HttpRequest, viewer: Viewer, letter: str, refusal: Refused | None = None
) -> HttpResponse:
    view, here = view_of(viewer.battle, [letter]), viewer.url("hive_war:markers", letter)
    brief: Brief = view.details
    side, asked = brief.side(letter), request.POST or request.GET
    items, has_map = checklist(brief, side), bool(brief.pieces or side.markers)
    move = consent.move_requests(viewer.battle).get(letter)
    context: dict[str, Any] = page_context(viewer, view, "map", here) | {
        "here": here,
        "side": view.side(letter),
        "opponent": view.side(enemy(letter)),
        "opposing": _table(view, enemy(letter)),
        "items": items,
        "has_map": has_map,
        "has_zones": zone_of(brief, letter) is not None,
        "caption": KEY,
        "may_ask": consent.needs_consent(viewer.battle)
        and not (move or view.is_closed)
        and any(is_secret(pick) for pick in side.loadout.picks),
    }

    def card(item: Item, index: int) -> Card:
        return Card(
            item,
            index,
            view,
            needs_consent=consent.needs_consent(viewer.battle),
            move=move,
            has_consent=consent.covers(viewer.battle, move, item.siting.pick.id),
            refused=request.POST,
            was_stale=isinstance(refusal, Stale),
        )

    layers = []
    if has_map and items:
        item, index = in_hand(items, asked.get("pick", ""), asked.get("index", ""))
        context["held"] = card(item, index)
        context["poll_url"] += "&" + urlencode({"pick": item.siting.pick.id, "index": index})
        layers = hand_layers(brief, side, item.siting, index)
    else:
        context["cards"] = [card(item, 0) for item in items]
    if has_map:
        context["svg"] = mark_safe(battlefield_svg(brief, extra=layers, box=canvas_box(brief)))
    return show(request, "battles/hive_war/markers/own.html", context, refusal)


def _table(view: BattleView, letter: str) -> dict[str, Any]:
    brief: Brief = view.details
    side = brief.side(letter)
    return {
        "side": view.side(letter),
        "rows": placements(brief, side),
        "problems": breaches(check_markers(brief, side)),
    }
