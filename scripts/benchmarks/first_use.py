"""Run by the builder's benchmark, as a new process: seconds and megabytes to open one roster."""

import sys

import django

from benchmarks.measure import seconds
from hivewar_site.jobs.memory import MB, peak_memory

django.setup()

from rosters.builder.services import draft_of  # noqa: E402
from rosters.models import Roster  # noqa: E402

roster = Roster.objects.get(pk=sys.argv[1])
before = peak_memory()
print(seconds(lambda: draft_of(roster)), (peak_memory() - before) / MB)
