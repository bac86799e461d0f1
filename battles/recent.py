"""A small cache for results whose inputs, such as armies, can be compared but not hashed."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self._kept: deque[tuple[object, T]] = deque(maxlen=size)

    def get(self, key: object, make: Callable[[], T]) -> T:
        """Put what differs soonest first in the key, as every kept key may be compared."""
        for known, result in tuple(self._kept):
            if known == key:
                return result
        result = make()
        self._kept.appendleft((key, result))
        return result
