"""Reading fields of army data in its normal form, where every scalar is text."""

from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

Raw = dict[str, Any]
Number = int | Decimal
"""Whole numbers are ints, which are as exact and several times quicker."""

LARGEST = 10**12


def flag(raw: Raw, key: str) -> bool:
    return raw.get(key) == "true"


def each(raw: Raw, key: str) -> Sequence[Raw]:
    return raw.get(key) or ()


def number(text: str | None) -> Number | None:
    """None for anything but a number of a sane size."""
    try:
        value = Decimal(text or "")
    except InvalidOperation:
        return None
    return plain(value) if value.is_finite() and value.copy_abs() <= LARGEST else None


def number_or(text: str | None, default: Number) -> Number:
    value = number(text)
    return default if value is None else value


def plain(value: Number) -> Number:
    return int(value) if value == int(value) else Decimal(value).normalize()


def as_text(value: Number) -> str:
    return f"{Decimal(plain(value)):f}"
