"""Sheets for anyone: no account, and nothing is saved."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.sheets.catalogue import build_sheet, build_starter
from battles.theatres.hive_war.sheets.forms import PrintForm
from hivewar_site.pdf.views import paper_of, sheet_response

PAGE = "battles/print.html"


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    is_filled = any(name in request.GET for name in PrintForm.base_fields)
    form = PrintForm(request.GET) if is_filled else PrintForm.usual(paper_of(request))
    return render(request, PAGE, {"form": form})


@require_safe
def sheets(request: HttpRequest) -> HttpResponse:
    form = PrintForm(request.GET)
    if not form.is_valid():
        return render(request, PAGE, {"form": form}, status=422)
    return sheet_response(request, build_starter(form.brief(), paper=paper_of(request)))


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    sheet = build_sheet("reference-whole", shared=Brief(), paper=paper_of(request))
    return sheet_response(request, sheet)
