"""The job table. Each change names the state that it expects, so workers cannot cross."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from hivewar_site.jobs.kinds import JobFailed, Json
from hivewar_site.jobs.models import Job

MOST_QUEUED = 60
MOST_ATTEMPTS = 2
# A running job that nobody has touched for this long has lost its worker.
LEASE = timedelta(seconds=30)
KEPT_FOR = timedelta(days=1)


class QueueFull(Exception):
    pass


def find(kind: str, key: str) -> Job | None:
    """The job as it stands now, without its payload."""
    return Job.objects.defer("payload").filter(kind=kind, key=key).first()


def enqueue(*, kind: str, key: str, payload: Json, room: int | None = None) -> Job:
    """Joins the unfinished job with this key, or queues one while fewer than `room` wait."""
    job = find(kind, key)
    if job and not job.finished:
        return job
    with transaction.atomic():
        if Job.objects.filter(kind=kind, state=Job.State.QUEUED).count() >= (room or MOST_QUEUED):
            raise QueueFull
        if job:
            forget(job)
        return Job.objects.get_or_create(kind=kind, key=key, defaults={"payload": payload})[0]


def forget(job: Job) -> None:
    Job.objects.filter(pk=job.pk).delete()


def jobs_ahead(job: Job) -> int:
    unfinished = (Job.State.QUEUED, Job.State.RUNNING)
    return Job.objects.filter(kind=job.kind, state__in=unfinished, pk__lt=job.pk).count()


def claim(kind: str) -> Job | None:
    """Takes the oldest job that is waiting or has lost its worker."""
    abandoned = Q(state=Job.State.RUNNING, touched_at__lt=timezone.now() - LEASE)
    free = Job.objects.filter(Q(state=Job.State.QUEUED) | abandoned, kind=kind)
    while job := free.order_by("pk").first():
        unclaimed = free.filter(pk=job.pk, attempts=job.attempts)
        job.state, job.attempts = Job.State.RUNNING, job.attempts + 1
        if not unclaimed.update(state=job.state, attempts=job.attempts, touched_at=timezone.now()):
            continue
        if job.attempts <= MOST_ATTEMPTS:
            return job
        fail(job, JobFailed("stopped", "The worker stopped each time that it tried."))
    return None


def report(job: Job, percent: int, step: str) -> None:
    """Records progress, which also renews the claim."""
    _update(job, percent=percent, message=step)


def release(job: Job) -> None:
    _update(job, state=Job.State.QUEUED, percent=0, message="")


def finish(job: Job, result: Json) -> None:
    _update(job, state=Job.State.DONE, payload={}, result=result, percent=100, message="")


def fail(job: Job, error: JobFailed) -> None:
    _update(job, state=Job.State.FAILED, payload={}, failure=error.code, message=str(error))


def prune() -> None:
    old = Job.objects.filter(touched_at__lt=timezone.now() - KEPT_FOR)
    # Looking first spares SQLite its write lock.
    if old.exists():
        old.delete()


def _update(job: Job, **fields: Any) -> None:
    claimed = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)
    claimed.update(touched_at=timezone.now(), **fields)
