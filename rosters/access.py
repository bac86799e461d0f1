"""Who may open a roster: its owner, and whoever holds its shared link. Anyone else gets 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import player_required
from hivewar_site.prepared import Prepared
from rosters.models import Roster


def owned_roster(player: Player, public_id: str) -> Roster:
    if roster := _owned.first(player.pk, public_id):
        return roster
    raise Http404("No Roster matches the given query.")


@Prepared
def _owned(owner_id: int, public_id: str) -> QuerySet[Roster]:
    return Roster.objects.filter(owner=owner_id, public_id=public_id)


def shared_roster(token: str) -> Roster:
    return get_object_or_404(Roster.objects.exclude(share_token=""), share_token=token)


def owner_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponse]:
    """Turn the URL's `public_id` into the asker's own Roster, the view's second argument."""

    @wraps(view)
    def guarded(request: HttpRequest, player: Player, public_id: str, **kwargs: Any) -> Any:
        return view(request, owned_roster(player, public_id), **kwargs)

    return player_required(guarded)
