"""What a theatre supplies so that its sheets print without a battle."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from django.utils.module_loading import import_string

from battles.sheets.forms import PrintForm
from battles.theatres.base import Theatre, theatres
from hivewar_site.pdf.sheet import Paper, Sheet


class Unprintable(Exception):
    """Its message says which choice is wrong, and what would do."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Flag:
    """An option of `hivewar print`. Theatres may share a name if they agree on `repeats`."""

    name: str
    help: str
    repeats: bool = False


@dataclass(frozen=True)
class Order:
    """What `hivewar print` was asked for."""

    sheet: str | None
    """One of the theatre's offers, or None for what the Print sheets page gives."""
    paper: Paper
    points: int | None
    flags: Mapping[str, Any]
    """Those of the theatre's own that were given: a string, or a list where it repeats."""

    def slug(
        self, flag: str, records: Mapping[str, Named], numbers: Mapping[str, object] | None = None
    ) -> str | None:
        return slug_of(flag, self.flags[flag], records, numbers) if flag in self.flags else None


class Printer(ABC):
    form: type[PrintForm]
    flags: Sequence[Flag]

    @abstractmethod
    def reference(self, paper: Paper) -> Sheet:
        """The whole quick reference."""

    @abstractmethod
    def fill(self, order: Order) -> tuple[Sheet, list[str]]:
        """The sheet, and notes on choices that break a rule. Raises `Unprintable`."""


def usual_theatre() -> Theatre:
    """The one that prints when none is named."""
    return next(iter(theatres().values()))


def printer_of(theatre: Theatre) -> Printer:
    printer: Printer = import_string(theatre.printer)
    return printer


def slug_of(
    noun: str, given: str, records: Mapping[str, Named], numbers: Mapping[str, object] | None = None
) -> str:
    """By slug, name or number, or by a part of a name that only one record has."""

    def keys(slug: str) -> set[str]:
        numbered = [str(numbers[slug]), f"{noun} {numbers[slug]}"] if numbers else []
        return set(map(_key, [slug, records[slug].name, *numbered]))

    key = _key(given)
    matches = [slug for slug in records if key in keys(slug)]
    if not matches and len(key) > 2:
        matches = [slug for slug, record in records.items() if key in _key(record.name)]
    if len(matches) == 1:
        return matches[0]
    fault = "More than one" if matches else "No"
    raise Unprintable(
        f"{fault} {noun} is called “{given}”. Choose from: {', '.join(matches or records)}."
    )


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
