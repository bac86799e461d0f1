"""The file travels inside the preview's form, so nothing is stored until it is imported."""

import base64
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_http_methods

from battles.campaigns.access import Visitor, organiser_page
from battles.campaigns.files import exports
from battles.campaigns.files.preview import preview_of
from battles.campaigns.files.reading.grids import LARGEST_FILE, Unreadable
from battles.campaigns.files.reading.plan import plan_of
from battles.campaigns.files.reading.rows import Contents, contents_of
from battles.campaigns.files.selectors import known_of
from battles.campaigns.files.services import import_contents
from battles.campaigns.pages import show
from battles.campaigns.writing import organising
from hivewar_site.limits import allowances
from hivewar_site.limits.guard import limited
from hivewar_site.writes import Refused, write_once
from rosters.files.export.markup import file_stem


@require_http_methods(["GET", "POST"])
@organiser_page
@limited(allowances.IMPORTS)
def files(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    if request.method == "GET":
        return _page(request, visitor)
    try:
        name, data = _sent(request)
        contents = contents_of(data)
        refusal = None
        if seen := request.POST.get("import"):
            try:
                return write_once(request, lambda: _import(request, visitor, contents, seen))
            except Refused as error:
                refusal = error
        known = known_of(visitor.campaign)
        plan = plan_of(contents, known, request.POST.dict())
    except Unreadable as error:
        return _page(request, visitor, Refused(f"{error} Nothing was imported."))
    if plan.problems:
        refusal = Refused("Nothing was imported. Mend the rows below, and choose the file again.")
        return _page(request, visitor, refusal, problems=plan.problems)
    context = preview_of(plan, known) | {
        "name": name,
        "data": base64.urlsafe_b64encode(data).decode(),
    }
    return show(request, visitor, "campaigns/files/preview.html", "settings", refusal, **context)


def _page(
    request: HttpRequest, visitor: Visitor, refusal: Refused | None = None, **more: Any
) -> HttpResponse:
    template = "campaigns/files/files.html"
    return show(request, visitor, template, "settings", refusal, section="files", **more)


def _sent(request: HttpRequest) -> tuple[str, bytes]:
    if file := request.FILES.get("file"):
        return file.name or "", file.read(LARGEST_FILE + 1)
    try:
        return request.POST.get("name", ""), base64.urlsafe_b64decode(request.POST["data"])
    except (KeyError, ValueError):
        raise Unreadable("Choose a file first.") from None


def _import(request: HttpRequest, visitor: Visitor, contents: Contents, seen: str) -> str:
    with organising(visitor.campaign, visitor.actor) as writer:
        added = import_contents(writer, contents, request.POST.dict(), seen)
    messages.success(request, f"Imported {added}." if added else "There was nothing to add.")
    return visitor.url("files")


@require_GET
@organiser_page
@limited(allowances.EXPORTS, reads=True)
def table(request: HttpRequest, visitor: Visitor, kind: str) -> HttpResponse:
    if kind not in exports.TABLES:
        raise Http404
    data = exports.as_csv(exports.TABLES[kind](visitor.campaign))
    return _download(visitor, f" {kind}.csv", "text/csv; charset=utf-8", data)


@require_GET
@organiser_page
@limited(allowances.EXPORTS, reads=True)
def whole(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return _download(visitor, ".json", "application/json", exports.as_json(visitor.campaign))


def _download(visitor: Visitor, ending: str, content_type: str, data: bytes) -> HttpResponse:
    name = content_disposition_header(True, file_stem(visitor.campaign.name) + ending)
    return HttpResponse(data, content_type, headers={"Content-Disposition": name})
