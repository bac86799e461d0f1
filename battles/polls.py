"""Answering a poll that has nothing new, before sessions and routing have been paid for.

Most of a club night's requests are these. Only who is asking is remembered, and briefly: their
seats and the battle's version are read afresh, and any answer but "nothing new" takes the long way.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]
Version = Callable[[], str | None]
"""Reads what the asker's page would now be drawn from."""

REMEMBERED_SECONDS = 30
MOST_REMEMBERED = 5_000


class _Asker(NamedTuple):
    version: Version
    until: float


_askers: dict[tuple[str, str], _Asker] = {}


def remember(request: HttpRequest, version: Version) -> None:
    """For a poll that has passed the page's own check of access."""
    if len(_askers) >= MOST_REMEMBERED:
        _askers.clear()
    _askers[_key(request)] = _Asker(version, time.monotonic() + REMEMBERED_SECONDS)


def answer_idle_polls(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and (seen := request.GET.get("seen")):
            asker = _askers.get(_key(request))
            if asker and time.monotonic() < asker.until and asker.version() == seen:
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _key(request: HttpRequest) -> tuple[str, str]:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), request.path
