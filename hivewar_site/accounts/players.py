"""Who is asking: a player with an account, a guest known to this browser, or nobody."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from hivewar_site.accounts.models import Player
from hivewar_site.prepared import Prepared
from hivewar_site.tokens import new_token

GUEST_KEY = "guest"
Reply = TypeVar("Reply")

_player_of = Prepared(lambda user: Player.objects.filter(user=user))


def current_player(request: HttpRequest) -> Player | None:
    if request.user.is_authenticated:
        return _player_of.first(request.user.pk)
    return browser_guest(request)


def browser_guest(request: HttpRequest) -> Player | None:
    """The guest that this browser plays as, or did before it signed in."""
    token = request.session.get(GUEST_KEY)
    return Player.objects.filter(return_token=token, user=None).first() if token else None


def start_guest(request: HttpRequest, name: str) -> Player:
    """A new Player without an account, bound to this browser."""
    guest = Player.objects.create(name=name, return_token=new_token())
    request.session[GUEST_KEY] = guest.return_token
    return guest


def guest_return_path(guest: Player) -> str:
    """The private link that lets a guest back in from any browser."""
    return f"/guest/{guest.return_token}/"


def player_required(view: Callable[..., Reply]) -> Callable[..., Reply | HttpResponse]:
    """Pass the asking Player, guest or not, as the view's second argument."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Reply | HttpResponse:
        player = current_player(request)
        if player is None:
            return redirect_to_login(request.get_full_path())
        return view(request, player, *args, **kwargs)

    return guarded


def account_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """As `player_required`, but guests are asked to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return player_required(view)(request, *args, **kwargs)

    # So that the sign-in page can say why.
    vars(guarded)["needs_account"] = True
    return guarded
