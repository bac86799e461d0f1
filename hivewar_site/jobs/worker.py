"""Running jobs. Each kind has its own process, so one kind never queues behind another.

A thread of the server claims each job, hands it to the process and records what comes back. It
lives only while there is work, so an idle site polls nothing.
"""

import atexit
import logging
import threading
import time

from django.conf import settings
from django.db import connection, connections, transaction

from hivewar_site.jobs import queue
from hivewar_site.jobs.kinds import JobFailed, Json, kind_named
from hivewar_site.jobs.models import Job
from hivewar_site.jobs.process import ProcessDied, Usage, WorkerProcess

logger = logging.getLogger("hivewar_site.jobs")

# However many people wait for jobs, the server's other threads stay free for taps.
MOST_WAITING = 3
_waiting = threading.BoundedSemaphore(MOST_WAITING)
_job_ended = threading.Condition()


class Worker:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.process: WorkerProcess | None = None
        self.usage = Usage()
        self._stopped = False
        self._busy = threading.Lock()
        self._waking = threading.Lock()
        self._woken = False
        self._thread: threading.Thread | None = None

    def wake(self) -> None:
        with self._waking:
            self._woken = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="jobs", daemon=True)
                self._thread.start()

    def drain(self) -> None:
        """Runs every waiting job, returning when none is left."""
        kind = kind_named(self.kind)
        with self._busy:
            queue.prune()
            while not self._stopped and (job := queue.claim(self.kind)):
                self._run(job, kind.time_limit)
                with _job_ended:
                    _job_ended.notify_all()
            if kind.warm_up and not self._stopped:
                self._ready_process()
            elif self.process:
                self.process.stop()

    def stop(self) -> None:
        """Ends the process. A job under way goes back in the queue."""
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
            except Exception:
                logger.exception("Jobs could not be run. The next request tries again.")
            finally:
                connections.close_all()

    def _run(self, job: Job, time_limit: float) -> None:
        process = self._ready_process()
        try:
            result = process.run(
                job.payload,
                time_limit=time_limit,
                report=lambda percent, step: queue.report(job, percent, step),
            )
        except JobFailed as error:
            queue.fail(job, error)
        except ProcessDied:
            queue.release(job)
        else:
            self.usage = process.usage
            queue.finish(job, result)

    def _ready_process(self) -> WorkerProcess:
        if self.process is None or not self.process.usable:
            if self.process:
                self.process.stop()
            self.process = WorkerProcess(self.kind)
        return self.process


_workers: dict[str, Worker] = {}


def worker_for(kind: str) -> Worker:
    return _workers.setdefault(kind, Worker(kind))


def start_worker() -> None:
    """Warms the processes up and resumes unfinished jobs, in the background.

    Without this call, the first job of each kind starts its process.
    """
    for kind in settings.JOB_KINDS:
        worker_for(kind).wake()


@atexit.register
def stop_worker(*kinds: str) -> None:
    """Stops the workers of these kinds, or all of them. The next job starts a new one."""
    for kind in kinds or list(_workers):
        if worker := _workers.pop(kind, None):
            worker.stop()


def submit(*, kind: str, key: str, payload: Json, room: int | None = None) -> Job:
    """Queues the job, or joins an identical one. Raises `queue.QueueFull`."""
    job = queue.enqueue(kind=kind, key=key, payload=payload, room=room)
    transaction.on_commit(worker_for(kind).wake)
    return job


def wait_for(job: Job, *, seconds: float) -> Job:
    """The job once it ends, or as it stands when the time is up or too many are waiting."""
    if connection.in_atomic_block:
        # No other thread can see the job before the commit, so this one hands it over.
        worker_for(job.kind).drain()
        return queue.find(job.kind, job.key) or job
    if not _waiting.acquire(blocking=False):
        return job
    try:
        deadline = time.monotonic() + seconds
        with _job_ended:
            while latest := queue.find(job.kind, job.key):
                job, left = latest, deadline - time.monotonic()
                if job.finished or left <= 0:
                    break
                # Another server's worker may have the job, and cannot wake us.
                _job_ended.wait(min(left, 0.5))
        return job
    finally:
        _waiting.release()
