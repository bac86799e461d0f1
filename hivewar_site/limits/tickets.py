"""Who waits for which job, so that waiting is free and nobody can fill a queue alone."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from hivewar_site.jobs import queue
from hivewar_site.jobs.models import Job
from hivewar_site.limits.askers import Shares, asker_of, fingerprint
from hivewar_site.limits.models import Ticket
from hivewar_site.limits.refusals import NoRoom, QueueIsFull


@dataclass(frozen=True)
class Line:
    """The queue for one kind of job."""

    kind: str
    things: str
    room: int
    shares: Shares
    """Of unfinished jobs. Each is less than `room`, so one address always leaves some."""

    def require_room(self, request: HttpRequest) -> None:
        """Raises `NoRoom` if this request may not add a job. It only reads."""
        if queue.count_queued(self.kind) >= self.room:
            raise self.full()
        if not settings.RATE_LIMITS:
            return
        asker = asker_of(request)
        for who, share in asker.shares(self.shares).items():
            is_own = asker.is_player and who == asker.who
            held = Ticket.objects.filter(**{"who" if is_own else "address": who})
            if self._unfinished().filter(key__in=held.values("key")).count() >= share:
                whose = "You have" if is_own else "Your network has"
                raise NoRoom(f"{whose} {share} {self.things} waiting to be made already.", 30)

    def full(self) -> QueueIsFull:
        return QueueIsFull(f"Too many {self.things} are waiting to be made.", 60)

    def _unfinished(self) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.kind, state__in=(Job.State.QUEUED, Job.State.RUNNING))


def issue(request: HttpRequest, job: Job) -> None:
    asker = asker_of(request)
    Ticket.objects.update_or_create(
        request=fingerprint(request, asker),
        defaults={
            "who": asker.who,
            "address": asker.address,
            "kind": job.kind,
            "key": job.key,
            "issued_at": timezone.now(),
        },
    )


def job_awaited(request: HttpRequest) -> Job | None:
    """The job that this same request was last told to wait for. It may have finished."""
    ticket = Ticket.objects.filter(request=fingerprint(request, asker_of(request))).first()
    return queue.find(ticket.kind, ticket.key) if ticket else None


def prune() -> None:
    Ticket.objects.filter(issued_at__lt=timezone.now() - queue.KEPT_FOR).delete()
