"""The site's routes, the pages that only a fault or a wait brings up, and an empty one."""

from csp.decorators import csp_exempt
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from hivewar_site.jobs.models import Job
from hivewar_site.limits.refusals import PastLimit
from hivewar_site.outages import DISK
from hivewar_site.urls import *  # noqa: F403
from hivewar_site.urls import urlpatterns as site_patterns


def specimen(request, template):
    context = {
        "title": "Example briefing",
        "job": Job(percent=40, message="Laying out page 2"),
        "reason": "The PDF worker stopped.",
        "refusal": PastLimit("That is too many at once.", 30),
        "outage": DISK,
        "minutes": 10,
        "megabytes": 500,
        "query": request.GET,
    }
    return render(request, template, context)


@csp_exempt()
def bench(request):
    """What is in the frame is laid out but never painted, which spares much of a browser's work."""
    frame = '<iframe height="800" style="opacity: 0" srcdoc="<!DOCTYPE html>"></iframe>'
    return HttpResponse(frame)


urlpatterns = [
    path("specimen/<path:template>", specimen, name="specimen"),
    path("bench/", bench),
    *site_patterns,
]
