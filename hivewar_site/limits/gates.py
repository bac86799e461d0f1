"""How much costly work one process does at once, so that its other threads are free for taps."""

import random
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from hivewar_site.limits.refusals import Busy

# At all gates together, since whoever waits holds a thread.
MOST_WAITING = 4
_waiting = threading.BoundedSemaphore(MOST_WAITING)
_this_thread = threading.local()


class Gate:
    def __init__(self, width: int) -> None:
        self.width = width
        self._places = threading.BoundedSemaphore(width)

    @contextmanager
    def passed(self, *, patience: float) -> Iterator[None]:
        """Waits up to `patience` seconds for a place, or raises `Busy`."""
        if not (self._places.acquire(blocking=False) or self._wait(patience)):
            # Spread out, so that those turned away together do not come back together.
            raise Busy("The site is busy just now.", random.randint(1, 4))
        with ExitStack() as place:
            place.callback(self._places.release)
            _this_thread.place = place
            yield

    def _wait(self, seconds: float) -> bool:
        if not (seconds and _waiting.acquire(blocking=False)):
            return False
        try:
            return self._places.acquire(timeout=seconds)
        finally:
            _waiting.release()


def leave() -> None:
    """Gives this thread's place up early, when all that is left to do is wait."""
    if place := getattr(_this_thread, "place", None):
        place.close()


# Apart, so that neither a rush to print nor a long backup holds up the rest.
SHEETS = Gate(1)
WORK = Gate(2)
HASHING = Gate(2)
ARCHIVES = Gate(1)
