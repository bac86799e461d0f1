"""Taking a seat by invitation, and passing a shared device between two."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.access import Viewer, held_seats, put_secrets_away, seat_page, take_in_hand
from battles.forms import GuestForm
from battles.models import Seat
from battles.play.game import enemy
from battles.services.seats import claim_seat
from battles.views.pages import attempt, cleaned, page_context
from battles.visibility import view_of
from hivewar_site.accounts.players import current_player, start_guest
from hivewar_site.accounts.views.common import next_path
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused


@require_http_methods(["GET", "POST"])
@never_cache
@limited(allowances.JOINS)
def join(request: HttpRequest, token: str) -> HttpResponse:
    player = current_player(request)
    form = GuestForm(request.POST if request.method == "POST" else None)

    def claim() -> str:
        who = player or start_guest(request, cleaned(form)["name"])
        battle = claim_seat(invite_token=token, player=who)
        # Saved with the seat, so that a second tap, which overtakes this reply, finds it.
        request.session.save()
        return battle.get_absolute_url()

    def page(refusal: Refused | None = None) -> HttpResponse:
        seat = Seat.objects.filter(invite_token=token).select_related("side__battle").first()
        if seat and not seat.is_open and held_seats(seat.side.battle, player):
            return redirect(seat.side.battle)
        if seat is None or not seat.is_open:
            return render(request, "battles/invitation_gone.html", status=410 if seat else 404)
        # A session from the start gives both halves of a double tap the same one.
        request.session["invited"] = True
        view = view_of(seat.side.battle)
        context = {
            "view": view,
            "host": view.side(enemy(seat.side.letter)),
            "setting": view.theatre.settings_of([seat.side.battle]).get(seat.side.battle_id),
            "mission": view.theatre.missions().get(view.mission),
            "player": player,
            "named": seat.player,
            "is_own_invitation": bool(held_seats(seat.side.battle, player)),
            "form": form,
        }
        status = refusal.status if refusal else 200
        return render(request, "battles/join.html", context, status=status)

    return attempt(request, claim, page) if request.method == "POST" else page()


@require_http_methods(["GET", "POST"])
@seat_page
def hand_over(request: HttpRequest, viewer: Viewer, letter: str) -> HttpResponse:
    viewer.seat(letter)
    view = view_of(viewer.battle)
    if request.method == "POST" or not viewer.hands_over:
        take_in_hand(request, viewer, letter)
        onward = viewer.url("battles:battle")
        if view.theatre.seals_picks:
            onward = viewer.url(f"{view.theatre.namespace}:picks", letter)
        return HttpResponseRedirect(next_path(request) or onward)
    put_secrets_away(request)
    context = {"side": view.side(letter), "opponent": view.side(enemy(letter))}
    return render(request, "battles/hand_over.html", page_context(viewer, view, "picks") | context)
