"""Error pages that say what happened and what to do next."""

import sys

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from hivewar_site import outages
from hivewar_site.stored import UnreadableDocument
from hivewar_site.web import is_htmx


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that could not be saved for one that was deleted.
    if explained := outages.explain(request, exception):
        return explained
    context = {
        "unknown_host": isinstance(exception, DisallowedHost),
        "too_much": isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent),
    }
    # Drawn without the request, which may not have got as far as having a session.
    return HttpResponse(render_to_string("400.html", context), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while handling the error, which may have come from any middleware."""
    error = sys.exception()
    context = {"cause": error} if isinstance(error, UnreadableDocument) else {}
    explained = outages.explain(request, error)
    return explained or HttpResponse(render_to_string("500.html", context), status=500)


def too_large(request: HttpRequest) -> HttpResponse:
    context = {"megabytes": settings.LARGEST_REQUEST // 2**20}
    if not is_htmx(request):
        return render(request, "413.html", context, status=413)
    # htmx shows no 413, so the sentence goes to the top of the page that is already open.
    response = render(request, "413.html#sentence", context, status=422)
    response["HX-Retarget"] = "#main"
    response["HX-Reswap"] = "afterbegin show:top"
    return response
