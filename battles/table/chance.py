"""Choices that a seed repeats on any machine."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def plain_seed(seed: str) -> str:
    """Capitals and spacing do not count."""
    return " ".join(seed.lower().split())


class Chance:
    """Built on `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        digest = hashlib.sha256(seed.encode(errors="replace")).digest()
        self.fraction = random.Random(int.from_bytes(digest[:8], "big")).random

    def happens(self, probability: float) -> bool:
        return self.fraction() < probability

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.fraction()

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self.fraction() * (high - low + 1))

    def one_of(self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def some_of(self, options: Sequence[T], most: int) -> list[T]:
        """All of a short list, or evenly spaced ones from a long one."""
        if len(options) <= most:
            return list(options)
        start = self.fraction()
        return [options[int((start + step) * len(options) / most)] for step in range(most)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.fraction())
