"""Whom a request is counted against."""

import ipaddress
import json
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from hivewar_site.accounts.players import GUEST_KEY


class Shares(NamedTuple):
    player: int
    """For each account or guest."""
    club: int
    """For all the players at one address together, so that a new guest brings only so much."""
    visitors: int
    """For everyone else at one address together. They cannot use up the players' share."""


class Asker(NamedTuple):
    who: str
    """A player, or all the visitors at an address."""
    address: str
    is_player: bool

    def shares(self, shares: Shares) -> dict[str, int]:
        if self.is_player:
            return {self.who: shares.player, self.address: shares.club}
        return {self.who: shares.visitors}


def asker_of(request: HttpRequest) -> Asker:
    network = _network(request.META.get("REMOTE_ADDR", ""))
    player = request.user.pk or request.session.get(GUEST_KEY)
    if player:
        return Asker(hashed("player", player), hashed("club", network), is_player=True)
    visitors = hashed("visitors", network)
    return Asker(visitors, visitors, is_player=False)


def fingerprint(request: HttpRequest, asker: Asker) -> str:
    """The same for both halves of a double tap, and for every refresh of a page."""
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, all_ in request.FILES.lists() for file in all_]
    return hashed(asker.who, request.get_full_path(), fields, files)


def hashed(*parts: object) -> str:
    """Keyed, since there are few enough addresses and passwords to try them all."""
    return salted_hmac("limits", json.dumps(parts), algorithm="sha256").hexdigest()[:32]


def _network(text: str) -> str:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One IPv6 subscriber holds a whole /64.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
