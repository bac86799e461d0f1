"""Pieces of the sentences that the checks write."""

from collections import Counter
from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def joined(parts: Sequence[str], last: str = " and ") -> str:
    """As "A, B and C"."""
    return last.join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def listed(names: Iterable[str], most: int | None = None) -> str:
    """As "A ×2, B and C", or past `most` different names as "A ×2, B and 4 more"."""
    counts = list(Counter(names).items())
    shown = counts if most is None or len(counts) <= most + 1 else counts[:most]
    parts = [name if count == 1 else f"{name} ×{count}" for name, count in shown]
    if rest := sum(count for _, count in counts[len(shown) :]):
        parts.append(f"{rest} more")
    return joined(parts)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Such as "doors 1, 4 and 7"."""
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"
