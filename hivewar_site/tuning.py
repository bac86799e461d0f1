"""Python's defaults suit a script. These suit a server whose threads share one interpreter."""

import gc
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.urls import get_resolver

# Every query hands the interpreter over, and waits this long to get it back from a thread that is
# laying out a sheet. At the default of 5 ms, a tap's queries wait for hundreds.
SWITCH_SECONDS = 0.0005
YOUNG_OBJECTS = 20_000
# Survivors are looked at again after two young collections, not eleven, which would stop a tap for
# 200 ms. Full collections are then counted in these, and come as seldom as they would have.
MIDDLE_THRESHOLD, OLD_THRESHOLD = 0, 60
ROOMY_FRAME = 2**17

P = ParamSpec("P")
T = TypeVar("T")


def collect_seldom() -> None:
    """At the default of 700, a few edits bring on a full collection, which stops every thread."""
    young, *older = gc.get_threshold()
    gc.set_threshold(max(young, YOUNG_OBJECTS), *older)


def settle_in() -> None:
    """Call it once, before the first request."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(YOUNG_OBJECTS, MIDDLE_THRESHOLD, OLD_THRESHOLD)
    # This imports every view. What is loaded by now stays, so the collector can pass it over.
    get_resolver().reverse_dict  # noqa: B018
    gc.collect()
    gc.freeze()


def with_room(function: Callable[P, T]) -> Callable[P, T]:
    """Calls it on top of one huge frame, for the free space that is allotted with that.

    CPython keeps frames in blocks of 16 kB, and maps and unmaps a block each time that a call
    crosses into it. Under Django's deep stacks, that is hundreds of system calls for one page.
    """

    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)

    call.__code__ = call.__code__.replace(co_stacksize=ROOMY_FRAME)
    return call
