"""A small cache for results whose inputs, such as armies, can be compared but not hashed."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self._kept: deque[tuple[object, T]] = deque(maxlen=size)

    def find(self, key: object) -> T | None:
        """Put what differs soonest first in the key, as every kept key may be compared."""
        return next((result for known, result in tuple(self._kept) if known == key), None)

    def get(self, key: object, make: Callable[[], T]) -> T:
        result = self.find(key)
        if result is None:
            result = make()
            self._kept.appendleft((key, result))
        return result
