"""Answering a request that was turned away, with what was typed kept."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes

from hivewar_site.limits.refusals import Busy, PastLimit
from hivewar_site.web import is_htmx

PASSWORD_FIELDS = {"current": "Current password", "password": "Password"}


class RefusePastLimits(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, PastLimit):
            return None
        if is_htmx(request):
            response = HttpResponse(str(error), "text/plain; charset=utf-8", error.status)
        else:
            response = render(request, "429.html", _context(request, error), status=error.status)
        response["Retry-After"] = error.seconds
        # A browser would turn a POST into a GET. For htmx, live.js reads it and sends the same.
        if isinstance(error, Busy) and (request.method != "POST" or is_htmx(request)):
            response["Refresh"] = error.seconds
        add_never_cache_headers(response)
        return response


def _context(request: HttpRequest, error: PastLimit) -> dict[str, Any]:
    is_busy = isinstance(error, Busy)
    # No page can refill a file field. A password is held only by one that leaves at once.
    resends = is_busy and not request.FILES
    retyped = {} if resends else PASSWORD_FIELDS
    return {
        "refusal": error,
        "is_busy": is_busy,
        "resends": resends,
        "address": escape_leading_slashes(request.get_full_path()),
        "fields": [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in retyped
        ],
        "passwords": [(name, label) for name, label in retyped.items() if name in request.POST],
        "files": [(name, len(files) > 1) for name, files in request.FILES.lists()],
    }
