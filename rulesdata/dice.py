"""The app's dice. Every roll can also be made at the table and typed in."""

import secrets
from collections.abc import Callable
from fractions import Fraction

Die = Callable[[], int]


def throw(faces: int) -> int:
    return secrets.randbelow(faces) + 1


def d6() -> int:
    return throw(6)


def chance(needed: int, faces: int = 6) -> Fraction:
    """Of throwing `needed` or more."""
    return Fraction(min(max(faces - needed + 1, 0), faces), faces)


def odds(probability: Fraction) -> str:
    """Exactly, then roughly: "2 in 3 (67%)"."""
    return f"{probability.numerator} in {probability.denominator} ({float(probability):.0%})"


def roll_off(die: Die = d6) -> list[tuple[int, int]]:
    """Pairs of rolls up to the first that is not a tie."""
    pairs = [(die(), die())]
    while pairs[-1][0] == pairs[-1][1]:
        pairs.append((die(), die()))
    return pairs
