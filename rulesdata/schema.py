"""The records that every theatre's pack is made of.

Any text may link to another record of its pack as `[[slug]]` or `[[slug|other words]]`.
Templates print it through the `rule_text` filter (with links) or `rule_plain` (without).
"""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

Source = Literal["printed", "ruling", "community"]
SOURCE_LABELS: dict[Source, str] = {
    "printed": "Printed rule",
    "ruling": "Ruling",
    "community": "Community transcription",
}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Record(Frozen):
    slug: str
    """Unique within the pack."""
    name: str
    source: Source
    aliases: tuple[str, ...] = ()
    """Other names that it goes by."""
    figures: dict[str, int] = {}
    """The numbers that code reads. Its texts print them as `{figures.name}`."""

    @property
    def source_label(self) -> str:
        return SOURCE_LABELS[self.source]


class Table(Record):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""

    @model_validator(mode="after")
    def _rows_fit(self) -> Self:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"every row needs {len(self.columns)} cells")
        return self


class Rule(Record):
    section: str
    text: str
    """Short enough for a sheet, with every number and condition."""
    points: tuple[str, ...] = ()
    """A list that follows the text."""
    ordered: bool = False
    table: str = ""
    """The slug of a table that belongs to the rule."""


class Step(Record):
    number: int
    text: str
    check: str
    """The step as one line of a checklist."""
    points: tuple[str, ...] = ()
    """A numbered list that follows the text."""
    table: str = ""


class SecondaryValue(Frozen):
    slug: str
    """Of the rule that defines it."""
    vp: int


class Ruling(Frozen):
    """Our reading of a place where the printed rules are silent, unclear or at odds.

    A rule's own text follows the print even where a ruling changes how it is played.
    """

    slug: str
    """Unique within the pack. Links use it, so it never changes."""
    name: str
    topic: str
    """The heading that it stands under on the rulings page."""
    question: str
    """What the print leaves open."""
    reading: str
    """Our answer, in full."""
    brief: str = ""
    """The reading in one clause, where sheets should print it beside the rule."""
    concerns: tuple[str, ...] = ()
    """Slugs of the records that it affects. `brief` makes sense beside each of them."""
    also: tuple[str, ...] = ()
    """Further records whose reference pages show it."""
    switch: str = ""
    """The field of the theatre's `Switches` by which a battle can change it."""
    alternative: str = ""
    """The reading once switched. It and `switch` are given together or not at all."""
    alternative_brief: str = ""
    """Replaces `brief` once switched; `<value>` stands for the switch's value."""


Reference = tuple[str, str, str]
"""The slug that refers, the slug referred to, and the field of the pack that must hold it."""


class Pack(Frozen):
    """What all theatres' packs hold. Each mapping is keyed by slug, in reading order."""

    slug: str
    name: str
    game: str
    version: str = ""
    """Of the supplement, where it has one."""
    position: int = 0
    """Among the theatres in the reference, lowest first."""
    sections: dict[str, str]
    rules: dict[str, Rule]
    tables: dict[str, Table]
    rulings: dict[str, Ruling]

    def records(self) -> Iterator[Record]:
        for _, value in self:
            if isinstance(value, dict):
                yield from (each for each in value.values() if isinstance(each, Record))

    def references(self) -> Iterator[Reference]:
        """For the loader to check. An empty slug refers to nothing."""
        for rule in self.rules.values():
            yield rule.slug, rule.section, "sections"
            yield rule.slug, rule.table, "tables"

    def rules_in(self, section: str) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.section == section]

    def rulings_about(self, slug: str) -> list[Ruling]:
        """Those that concern it most come first."""
        every = self.rulings.values()
        return [r for r in every if slug in r.concerns] + [r for r in every if slug in r.also]

    def briefs(self, slug: str, switches: Frozen) -> list[str]:
        """The rulings to print beside a record, as they stand under a battle's switches."""
        changed = switches.model_dump(exclude_defaults=True)
        briefs = (
            ruling.alternative_brief.replace("<value>", str(changed[ruling.switch]))
            if ruling.switch in changed
            else ruling.brief
            for ruling in self.rulings.values()
            if slug in ruling.concerns
        )
        return [brief for brief in briefs if brief]
