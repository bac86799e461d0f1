"""Who may open a battle's pages, and for which side."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from battles import polls
from battles.models import Battle, Mode, Seat
from battles.services.acting import Actor
from battles.services.results import confirm_overdue
from battles.theatres.base import Theatre, theatres
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import current_player
from hivewar_site.prepared import Prepared
from hivewar_site.web import is_htmx

View = Callable[..., HttpResponse]
IN_HAND = "side_in_hand"


@dataclass(frozen=True)
class Viewer:
    battle: Battle
    key: str
    """The battle's name in this viewer's links: a spectator never learns the players' one."""
    player: Player | None = None
    seats: tuple[Seat, ...] = ()
    """The seats that they hold or keep."""

    @property
    def theatre(self) -> Theatre:
        return theatres()[self.battle.theatre]

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(sorted({seat.side.letter for seat in self.seats}))

    @property
    def is_host(self) -> bool:
        """Nobody is, of a battle that was arranged for its players."""
        is_opener = self.player is not None and self.player.pk == self.battle.host_id
        return bool(self.seats) and is_opener and not self.battle.part_of

    @property
    def shares_device(self) -> bool:
        return len(self.letters) > 1 and self.battle.mode != Mode.SOLO

    @property
    def hands_over(self) -> bool:
        return self.shares_device and self.theatre.has_secrets

    @property
    def sees_openly(self) -> tuple[str, ...]:
        """The sides whose secrets may stand on a page that both players look at."""
        return self.letters if self.battle.mode == Mode.SOLO else ()

    @property
    def sees_privately(self) -> tuple[str, ...]:
        """The sides whose secrets may show with no hand-over: none, on a shared device."""
        return () if self.shares_device else self.letters

    @property
    def version(self) -> str:
        """Changes when anything does that this viewer may see, and only then."""
        return self.version_at(self.battle.version)

    def version_at(self, public_version: int) -> str:
        own = () if self.shares_device else (seat.side.version for seat in self.seats)
        return "-".join(map(str, (public_version, *own)))

    def seat(self, letter: str) -> Seat:
        """Their own before one that they keep."""
        for seat in sorted(self.seats, key=lambda seat: seat.keeper_id is not None):
            if seat.side.letter == letter:
                return seat
        raise Http404

    def acting_as(self, letter: str | None = None) -> Actor:
        if self.player is None or not self.seats:
            raise Http404
        return Actor(self.battle.pk, self.player, self.seat(letter or self._own_letter).pk)

    @property
    def _own_letter(self) -> str:
        return min(self.seats, key=lambda seat: seat.keeper_id is not None).side.letter

    def url(self, name: str, *args: str) -> str:
        return reverse(name, args=[self.key, *args])


_battle = Prepared(lambda key: Battle.objects.filter(Q(public_id=key) | Q(watch_token=key)))
_held_seats = Prepared(
    lambda battle, player: Seat.objects.select_related("side").filter(
        Q(player=player) | Q(keeper=player), battle=battle
    )
)


def held_seats(battle: Battle, player: Player | None) -> tuple[Seat, ...]:
    return tuple(_held_seats(battle.pk, player.pk)) if player else ()


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that leaves the page, even when htmx is asking."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def battle_page(view: View) -> View:
    """Pass a Viewer, player or spectator, and answer a poll that has nothing new."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        battle = _battle.first(key)
        if battle and battle.confirm_after and request.method == "GET" and confirm_overdue():
            battle = _battle.first(key)
        if battle is not None and key == battle.watch_token:
            viewer = Viewer(battle, key)
        else:
            player = current_player(request)
            if player is None:
                return go_to(request, redirect_to_login(request.path).url)
            if battle is None:
                raise Http404
            viewer = Viewer(battle, key, player, held_seats(battle, player))
            if not viewer.seats:
                return _turn_away(request, battle, player)
        if not _is_its_route(request, battle):
            raise Http404
        if request.method == "GET" and "seen" in request.GET:
            polls.remember(request, partial(_version_now, key, viewer.player))
            if request.GET["seen"] == viewer.version:
                return HttpResponse(status=204)
        return view(request, viewer, **kwargs)

    return guarded


def seat_page(view: View) -> View:
    """As `battle_page`, for the players alone."""

    @battle_page
    @wraps(view)
    def guarded(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponse:
        if not viewer.seats:
            raise Http404
        return view(request, viewer, **kwargs)

    return guarded


def secret_page(view: View) -> View:
    """As `seat_page`, for one side's secrets. A shared device must be in that side's hand."""

    @seat_page
    @wraps(view)
    def guarded(request: HttpRequest, viewer: Viewer, letter: str, **kwargs: Any) -> HttpResponse:
        viewer.seat(letter)
        if viewer.hands_over and request.session.get(IN_HAND) != [viewer.key, letter]:
            # The hand-over leads on to the picks, where a theatre has them.
            comes_back = request.path.endswith(".pdf") or not viewer.theatre.seals_picks
            query = {"next": request.get_full_path()} if comes_back else {}
            hand_over = reverse("battles:hand-over", args=[viewer.key, letter], query=query)
            return go_to(request, hand_over)
        return view(request, viewer, letter=letter, **kwargs)

    return guarded


def take_in_hand(request: HttpRequest, viewer: Viewer, letter: str) -> None:
    request.session[IN_HAND] = [viewer.key, letter]


def put_secrets_away(request: HttpRequest) -> None:
    """After this, going Back on a shared device meets the hand-over screen."""
    if "seen" not in request.GET:
        request.session.pop(IN_HAND, None)


def _version_now(key: str, player: Player | None) -> str | None:
    """None where `battle_page` has more to do than compare versions."""
    battle = _battle.first(key)
    if battle is None or battle.confirm_after:
        return None
    seats = held_seats(battle, player)
    return Viewer(battle, key, player, seats).version if seats or player is None else None


def _is_its_route(request: HttpRequest, battle: Battle) -> bool:
    """One theatre's pages know nothing of another's battles."""
    namespace = request.resolver_match.namespace if request.resolver_match else ""
    owners = [slug for slug, theatre in theatres().items() if theatre.namespace == namespace]
    return owners in ([], [battle.theatre])


def _turn_away(request: HttpRequest, battle: Battle, player: Player) -> HttpResponse:
    if not battle.unseated.filter(pk=player.pk).exists():
        raise Http404
    has_secrets = theatres()[battle.theatre].has_secrets
    cleared = ", and its unrevealed secrets were cleared" if has_secrets else ""
    messages.warning(
        request, f"Your seat in this battle was reissued{cleared}. You can still watch."
    )
    return go_to(request, reverse("battles:battle", args=[battle.watch_token]))
