"""The limits on printing, and the pages that stand in for a PDF that is not there yet."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import mark_safe

from hivewar_site.jobs import queue, worker
from hivewar_site.jobs.models import Job
from hivewar_site.limits import allowances, tickets
from hivewar_site.limits.askers import Shares
from hivewar_site.limits.guard import admitted, marked
from hivewar_site.limits.refusals import Busy, NoRoom
from hivewar_site.pdf import binder

View = Callable[..., HttpResponse]

# A club night is 80 players with up to five sheets each, and an organiser with one for each table.
SHEETS = tickets.Line("pdf", "sheets", room=800, shares=Shares(player=40, club=480, visitors=160))
BINDERS = tickets.Line(
    binder.KIND, "sets of briefings", room=60, shares=Shares(player=6, club=24, visitors=6)
)
LONGEST_REFRESH = 20


def _prints(line: tickets.Line, view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if wants_html(request):
            with admitted(request, allowances.SHEETS):
                return view(request, *args, **kwargs)
        job = tickets.job_awaited(request)
        if job and not job.finished and (page := _still_waiting(request, job)):
            return page
        try:
            if job is None:
                line.require_room(request)
            with admitted(request, allowances.SHEETS, is_repeat=job is not None):
                return view(request, *args, **kwargs)
        except Busy as busy:
            return _progress(request, {"title": "Your sheet"}, busy.seconds)
        except NoRoom as refusal:
            return _refusal(request, refusal)

    return marked(guarded, allowances.SHEETS)


def prints_sheets(view: View) -> View:
    """For a view that ends in `sheet_response`. Put it inside the view's check of access."""
    return _prints(SHEETS, view)


def prints_binders(view: View) -> View:
    """For a view that ends in `binder_response`."""
    return _prints(BINDERS, view)


def wants_html(request: HttpRequest) -> bool:
    return request.GET.get("format") == "html"


def progress_page(request: HttpRequest, title: str, job: Job) -> HttpResponse:
    ahead = queue.jobs_ahead(job)
    # Those far back ask seldom, or a full room's refreshes would slow the press that they wait for.
    seconds = min(1 + ahead // 2, LONGEST_REFRESH)
    return _progress(request, {"title": title, "job": job, "ahead": ahead}, seconds)


def failure_page(request: HttpRequest, title: str, job: Job, *, unavailable: bool) -> HttpResponse:
    reason = mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(job.message)))
    context = {"title": title, "reason": reason, "unavailable": unavailable}
    return _page(request, "pdf/failed.html", context, 503)


def kept_private(response: HttpResponse) -> HttpResponse:
    response["Cache-Control"] = "private, no-store"
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _still_waiting(request: HttpRequest, job: Job) -> HttpResponse | None:
    """Builds no sheet and writes nothing."""
    is_near = queue.jobs_ahead(job) <= 1
    if is_near:
        # If its worker was lost, this starts another.
        transaction.on_commit(worker.worker_for(job.kind).wake)
    job = worker.wait_for(job, seconds=1 if is_near else 0)
    payload = Job.objects.filter(pk=job.pk).values_list("payload", flat=True).first()
    # A job that has ended keeps no payload.
    return progress_page(request, payload.get("title", ""), job) if payload else None


def _progress(request: HttpRequest, context: dict[str, Any], seconds: int) -> HttpResponse:
    response = _page(request, "pdf/progress.html", context, 202)
    response["Refresh"] = seconds
    return response


def _refusal(request: HttpRequest, refusal: NoRoom) -> HttpResponse:
    response = _page(request, "pdf/queue_full.html", {"refusal": refusal}, refusal.status)
    response["Retry-After"] = refusal.seconds
    return response


def _page(request: HttpRequest, name: str, context: dict[str, Any], status: int) -> HttpResponse:
    return kept_private(render(request, name, context | {"query": request.GET}, status=status))
