"""What the clients saw, and how it compares with what the database holds."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Write = Mapping[str, Any]
Writes = dict[str, list[Write]]
"""By who wrote them, oldest first."""


@dataclass
class Tally:
    timings: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    """By kind of request, in seconds: when it was due, and how much later its answer was whole."""
    acknowledged: Writes = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)

    def waits(self, kind: str, due_before: float = math.inf) -> list[float]:
        return [wait for due, wait in self.timings[kind] if due < due_before]


def percentile(values: Sequence[float], share: float) -> float:
    """By nearest rank. With nothing measured, no limit is met."""
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.inf


def lost_and_doubled(acknowledged: Writes, stored: Writes) -> tuple[list[Write], list[Write]]:
    """The acknowledged writes that are not stored, and the stored ones that are left over."""
    lost, doubled = [], []
    for name in acknowledged.keys() | stored.keys():
        rows = list(stored.get(name, ()))
        for sent in acknowledged.get(name, ()):
            if (row := next((row for row in rows if _holds(row, sent)), None)) is None:
                lost.append(sent)
            else:
                rows.remove(row)
        doubled += rows
    return lost, doubled


def _holds(row: Write, sent: Write) -> bool:
    """A form sends text, where a row has numbers and booleans, and defaults as well."""
    return all(str(row.get(name)).lower() == str(value).lower() for name, value in sent.items())
