"""Log lines that are safe to paste into a bug report."""

import logging
import re
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

# A token where links and error messages put one, whole or cut short. Plain words have no
# capital or digit, and a random token all but always has.
_TOKEN = re.compile(r"""(?:(?<=[/='"])|(?<=%2F))(?=[\w-]*[A-Z0-9])[\w-]{16,}""", re.ASCII)
# PostgreSQL quotes the key or the whole row that it refuses.
_VALUES = re.compile(r"(DETAIL: +(?:Key \([^)]*\)=|Failing row contains ))\(.*\)")

# Longer than any page waits for a PDF.
SLOW_SECONDS = 8.0

logger = logging.getLogger("hivewar_site.requests")
Handler = Callable[[HttpRequest], HttpResponse]


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("[hidden]", _VALUES.sub(r"\1([hidden])", super().format(record)))


def log_requests(get_response: Handler) -> Handler:
    """A line for each slow request and, with the access log, for all but polls and probes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        seconds, status = time.monotonic() - started, response.status_code
        # The route and not the path, since a path can be somebody's key.
        match = request.resolver_match
        route = f"/{match.route}" if match else "(no route)"
        is_routine = status == 204 or (route, status) == ("/health/", 200)
        is_slow = seconds >= SLOW_SECONDS
        if is_slow or (settings.ACCESS_LOG and not is_routine):
            level = logging.WARNING if is_slow else logging.INFO
            facts = request.META.get("REMOTE_ADDR"), request.method, route, status, seconds * 1000
            logger.log(level, "%s %s %s %d %.0f ms", *facts)
        return response

    return middleware
