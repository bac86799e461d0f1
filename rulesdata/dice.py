"""The app's dice. Every roll can also be made at the table and typed in."""

import secrets
from collections.abc import Callable

Die = Callable[[], int]


def d6() -> int:
    return secrets.randbelow(6) + 1


def roll_off(die: Die = d6) -> list[tuple[int, int]]:
    """Pairs of rolls up to the first that is not a tie."""
    pairs = [(die(), die())]
    while pairs[-1][0] == pairs[-1][1]:
        pairs.append((die(), die()))
    return pairs
