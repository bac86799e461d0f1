"""What each type of modifier does to a number, a text or a set of categories."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from rosters.engine.clauses import Modifier
from rosters.engine.raw import LARGEST, Number, as_text, plain
from rosters.engine.tree import Applied

# A minus is a sign in "-1", but not in "D6-1".
_NUMBER = re.compile(r"(?:(?<!\w)-)?\d{1,12}(?:\.\d+)?")
_MOST_POWER = 64
ARITHMETIC = ("increment", "decrement", "multiply", "divide", "floor", "ceil")


def changed_number(value: Number, applied: Iterable[Applied]) -> Number:
    for modifier, times in applied:
        value = _calculate(value, modifier, times)
    return value


def _calculate(value: Number, modifier: Modifier, times: int) -> Number:
    amount, kind = modifier.amount, modifier.type
    if amount is None:
        return value
    if kind == "set":
        return amount
    if kind == "increment":
        value += amount * times
    elif kind == "decrement":
        value -= amount * times
    elif kind == "multiply":
        value *= amount ** min(times, _MOST_POWER)
    elif kind == "divide" and amount:
        value = Decimal(value) / amount ** min(times, _MOST_POWER)
    elif kind == "ceil":
        return min(value, amount)
    elif kind == "floor":
        return max(value, amount)
    return plain(max(-LARGEST, min(value, LARGEST)))


def changed_text(text: str, applied: Iterable[Applied]) -> str:
    for modifier, times in applied:
        text = _edit(text, modifier, times)
    return text


def _edit(text: str, modifier: Modifier, times: int) -> str:
    kind, value = modifier.type, modifier.value
    if kind == "set":
        return value
    if kind in ("append", "prepend"):
        if modifier.skip_if and modifier.skip_if in text:
            return text
        return modifier.join.join(filter(None, (text, value)[:: 1 if kind == "append" else -1]))
    if kind == "replace":
        if not modifier.arg:
            return text or value
        matches = list(re.finditer(re.escape(modifier.arg), text))
        return _substitute(text, matches, modifier.position or 0, lambda _: value)
    if kind in ARITHMETIC:
        position = 1 if modifier.position is None else modifier.position
        return _substitute(
            text,
            list(_NUMBER.finditer(text)),
            position,
            lambda found: as_text(_calculate(Decimal(found), modifier, times)),
        )
    return text


def _substitute(
    text: str, matches: list[re.Match[str]], position: int, new: Callable[[str], str]
) -> str:
    """Position 1 is the first match, -1 the last, and 0 all of them."""
    if position > 0:
        matches = matches[position - 1 : position]
    elif position < 0:
        matches = matches[::-1][-position - 1 : -position]
    for match in reversed(matches):
        text = text[: match.start()] + new(match[0]) + text[match.end() :]
    return text


def changed_categories(
    categories: tuple[str, ...], primary: str, applied: Iterable[Applied]
) -> tuple[tuple[str, ...], str]:
    held = dict.fromkeys(categories)
    for modifier, _ in applied:
        kind, category = modifier.type, modifier.value
        if kind in ("add", "set-primary"):
            held[category] = None
        elif kind == "remove":
            held.pop(category, None)
        if kind == "set-primary":
            primary = category
        elif kind in ("remove", "unset-primary") and primary == category:
            primary = ""
    return tuple(held), primary
