"""What all benchmarks share."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    name: str
    figure: float
    limit: float
    unit: str

    @property
    def met(self) -> bool:
        return self.figure <= self.limit

    def __str__(self) -> str:
        verdict = "met" if self.met else "MISSED"
        limit = f"{self.limit:g}{self.unit}"
        return f"{verdict:7}{self.name}: {self.figure:.3g}{self.unit} (limit {limit})"


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def report_times(name: str, times: list[float]) -> float:
    """Prints the median and the slowest, and returns the slowest, in milliseconds."""
    print(f"{name:42}{statistics.median(times) * 1000:8.1f}{max(times) * 1000:9.1f}")
    return max(times) * 1000
