"""Answering a request with a sheet."""

from django.http import HttpRequest, HttpResponse

from hivewar_site.pdf.render import render_sheet
from hivewar_site.pdf.sheet import Paper, Sheet


def paper_of(request: HttpRequest) -> Paper:
    asked = request.GET.get("paper") or request.COOKIES.get("paper")
    return "letter" if asked == "letter" else "a4"


def sheet_response(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    response = HttpResponse(render_sheet(sheet), content_type="application/pdf")
    response["Cache-Control"] = "private, no-store"
    return response
