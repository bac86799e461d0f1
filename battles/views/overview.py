"""A battle's front page, which both players may look at together, and what is done from it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from battles.access import Viewer, battle_page, held_seats, put_secrets_away, seat_page
from battles.forms import OpponentForm, ReopenForm
from battles.models import Battle, Mode, Seat
from battles.services import arranged, sealing, seats
from battles.views.pages import attempt, cleaned, page_context, seen_number, show
from battles.visibility import view_of
from hivewar_site.accounts.players import current_player, guest_return_path
from hivewar_site.address import absolute_url
from hivewar_site.writes import Refused


@require_GET
@battle_page
def battle(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _page(request, viewer)


@require_GET
@never_cache
def watch(request: HttpRequest, token: str) -> HttpResponse:
    """Where a printed QR code leads: to the spectator's view, unless the browser has a seat."""
    found = get_object_or_404(Battle, watch_token=token)
    is_playing = held_seats(found, current_player(request))
    return redirect("battles:battle", found.public_id if is_playing else token)


@require_POST
@seat_page
def reopen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def ask() -> None:
        holds_both = len(viewer.letters) > 1
        if viewer.shares_device and "agreed" not in request.POST:
            raise Refused("Both players must agree to reopen the set-up.")
        reason = "" if holds_both else cleaned(ReopenForm(request.POST))["reason"]
        sealing.ask_to_reopen(actor=viewer.acting_as(), reason=reason, consented=holds_both)

    return act_on_overview(request, viewer, ask)


@require_POST
@seat_page
def answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return act_on_overview(
        request,
        viewer,
        lambda: sealing.answer_reopening(
            actor=viewer.acting_as(), seen=seen_number(request), agree="agree" in request.POST
        ),
    )


@require_POST
@seat_page
def reissue(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def offer_afresh() -> None:
        data = cleaned(OpponentForm(request.POST, has_secrets=viewer.theatre.has_secrets))
        seats.reissue_seat(actor=viewer.acting_as(), mode=data["mode"], name=data["opponent_name"])

    return act_on_overview(request, viewer, offer_afresh)


@require_POST
@seat_page
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def give_up() -> str:
        if viewer.is_host:
            seats.delete_battle(actor=viewer.acting_as())
        else:
            seats.leave_seat(actor=viewer.acting_as())
        messages.success(request, "The battle is deleted." if viewer.is_host else "You have left.")
        return reverse("battles:list")

    return attempt(request, give_up, lambda refusal: _page(request, viewer, refusal))


@require_POST
@seat_page
def keep(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    token = request.POST.get("seat", "")
    return act_on_overview(
        request, viewer, lambda: arranged.keep_seat(actor=viewer.acting_as(), invite_token=token)
    )


@require_POST
@seat_page
def give_back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def write() -> str:
        kept = (seat.pk for seat in viewer.seats if str(seat.pk) == request.POST.get("seat"))
        arranged.return_seat(actor=viewer.acting_as(), seat_id=next(kept, 0))
        return reverse("battles:watch", args=[viewer.battle.watch_token])

    return attempt(request, write, lambda refusal: _page(request, viewer, refusal))


def act_on_overview(request: HttpRequest, viewer: Viewer, act: Callable[[], None]) -> HttpResponse:
    def write() -> str:
        act()
        return viewer.url("battles:battle")

    return attempt(request, write, lambda refusal: _page(request, viewer, refusal))


def _page(request: HttpRequest, viewer: Viewer, refusal: Refused | None = None) -> HttpResponse:
    put_secrets_away(request)
    view = view_of(viewer.battle, viewer.sees_openly)
    context = page_context(viewer, view, "battle", viewer.url("battles:battle"))
    context |= view.theatre.page_context(viewer, view) | _seat_links(viewer)
    sent = request.POST if "mode" in request.POST else None
    context["opponent_form"] = OpponentForm(
        sent, has_secrets=view.theatre.has_secrets, initial={"mode": view.mode}
    )
    return show(request, view.theatre.battle_template, context, refusal)


def _seat_links(viewer: Viewer) -> dict[str, Any]:
    """Links that let someone into a seat, for the one person who may have each."""
    links: dict[str, Any] = {}
    if viewer.is_host:
        open_seat = Seat.objects.filter(battle=viewer.battle, player=None).first()
        if open_seat:
            links["invite_url"] = absolute_url(
                reverse("battles:join", args=[open_seat.invite_token])
            )
        links["can_delete"] = open_seat is not None or viewer.battle.mode != Mode.LINKED
    if viewer.battle.part_of and viewer.player:
        links["to_lend"] = [
            (seat, absolute_url(reverse("battles:join", args=[seat.invite_token])))
            for seat in arranged.seats_to_lend(viewer.battle, viewer.player)
        ]
    if viewer.player and viewer.player.user_id is None:
        links["return_url"] = absolute_url(guest_return_path(viewer.player))
    return links
