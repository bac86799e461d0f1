"""The records that every theatre's pack is made of.

Any text may link to another record of its pack as `[[slug]]` or `[[slug|other words]]`.
Templates print it through the `rule_text` filter (with links) or `rule_plain` (without).
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Source = Literal["printed", "ruling", "community"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Record(Frozen):
    slug: str
    """Unique within the pack."""
    name: str
    source: Source


class Table(Record):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class Rule(Record):
    section: str
    text: str
    """Short enough for a sheet, with every number and condition."""
    points: tuple[str, ...] = ()
    """A list that follows the text."""
    ordered: bool = False
    table: str = ""
    """The slug of a table that belongs to the rule."""


class Ruling(Frozen):
    """Our reading of a place where the printed rules are silent, unclear or at odds."""

    slug: str
    name: str
    topic: str
    question: str
    reading: str
    brief: str = ""
    """The reading in one clause, where sheets should print it beside the rule."""
    concerns: tuple[str, ...] = ()
    """Slugs of the records that it affects."""
    switch: str = ""
    """The key of the switch that changes it."""
