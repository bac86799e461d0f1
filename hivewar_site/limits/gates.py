"""How much costly work one process does at once, so that its other threads are free for taps."""

import random
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from hivewar_site.limits.refusals import Busy

_this_thread = threading.local()


class Gate:
    def __init__(self, *, working: int, waiting: int) -> None:
        # Whoever waits holds a thread too.
        self.threads = working + waiting
        self._admitted = threading.BoundedSemaphore(self.threads)
        self._working = threading.BoundedSemaphore(working)

    @contextmanager
    def passed(self, *, patience: float) -> Iterator[None]:
        """Waits up to `patience` seconds for a place, or raises `Busy`."""
        with ExitStack() as place:
            for semaphore, seconds in ((self._admitted, 0), (self._working, patience)):
                if not semaphore.acquire(timeout=seconds):
                    # Spread out, so that those turned away together do not come back together.
                    raise Busy("The site is busy just now.", random.randint(1, 4))
                place.callback(semaphore.release)
            _this_thread.place = place
            yield


def leave() -> None:
    """Gives this thread's place up early, when all that is left to do is wait."""
    if place := getattr(_this_thread, "place", None):
        place.close()


# Apart, so that neither a rush to print nor a long backup holds up the rest.
SHEETS = Gate(working=1, waiting=1)
WORK = Gate(working=2, waiting=3)
HASHING = Gate(working=1, waiting=2)
ARCHIVES = Gate(working=1, waiting=0)
MOST_THREADS = sum(gate.threads for gate in (SHEETS, WORK, HASHING, ARCHIVES))
