"""Answering a request with a sheet.

The calling view checks access and builds the sheet on every request. While the PDF is being made
the browser asks for that same URL again, so no route serves a PDF by its key.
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
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import escape
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe

from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.models import Job
from hivewar_site.pdf import binder, cache, styles
from hivewar_site.pdf.document import one_line, page_css, sheet_html
from hivewar_site.pdf.job import UNAVAILABLE
from hivewar_site.pdf.sheet import Paper, Sheet

KIND = "pdf"
WAIT_SECONDS = 5.0
# An older failure is not what this visitor has been waiting for, so the job runs again.
FAILURE_STANDS_FOR = timedelta(minutes=1)
PAPER_COOKIE = "paper"
QUEUE_FULL = "Too many sheets are waiting to be made."


def paper_of(request: HttpRequest) -> Paper:
    """From `?paper=`, else what this browser last printed on, else A4."""
    return _paper(request.GET.get("paper")) or _paper(request.COOKIES.get(PAPER_COOKIE)) or "a4"


def sheet_response(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """The PDF, a page that waits for it (202) or one that says why not (503). For GET only."""
    answer = _for_the_browser if request.GET.get("format") == "html" else _pdf_or_page
    return _kept_private(request, answer(request, sheet))


def binder_response(
    request: HttpRequest, name: str, title: str, leaves: Callable[[], Sequence[binder.Leaf]]
) -> HttpResponse:
    """As `sheet_response`, for many sheets in one PDF.

    `name` knows a binder that is under way, so that asking after its progress builds no sheet.
    """
    cover = Sheet(title, "", paper=paper_of(request))
    if request.GET.get("format") != "html":
        return _kept_private(request, _binder_or_page(request, name, cover, leaves))
    sheets = [leaf.sheet for leaf in leaves()]
    stylesheets = tuple(name for sheet in sheets for name in sheet.stylesheets)
    body = "".join(sheet.body for sheet in sheets)
    return sheet_response(request, replace(cover, body=body, stylesheets=stylesheets))


def _kept_private(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response["Cache-Control"] = "private, no-store"
    response["X-Robots-Tag"] = "noindex, nofollow"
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
        try:
            job = _job_for(sheet, key)
        except queue.QueueFull:
            return _failure(request, sheet, QUEUE_FULL)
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
        try:
            job = worker.submit(kind=binder.KIND, key=key, payload=payload)
        except queue.QueueFull:
            return _failure(request, cover, QUEUE_FULL)
        job = worker.wait_for(job, seconds=0)
    if job.state == Job.State.FAILED:
        return _told(request, cover, job)
    return _progress(request, cover, job)


def _has_just_failed(job: Job) -> bool:
    return bool(job.failure) and timezone.now() - job.touched_at < FAILURE_STANDS_FOR


def _told(request: HttpRequest, sheet: Sheet, job: Job) -> HttpResponse:
    """Once a failure has been told, asking again is trying again."""
    queue.forget(job)
    return _failure(request, sheet, job.message, unavailable=job.failure == UNAVAILABLE)


def _pdf(request: HttpRequest, sheet: Sheet, pdf: bytes) -> HttpResponse:
    disposition = content_disposition_header(False, file_name(sheet.title))
    headers = {"Content-Type": "application/pdf", "Content-Disposition": disposition}
    # Browsers show a PDF in a plug-in of their own, which the site's policy would forbid.
    return _with_policy(csp_exempt(), request, HttpResponse(pdf, headers=headers))


def _job_for(sheet: Sheet, key: str) -> Job:
    job = queue.find(KIND, key)
    if job and _has_just_failed(job):
        return job
    # A job that is already under way has a progress page, whose bar should keep moving.
    seconds = min(WAIT_SECONDS, 1) if job and not job.finished else WAIT_SECONDS
    job = worker.submit(kind=KIND, key=key, payload={"key": key, "sheet": asdict(sheet)})
    return worker.wait_for(job, seconds=seconds)


def _progress(request: HttpRequest, sheet: Sheet, job: Job) -> HttpResponse:
    context = _context(request, sheet) | {"job": job, "ahead": queue.jobs_ahead(job)}
    response = render(request, "pdf/progress.html", context, status=202)
    response["Refresh"] = "1"
    return response


def _failure(
    request: HttpRequest, sheet: Sheet, reason: str, *, unavailable: bool = False
) -> HttpResponse:
    context = _context(request, sheet) | {"reason": _with_code(reason), "unavailable": unavailable}
    return render(request, "pdf/failed.html", context, status=503)


def _for_the_browser(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    names = (styles.FONTS, *styles.stylesheets_of(sheet), "pdf/browser.css")
    toolbar = render_to_string("pdf/toolbar.html", _context(request, sheet))
    response = HttpResponse(sheet_html(sheet, links=map(static, names), toolbar=toolbar))
    digest = base64.b64encode(hashlib.sha256(page_css(sheet).encode()).digest()).decode()
    policy = csp_update({"style-src": ["'self'", f"'sha256-{digest}'"]})
    return _with_policy(policy, request, response)


def _with_policy(decorator: Any, request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """django-csp changes a policy only through view decorators."""
    return cast(HttpResponse, decorator(lambda request: response)(request))


def _context(request: HttpRequest, sheet: Sheet) -> dict[str, Any]:
    return {
        "title": one_line(sheet.title),
        "paper": sheet.paper,
        "poster": sheet.poster,
        "query": request.GET,
    }


def _with_code(sentence: str) -> SafeString:
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(sentence)))
