"""A worker process, seen from the server.

It is a plain subprocess: multiprocessing would run the caller's main script again, and has no
way to hand over settings that were changed after loading, as a test database's are.
"""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from copy import deepcopy
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple, cast

from django.conf import settings

from hivewar_site.jobs import priority
from hivewar_site.jobs.child import OUT_OF_MEMORY
from hivewar_site.jobs.kinds import JobFailed, Json, Report
from hivewar_site.jobs.memory import MB

# A process that has held the first is replaced after its job; at the second, the job is stopped.
MEMORY_TO_REPLACE = 190 * MB
MEMORY_TO_STOP = 1024 * MB
# Progress is passed on this often, whether or not it has changed.
REPORT_SECONDS = 1.0
# About a quarter of a core that the server wants too, and all of one that it does not.
NICENESS = 5
# When a whole room prints, its taps matter more.
NICENESS_IN_A_RUSH = 12


class ProcessDied(Exception):
    """Killed or crashed, which need not be the job's fault. Its text is the exit status."""


class Usage(NamedTuple):
    peak_memory: int = 0
    """In bytes, since the process started."""
    cpu_seconds: float = 0
    """Of the latest job."""


class WorkerProcess:
    def __init__(self, kind: str, *, gives_way: bool = False) -> None:
        self.usage = Usage()
        self._places = deepcopy(_places())
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        self._send((_settings(), kind))
        # A killed process cannot remove its temporary files, so they go where we can.
        self._scratch = tempfile.mkdtemp(prefix="hivewar-worker-")
        module = "hivewar_site.jobs.child"
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", module, self._scratch, str(MEMORY_TO_STOP)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": self._scratch},
            **(priority.start_options() if gives_way else {}),
        )
        self.pid = self._popen.pid
        self._gives_way, self.stood_back = gives_way, False
        if gives_way:
            priority.lower(self.pid, NICENESS)
        # Windows cannot wait on a pipe with a time limit, so each pipe has a thread.
        for pump in (self._write, self._read):
            threading.Thread(target=pump, daemon=True).start()

    @property
    def usable(self) -> bool:
        return (
            self._popen.poll() is None
            and self.usage.peak_memory < MEMORY_TO_REPLACE
            and self._places == _places()
        )

    def stand_back(self) -> None:
        """For good, since only root may raise a process's priority again."""
        if self._gives_way and not self.stood_back:
            self.stood_back = True
            priority.lower(self.pid, NICENESS_IN_A_RUSH)

    def run(self, payload: Json, *, time_limit: float, report: Report) -> Json:
        """The job's result. Raises `JobFailed` or `ProcessDied`."""
        self._send(payload)
        try:
            outcome, value, usage = self._await_outcome(time_limit, report)
        except BaseException:
            # Its answer, should one still come, would be taken for the next job's.
            self.stop()
            raise
        self.usage = Usage(*usage)
        if outcome == "failed":
            raise JobFailed(*value)
        return cast(Json, value)

    def stop(self) -> None:
        self._popen.kill()
        self._popen.wait()
        self._outbox.put(None)
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _await_outcome(self, time_limit: float, report: Report) -> tuple[Any, ...]:
        started = reported = time.monotonic()
        percent, step = 0, ""
        while True:
            try:
                message = self._inbox.get(timeout=REPORT_SECONDS / 4)
            except Empty:
                message = ("progress", percent, step)
            if message[0] == "ended":
                if self._popen.wait() == OUT_OF_MEMORY:
                    raise JobFailed("memory", "It needed more memory than a job may take.")
                raise ProcessDied(self._popen.returncode)
            if message[0] != "progress":
                return message
            _, percent, step = message
            now = time.monotonic()
            if now - started > time_limit:
                raise JobFailed("timeout", f"It took more than {time_limit:g} seconds.")
            if now - reported >= REPORT_SECONDS:
                report(percent, step)
                reported = now

    def _send(self, message: Any) -> None:
        self._outbox.put(pickle.dumps(message))

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._popen.stdin) as pipe:
            for message in iter(self._outbox.get, None):
                pipe.write(message)
                pipe.flush()

    def _read(self) -> None:
        ended = suppress(EOFError, OSError, pickle.UnpicklingError)
        with ended, cast(IO[bytes], self._popen.stdout) as pipe:
            while True:
                self._inbox.put(pickle.load(pipe))
        self._inbox.put(("ended",))


def _settings() -> dict[str, Any]:
    names = (name for name in dir(settings) if name.isupper() and name != "SETTINGS_MODULE")
    is_set = cast(Any, settings).is_overridden
    return {name: getattr(settings, name) for name in names if is_set(name)}


def _places() -> tuple[Any, ...]:
    """What the process and the server must agree on. Only tests change these while running."""
    return settings.DATABASES, settings.MEDIA_ROOT, settings.STORAGES, settings.JOB_KINDS
