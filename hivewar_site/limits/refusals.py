"""Why a costly request was turned away. These are not `Refused`, so no view catches them."""

import math


class PastLimit(Exception):
    """The asker has had their share for now."""

    status = 429

    def __init__(self, reason: str, seconds: float) -> None:
        self.seconds = max(math.ceil(seconds), 1)
        super().__init__(f"{reason} Try again in {_in_words(self.seconds)}.")


class NoRoom(PastLimit):
    """The asker has their share of a queue."""


class QueueIsFull(NoRoom):
    status = 503


class Busy(PastLimit):
    """Other people's work is under way. Nothing was spent, and the browser asks again by itself."""

    status = 503


def _in_words(seconds: int) -> str:
    count, unit = (seconds, "second") if seconds < 60 else (math.ceil(seconds / 60), "minute")
    return f"{count} {unit}{'s' * (count != 1)}"
