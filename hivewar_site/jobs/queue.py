"""The job table. Each change names the state that it expects, so workers cannot cross."""

from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from hivewar_site.jobs.kinds import JobFailed, Json
from hivewar_site.jobs.models import Job

MOST_QUEUED = 60
MOST_ATTEMPTS = 2
# A running job that nobody has touched for this long has lost its worker. It is timed by the
# database's clock, as two hosts' own may differ.
LEASE = timedelta(seconds=30)
KEPT_FOR = timedelta(days=1)
STOPPED = (
    "The work was cut off twice before it could finish. The site's computer may be short of "
    "memory. Try again in a moment."
)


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
    is_whole_write = not connection.in_atomic_block
    with transaction.atomic():
        # SQLite has one writer anyway. Within a longer write this lock could deadlock with that
        # write's own, so there the limit may be passed by the few who arrive together.
        if is_whole_write and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"jobs:{kind}"])
        if (job := find(kind, key)) and not job.finished:
            return job
        if count_queued(kind) >= (room or MOST_QUEUED):
            raise QueueFull
        if job:
            forget(job)
        return Job.objects.get_or_create(kind=kind, key=key, defaults={"payload": payload})[0]


def forget(job: Job) -> None:
    Job.objects.filter(pk=job.pk).delete()


def count_queued(kind: str) -> int:
    return Job.objects.filter(kind=kind, state=Job.State.QUEUED).count()


def jobs_ahead(job: Job) -> int:
    unfinished = (Job.State.QUEUED, Job.State.RUNNING)
    return Job.objects.filter(kind=job.kind, state__in=unfinished, pk__lt=job.pk).count()


def kinds_waiting() -> set[str]:
    """Those with a job to claim."""
    return set(_free().values_list("kind", flat=True).distinct())


def claim(kind: str) -> Job | None:
    """Takes the oldest job that is waiting or has lost its worker."""
    free = _free().filter(kind=kind)
    while job := free.order_by("pk").first():
        unclaimed = free.filter(pk=job.pk, attempts=job.attempts)
        job.state, job.attempts = Job.State.RUNNING, job.attempts + 1
        if not unclaimed.update(state=job.state, attempts=job.attempts, touched_at=Now()):
            continue
        if job.attempts <= MOST_ATTEMPTS:
            return job
        fail(job, JobFailed("stopped", STOPPED))
    return None


def report(job: Job, percent: int, step: str) -> None:
    """Records progress, which also renews the claim."""
    _update(job, percent=percent, message=step)


def release(job: Job, *, counts: bool = True) -> None:
    """Puts it back in the queue. An attempt that does not count leaves its number to the next."""
    attempts = job.attempts if counts else job.attempts - 1
    _update(job, state=Job.State.QUEUED, attempts=attempts, percent=0, message="")


def finish(job: Job, result: Json) -> None:
    _update(job, state=Job.State.DONE, payload={}, result=result, percent=100, message="")


def fail(job: Job, error: JobFailed) -> None:
    _update(job, state=Job.State.FAILED, payload={}, failure=error.code, message=str(error))


def prune() -> None:
    old = Job.objects.filter(touched_at__lt=timezone.now() - KEPT_FOR)
    # Looking first spares SQLite its write lock.
    if old.exists():
        old.delete()


def _free() -> QuerySet[Job]:
    abandoned = Q(state=Job.State.RUNNING, touched_at__lt=Now() - LEASE)
    return Job.objects.filter(Q(state=Job.State.QUEUED) | abandoned)


def _update(job: Job, **fields: Any) -> None:
    claimed = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)
    claimed.update(touched_at=Now(), **fields)
