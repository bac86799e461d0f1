"""The inside of a worker process: `process.py` starts it and is at the other end of its pipes.

It receives the settings and its kind, then one payload for each job. It sends any number of
("progress", percent, step), then ("done", result, usage) or ("failed", (code, sentence), usage).
"""

import gc
import logging
import os
import pickle
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn

import django
from django.conf import settings
from django.db import connections

from hivewar_site.jobs.kinds import JobFailed, Json, Kind, kind_named
from hivewar_site.jobs.memory import peak_memory
from hivewar_site.outages import log_outage

OUT_OF_MEMORY = 75
logger = logging.getLogger("hivewar_site.jobs")


def main(scratch: str, memory_limit: int) -> NoReturn:
    # Ctrl-C reaches the whole terminal; the server decides when we stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = _take_pipes()
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox, scratch), daemon=True).start()
    working = threading.Event()
    threading.Thread(target=_watch_memory, args=(working, memory_limit), daemon=True).start()

    def send(*message: Any) -> None:
        with suppress(OSError):  # The parent has gone, and _listen is about to notice.
            pickle.dump(message, replies)
            replies.flush()

    values, kind_name = inbox.get()
    settings.configure(**values)
    django.setup()
    kind = kind_named(kind_name)
    if kind.warm_up:
        # The first job meets the same failure, and has someone to tell.
        with suppress(JobFailed):
            kind.warm_up()
    gc.collect()
    gc.freeze()

    while True:
        payload = inbox.get()
        working.set()
        started = time.process_time()
        outcome = _attempt(kind, payload, send)
        send(*outcome, (peak_memory(), time.process_time() - started))
        working.clear()
        # Tidy up after answering, while nobody waits.
        del payload
        connections.close_all()
        gc.collect()


def _attempt(kind: Kind, payload: Json, send: Any) -> tuple[str, Any]:
    try:
        return "done", kind.run(payload, lambda percent, step: send("progress", percent, step))
    except Exception as error:
        # First, since a job may have put a full disk into words of its own.
        if outage := log_outage(error, "A job"):
            return "failed", (outage.code, outage.sentence)
        if isinstance(error, JobFailed):
            return "failed", (error.code, str(error))
        logger.exception("A job failed.")
        return "failed", ("error", "Something went wrong. The site's log has the details.")


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves them off the standard streams, where a library's print would corrupt a message."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(requests: IO[bytes], inbox: SimpleQueue[Any], scratch: str) -> NoReturn:
    """The pipe closes however the parent ends, and then we end too, even in mid-job."""
    try:
        with suppress(EOFError, OSError):
            while True:
                inbox.put(pickle.load(requests))
    except Exception:
        logger.exception("The worker could not read its instructions.")
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _watch_memory(working: threading.Event, limit: int) -> None:
    while working.wait():
        if peak_memory() > limit:
            os._exit(OUT_OF_MEMORY)
        time.sleep(0.25)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
