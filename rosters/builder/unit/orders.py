"""What a control asks for, as it travels in a form. Each states an outcome, so it can repeat."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s
from typing import Literal, cast, get_args

Verb = Literal[
    "choose",  # `line` has the option `what`, in place of whatever else its group held.
    "clear",  # `line` has nothing from the group `what`.
    "take",  # `line` has `amount` of the option `what`.
    "size",  # There are `amount` of `line`.
    "split",  # One of `line` stands alone.
    "merge",  # `line` joins the line `what`.
]
MOST = 999


class BadOrder(ValueError):
    """Its text is shown to the player."""


@dataclass(frozen=True, slots=True)
class Order:
    verb: Verb
    line: str
    what: str = ""
    was: int = 0
    """The count that the page showed."""
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.verb}:{self.line}:{self.what}:{self.was}:{self.amount}"

    @property
    def field(self) -> str:
        """The name of a typed count, whose value is the amount."""
        return str(self).rpartition(":")[0]


@lru_cache(maxsize=16_384)
def key_of(path: str) -> str:
    """Short enough for ids and forms, where a path runs to a hundred characters."""
    return blake2s(path.encode(), digest_size=6).hexdigest()


def read_orders(fields: dict[str, str]) -> list[Order]:
    """The counts that were typed over, and then the button that was pressed."""
    pressed = [_read(fields["do"])] if fields.get("do") else []
    typed = [
        _read(f"{name}:{value.strip()}")
        for name, value in fields.items()
        if name.startswith(("take:", "size:")) and value.strip() != name.rpartition(":")[2]
    ]
    overruled = {each.field for each in pressed}
    return [each for each in typed if each.field not in overruled] + pressed


def _read(text: str) -> Order:
    parts = text.split(":", 4)
    if len(parts) < 5 or parts[0] not in get_args(Verb) or not _is_number(parts[3]):
        raise BadOrder("That is not something that can be done to this unit. Reload the page.")
    verb, line, what, was, amount = parts
    # An imported line can be above the limit already, and must be able to come down.
    if not _is_number(amount) or int(amount) > max(MOST, int(was)):
        raise BadOrder(f"A count must be a whole number from 0 to {MOST}. Nothing was changed.")
    return Order(cast(Verb, verb), line, what, int(was), int(amount))


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10
