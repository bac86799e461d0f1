"""Running jobs. Each kind has its own process, so one kind never queues behind another.

A thread of the server claims each job, hands it to the process and records what comes back. It
lives only while there is work. Another looks now and then for jobs that nobody is running: those
of a host that has died, or that waited out a lost database.
"""

import atexit
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.conf import settings
from django.db import connection, connections, transaction

from hivewar_site.jobs import queue
from hivewar_site.jobs.kinds import JobFailed, Json, kind_named
from hivewar_site.jobs.models import Job
from hivewar_site.jobs.process import ProcessDied, Usage, WorkerProcess
from hivewar_site.outages import DISK, log_outage, outage_behind

logger = logging.getLogger("hivewar_site.jobs")

# However many people wait for jobs, the server's other threads stay free for taps.
MOST_WAITING = 3
_waiting = threading.BoundedSemaphore(MOST_WAITING)
WATCH_SECONDS = 10.0
RETRY_SECONDS = 0.5
LOOK_SECONDS = 0.5
# So many jobs in the queue are a rush.
RUSH = 5


class Stalled(Exception):
    """The worker cannot write to the job table. Its cause says why."""


class _Endings:
    """Counts the jobs that end here, so that one which ends just before a wait is not missed."""

    def __init__(self) -> None:
        self.count = 0
        self._changed = threading.Condition()

    def add(self) -> None:
        with self._changed:
            self.count += 1
            self._changed.notify_all()

    def wait_past(self, count: int, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.count > count, seconds)


_endings = _Endings()


class Worker:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.process: WorkerProcess | None = None
        self.usage = Usage()
        # What is keeping the thread from the job table, if anything.
        self.trouble: Exception | None = None
        self._stopped = False
        self._busy = threading.Lock()
        self._waking = threading.Lock()
        self._woken = False
        self._thread: threading.Thread | None = None

    def wake(self) -> None:
        with self._waking:
            self._woken = True
            self.trouble = None
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="jobs", daemon=True)
                self._thread.start()

    def drain(self) -> None:
        """Runs every waiting job, returning when none is left."""
        kind = kind_named(self.kind)
        with self._busy:
            queue.prune()
            while not self._stopped and (job := queue.claim(self.kind)):
                self._run(job, kind.time_limit, is_rush=queue.count_queued(self.kind) >= RUSH)
                _endings.add()
            if self.process and (self.process.stood_back or not kind.warm_up):
                self.process.stop()
            if kind.warm_up and not self._stopped:
                self._ready_process()

    def stop(self) -> None:
        """Ends the process. A job under way goes back in the queue, with no attempt spent."""
        self._stopped = True
        if self.process:
            self.process.stop()
        if thread := self._thread:
            thread.join(timeout=5)

    def _serve(self) -> None:
        while True:
            with self._waking:
                if not self._woken:
                    self._thread = None
                    return
                self._woken = False
            try:
                self.drain()
            except Exception as error:
                self.trouble = error
                _log(error, "Running jobs")
            finally:
                connections.close_all()

    def _run(self, job: Job, time_limit: float, *, is_rush: bool) -> None:
        def report(percent: int, step: str) -> None:
            with self._riding_out():
                queue.report(job, percent, step)

        try:
            process = self._ready_process()
            if self._stopped:  # Since the claim, when there may have been no process to end.
                process.stop()
            elif is_rush:
                process.stand_back()
            result = process.run(job.payload, time_limit=time_limit, report=report)
        except JobFailed as error:
            self._record(partial(queue.fail, job, error))
        except ProcessDied as death:
            if not self._stopped:
                logger.warning("The %s worker ended in mid-job, with status %s.", self.kind, death)
            self._record(partial(queue.release, job, counts=not self._stopped))
        except OSError as error:
            if not (outage := log_outage(error, "Starting a worker")):
                raise
            self._record(partial(queue.fail, job, JobFailed(outage.code, outage.sentence)))
        else:
            self.usage = process.usage
            self._record(partial(queue.finish, job, result))

    def _record(self, outcome: Callable[[], None]) -> None:
        """Waits for the database, since an outcome that is dropped means doing the job again."""
        while True:
            with self._riding_out():
                return outcome()
            if self._stopped:
                return None
            time.sleep(RETRY_SECONDS)

    @contextmanager
    def _riding_out(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if connection.in_atomic_block or not outage_behind(error):
                raise
            if not self.trouble:
                log_outage(error, "Recording a job")
            self.trouble = error
            connection.close_if_unusable_or_obsolete()
        else:
            self.trouble = None

    def _ready_process(self) -> WorkerProcess:
        if self.process is None or not self.process.usable:
            if self.process:
                self.process.stop()
            self.process = WorkerProcess(self.kind, gives_way=_serving is not None)
        return self.process


_workers: dict[str, Worker] = {}
# Exists while this process serves the site, and is set when it stops.
_serving: threading.Event | None = None


def worker_for(kind: str) -> Worker:
    return _workers.setdefault(kind, Worker(kind))


def start_worker() -> None:
    """Warms the processes up, at a priority below the server's, and watches for waiting jobs.

    Without this call, the first job of each kind starts its process.
    """
    global _serving
    if _serving is None:
        _serving = threading.Event()
        threading.Thread(target=_watch, args=[_serving], name="job watch", daemon=True).start()
    for kind in settings.JOB_KINDS:
        worker_for(kind).wake()


@atexit.register
def stop_worker(*kinds: str) -> None:
    """Stops the workers of these kinds, or all of them. The next job starts a new one."""
    global _serving
    if _serving and not kinds:
        _serving.set()
        _serving = None
    for kind in kinds or list(_workers):
        if worker := _workers.pop(kind, None):
            worker.stop()


def submit(*, kind: str, key: str, payload: Json, room: int | None = None) -> Job:
    """Queues the job, or joins an identical one. Raises `queue.QueueFull`."""
    job = queue.enqueue(kind=kind, key=key, payload=payload, room=room)
    transaction.on_commit(worker_for(kind).wake)
    return job


def wait_for(job: Job, *, seconds: float) -> Job:
    """The job once it ends, or as it stands when the time is up or too many are waiting.

    Raises `Stalled` if a full disk is holding it up, which no progress bar would show.
    """
    if connection.in_atomic_block:
        # No other thread can see the job before the commit, so this one hands it over.
        worker_for(job.kind).drain()
        return queue.find(job.kind, job.key) or job
    if not _waiting.acquire(blocking=False):
        return job
    try:
        deadline = time.monotonic() + seconds
        while True:
            ended = _endings.count
            if not (latest := queue.find(job.kind, job.key)):
                break
            job, left = latest, deadline - time.monotonic()
            if job.finished or left <= 0:
                break
            # Another server's worker may have the job, and cannot wake us.
            _endings.wait_past(ended, min(left, LOOK_SECONDS))
        trouble = worker_for(job.kind).trouble
        if not job.finished and outage_behind(trouble) is DISK:
            raise Stalled from trouble
        return job
    finally:
        _waiting.release()


def _watch(stopped: threading.Event) -> None:
    while not stopped.wait(WATCH_SECONDS):
        try:
            for kind in queue.kinds_waiting().intersection(settings.JOB_KINDS):
                if not stopped.is_set():
                    worker_for(kind).wake()
        except Exception as error:
            _log(error, "Looking for jobs")
        finally:
            connection.close()


def _log(error: Exception, during: str) -> None:
    if not log_outage(error, during):
        logger.error("%s failed, and will be tried again.", during, exc_info=error)
