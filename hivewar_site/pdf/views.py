"""Answering a request with a sheet.

The calling view checks access on every request. While the PDF is being made the browser asks for
that same URL again, and the view builds the sheet anew to collect it, so no route serves a PDF by
its key. `waiting.prints_sheets` answers the requests in between.
"""

import base64
import hashlib
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any, cast, get_args

from csp.decorators import csp_exempt, csp_update
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone
from django.utils.http import content_disposition_header

from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.kinds import Json
from hivewar_site.jobs.models import Job
from hivewar_site.limits import gates, tickets
from hivewar_site.pdf import binder, cache, styles, waiting
from hivewar_site.pdf.document import one_line, page_css, sheet_html
from hivewar_site.pdf.job import UNAVAILABLE
from hivewar_site.pdf.sheet import Paper, Sheet

KIND = waiting.SHEETS.kind
WAIT_SECONDS = 5.0
# From further back a sheet would not be ready within that wait.
NEAR_THE_FRONT = 5
# An older failure is not what this visitor has been waiting for, so the job runs again.
FAILURE_STANDS_FOR = timedelta(minutes=1)
PAPER_COOKIE = "paper"


def paper_of(request: HttpRequest) -> Paper:
    """From `?paper=`, else what this browser last printed on, else A4."""
    return _paper(request.GET.get("paper")) or _paper(request.COOKIES.get(PAPER_COOKIE)) or "a4"


def sheet_response(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """The PDF, a page that waits for it (202) or one that says why not (503). For GET only."""
    answer = _for_the_browser if waiting.wants_html(request) else _pdf_or_page
    return _kept_private(request, answer(request, sheet))


def binder_response(
    request: HttpRequest, name: str, title: str, leaves: Callable[[], Sequence[binder.Leaf]]
) -> HttpResponse:
    """As `sheet_response`, for many sheets in one PDF.

    `name` knows a binder that is under way, so that asking after its progress builds no sheet.
    """
    cover = Sheet(title, "", paper=paper_of(request))
    if not waiting.wants_html(request):
        return _kept_private(request, _binder_or_page(request, name, cover, leaves))
    sheets = [leaf.sheet for leaf in leaves()]
    stylesheets = tuple(name for sheet in sheets for name in sheet.stylesheets)
    body = "".join(sheet.body for sheet in sheets)
    return sheet_response(request, replace(cover, body=body, stylesheets=stylesheets))


def _kept_private(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    waiting.kept_private(response)
    if paper := _paper(request.GET.get("paper")):
        response.set_cookie(PAPER_COOKIE, paper, timedelta(days=365), httponly=True, samesite="Lax")
    return response


def file_name(title: str) -> str:
    """Keeps the words, in any script, and nothing that a file system or a header would read."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in title)
    stem = "-".join("".join(kept).split()).encode()[:150].decode(errors="ignore").rstrip("-")
    if not stem or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE):
        stem = f"sheet-{stem}".rstrip("-")
    return f"{stem}.pdf"


def _paper(name: str | None) -> Paper | None:
    name = (name or "").lower()
    return cast(Paper, name) if name in get_args(Paper) else None


def _pdf_or_page(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    key = cache.key_of(sheet)
    if (pdf := cache.read(key)) is None:
        job = _job_for(request, sheet, key)
        if job.state == Job.State.FAILED:
            return _told(request, sheet, job)
        if (pdf := cache.read(key)) is None:
            return _progress(request, sheet, job)
    return _pdf(request, sheet, pdf)


def _binder_or_page(
    request: HttpRequest, name: str, cover: Sheet, leaves: Callable[[], Sequence[binder.Leaf]]
) -> HttpResponse:
    key = f"{name}:{cover.paper}"
    job = queue.find(binder.KIND, key)
    if job and not job.finished:
        # If its worker was lost, this starts another.
        worker.worker_for(binder.KIND).wake()
        return _progress(request, cover, job)
    if not (job and _has_just_failed(job)):
        payload = binder.payload_of(cover.title, leaves())
        if pdf := cache.read(payload["key"]):
            return _pdf(request, cover, pdf)
        job = _queued(request, waiting.BINDERS, key, payload, seconds=0)
    if job.state == Job.State.FAILED:
        return _told(request, cover, job)
    return _progress(request, cover, job)


def _has_just_failed(job: Job) -> bool:
    return bool(job.failure) and timezone.now() - job.touched_at < FAILURE_STANDS_FOR


def _told(request: HttpRequest, sheet: Sheet, job: Job) -> HttpResponse:
    """Once a failure has been told, asking again is trying again."""
    queue.forget(job)
    title = one_line(sheet.title)
    return waiting.failure_page(request, title, job, unavailable=job.failure == UNAVAILABLE)


def _pdf(request: HttpRequest, sheet: Sheet, pdf: bytes) -> HttpResponse:
    disposition = content_disposition_header(False, file_name(sheet.title))
    headers = {"Content-Type": "application/pdf", "Content-Disposition": disposition}
    # Browsers show a PDF in a plug-in of their own, which the site's policy would forbid.
    return _with_policy(csp_exempt(), request, HttpResponse(pdf, headers=headers))


def _job_for(request: HttpRequest, sheet: Sheet, key: str) -> Job:
    job = queue.find(KIND, key)
    if job and _has_just_failed(job):
        return job
    # A job that is already under way has a progress page, whose bar should keep moving.
    seconds = min(WAIT_SECONDS, 1) if job and not job.finished else WAIT_SECONDS
    payload = {"key": key, "title": one_line(sheet.title), "sheet": asdict(sheet)}
    return _queued(request, waiting.SHEETS, key, payload, seconds=seconds)


def _queued(
    request: HttpRequest, line: tickets.Line, key: str, payload: Json, *, seconds: float
) -> Job:
    line.require_room(request)
    try:
        job = worker.submit(kind=line.kind, key=key, payload=payload, room=line.room)
    except queue.QueueFull:
        raise line.full() from None
    gates.leave()
    return worker.wait_for(job, seconds=seconds if queue.jobs_ahead(job) < NEAR_THE_FRONT else 0)


def _progress(request: HttpRequest, sheet: Sheet, job: Job) -> HttpResponse:
    tickets.issue(request, job)
    return waiting.progress_page(request, one_line(sheet.title), job)


def _for_the_browser(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    names = (styles.FONTS, *styles.stylesheets_of(sheet), "pdf/browser.css")
    context = {"title": one_line(sheet.title), "paper": sheet.paper, "poster": sheet.poster}
    toolbar = render_to_string("pdf/toolbar.html", context | {"query": request.GET})
    response = HttpResponse(sheet_html(sheet, links=map(static, names), toolbar=toolbar))
    digest = base64.b64encode(hashlib.sha256(page_css(sheet).encode()).digest()).decode()
    policy = csp_update({"style-src": ["'self'", f"'sha256-{digest}'"]})
    return _with_policy(policy, request, response)


def _with_policy(decorator: Any, request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """django-csp changes a policy only through view decorators."""
    return cast(HttpResponse, decorator(lambda request: response)(request))
