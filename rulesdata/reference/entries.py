"""A pack as the reference pages see it: a list of entries, whatever the theatre."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulesdata.schema import Pack, Record, Rule, Ruling, Step, Table
from rulesdata.text import spans


@dataclass(frozen=True)
class Part:
    """A passage of an entry. Its text may hold links."""

    heading: str = ""
    text: str = ""
    points: tuple[str, ...] = ()
    ordered: bool = False
    table: Table | None = None
    tag: str = ""

    def texts(self) -> Iterator[str]:
        yield self.text
        yield from self.points
        if self.table:
            yield from (" · ".join(row) for row in (self.table.columns, *self.table.rows))
            yield self.table.note


class Fact(NamedTuple):
    label: str
    text: str


@dataclass(frozen=True)
class Entry:
    record: Record
    section: str
    parts: tuple[Part, ...] = ()
    summary: str = ""
    group: str = ""
    """A heading within the section."""
    number: str = ""
    note: str = ""
    """A few words to show beside its name in a list, such as a cost."""
    facts: tuple[Fact, ...] = ()
    see_also: tuple[str, ...] = ()

    def texts(self) -> Iterator[str]:
        yield self.summary
        for part in self.parts:
            yield from part.texts()
        yield from (f"{fact.label}: {fact.text}" for fact in self.facts)

    @cached_property
    def links(self) -> tuple[str, ...]:
        """The slugs of the other entries that it points to."""
        slugs = [span.slug for text in self.texts() for span in spans(text)]
        slugs += [part.table.slug for part in self.parts if part.table]
        unique = dict.fromkeys([*slugs, *self.see_also])
        return tuple(slug for slug in unique if slug and slug != self.record.slug)


class Section(NamedTuple):
    slug: str
    name: str
    entries: list[Entry]


class Reference:
    """A theatre supplies entries for its own kinds of record; rules and tables need none."""

    def __init__(self, pack: Pack, own: Iterable[Entry]) -> None:
        self.pack = pack
        entries = [
            *(_rule_entry(pack, rule) for rule in pack.rules.values()),
            *own,
            *(Entry(table, "tables", (Part(table=table),)) for table in pack.tables.values()),
        ]
        self.entries = {entry.record.slug: entry for entry in entries}
        self.sections = {
            slug: Section(slug, name, [entry for entry in entries if entry.section == slug])
            for slug, name in pack.sections.items()
        }

    def related(self, entry: Entry) -> list[Entry]:
        return [self.entries[slug] for slug in entry.links]

    def linking_to(self, entry: Entry) -> list[Entry]:
        return [other for other in self.entries.values() if entry.record.slug in other.links]

    def neighbours(self, entry: Entry) -> tuple[Entry | None, Entry | None]:
        """The entries before and after it in its section."""
        row = [None, *self.sections[entry.section].entries, None]
        at = row.index(entry)
        return row[at - 1], row[at + 1]

    def affected_by(self, ruling: Ruling) -> list[Entry]:
        return [self.entries[slug] for slug in ruling.concerns + ruling.also]


def step_entry(pack: Pack, step: Step) -> Entry:
    part = Part("", step.text, step.points, True, pack.tables.get(step.table))
    return Entry(step, "sequence", (part,), number=str(step.number))


def _rule_entry(pack: Pack, rule: Rule) -> Entry:
    table = pack.tables.get(rule.table)
    return Entry(rule, rule.section, (Part("", rule.text, rule.points, rule.ordered, table),))
