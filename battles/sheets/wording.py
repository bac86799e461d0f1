"""A pack's records as blocks, with their sources and the rulings in force beside them."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from battles.sheets.layout.blocks import Block, Grid, Heading, Run, Stack, Text, bold, italic
from rulesdata.schema import Frozen, Pack, Record, Rule, Ruling, Table
from rulesdata.text import plain

R = TypeVar("R", bound=Record)


def source(record: Record) -> Run:
    return italic("" if record.source == "printed" else f"({record.source_label})")


def listing(points: Iterable[str], *, ordered: bool) -> Iterator[Block]:
    for number, point in enumerate(points, 1):
        mark, kind = (bold(f"{number}."), "hanging") if ordered else ("•", "bullet")
        yield Text(mark, plain(point), kind=kind)


def section(name: str, blocks: Iterable[Block], remark: str = "") -> Iterator[Block]:
    """A heading never ends a column: it is tied to what follows it."""
    heading = Heading(name, remark, bookmark=True)
    for number, block in enumerate(blocks):
        yield block if number else Stack(heading, block)


class Wording:
    """One pack under one battle's switches.

    `shares` gives the column widths of the tables whose columns should not be equal, by slug.
    """

    def __init__(self, pack: Pack, switches: Frozen, shares: Mapping[str, Sequence[int]]) -> None:
        self.pack, self.switches, self.shares = pack, switches, shares
        self.rulings = cache(self._rulings)

    def _rulings(self, slug: str, *, beside: tuple[str, ...] = ()) -> Run:
        """Without those that the same sheet prints with the records named in `beside`."""
        printed = {brief for other in beside for brief in self.pack.briefs(other, self.switches)}
        briefs = [plain(b) for b in self.pack.briefs(slug, self.switches) if b not in printed]
        return italic(f"Ruling: {' '.join(map(_sentence, briefs))}" if briefs else "")

    def each_ruled(
        self, records: Iterable[R], *, beside: Iterable[str] = ()
    ) -> Iterator[tuple[R, Run]]:
        """With its rulings. One that concerns several stands with the first of them."""
        printed = tuple(beside)
        for record in records:
            yield record, self.rulings(record.slug, beside=printed)
            printed += (record.slug,)

    def table(self, record: Table) -> list[Block]:
        even = [100 // len(record.columns)] * len(record.columns)
        rows = [[plain(cell) for cell in row] for row in record.rows]
        grid = Grid(record.columns, rows, self.shares.get(record.slug, even))
        note = Text(plain(record.note), source(record))
        if note.runs and not record.note:
            # With nothing before it, the bare label would not say what it is about.
            note = Text(italic(f"This table is a {record.source_label.lower()}."))
        return [grid, note] if note.runs else [grid]

    def rule(self, record: Rule, *, with_table: bool = True) -> list[Block]:
        opening = (bold(f"{record.name}."), plain(record.text), source(record))
        ruled = self.rulings(record.slug)
        blocks: list[Block] = [Text(*opening, ruled)]
        if record.points:
            listed = listing(record.points, ordered=record.ordered)
            blocks = [Text(*opening), *listed, *([Text(ruled)] if ruled.words else [])]
        if record.table and with_table:
            blocks += self.table(self.pack.tables[record.table])
        return blocks

    def sections(
        self, slugs: Iterable[str], *, without: Container[str] = (), with_tables: bool = True
    ) -> Iterator[Block]:
        for slug in slugs:
            rules = (rule for rule in self.pack.rules_in(slug) if rule.slug not in without)
            blocks = (Stack(*self.rule(rule, with_table=with_tables)) for rule in rules)
            yield from section(self.pack.sections[slug], blocks)

    def changes(self) -> list[Block]:
        """What this battle plays differently from the usual rulings, if anything."""
        changed = self.switches.model_dump(exclude_defaults=True)
        sentences = [
            plain(_switched(ruling, changed[ruling.switch]))
            for ruling in self.pack.rulings.values()
            if ruling.switch in changed
        ]
        return [Text(bold("Rulings changed for this battle."), *sentences)] if sentences else []


def _sentence(clause: str) -> str:
    """A Greek letter keeps its case."""
    first = clause[0].upper() if clause[0].isascii() else clause[0]
    return f"{first}{clause[1:].removesuffix('.')}."


def _switched(ruling: Ruling, value: object) -> str:
    if "<value>" in ruling.alternative_brief:
        return f"{ruling.name}: {ruling.alternative_brief.replace('<value>', str(value))}"
    # A sentence about "it" or "them" needs the ruling's name before it.
    leans = re.search(r"\b(Its?|them)\b", ruling.alternative)
    return f"{ruling.name}: {ruling.alternative}" if leans else ruling.alternative
