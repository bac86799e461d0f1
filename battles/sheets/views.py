"""Sheets for anyone: no account, and nothing is saved."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.sheets.printer import printer_of, usual_theatre
from battles.theatres.base import Theatre, theatres
from hivewar_site.pdf.views import paper_of, sheet_response
from hivewar_site.pdf.waiting import prints_sheets

PAGE = "battles/print.html"


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    theatre = _theatre(request)
    form = printer_of(theatre).form
    is_filled = any(name in request.GET for name in form.base_fields)
    return render(
        request, PAGE, {"theatre": theatre, "form": form(request.GET) if is_filled else None}
    )


@require_safe
@prints_sheets
def sheets(request: HttpRequest) -> HttpResponse:
    theatre = _theatre(request)
    form = printer_of(theatre).form(request.GET)
    if not form.is_valid():
        return render(request, PAGE, {"theatre": theatre, "form": form}, status=422)
    return sheet_response(request, form.sheet(paper_of(request)))


@require_safe
@prints_sheets
def reference(request: HttpRequest) -> HttpResponse:
    return sheet_response(request, printer_of(_theatre(request)).reference(paper_of(request)))


def _theatre(request: HttpRequest) -> Theatre:
    theatre = theatres().get(request.GET.get("theatre") or usual_theatre().slug)
    if theatre is None:
        raise Http404
    return theatre
