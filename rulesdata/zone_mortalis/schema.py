"""The typed records of the Zone Mortalis pack."""

from collections.abc import Iterator
from typing import Literal

from rulesdata.schema import Frozen, Pack, Record, Reference, SecondaryValue, Step

Zone = Literal["top", "bottom"]
"""The rules' Deployment Zones A and B, renamed because A and B are the sides."""
Phase = Literal["start", "movement", "shooting", "assault", "end", "battle-turn-end"]


class SectionGroup(Frozen):
    """A configuration's alpha or beta Sections, and the rule that it gives them."""

    sections: tuple[int, ...]
    confined: int | None = None
    dark: bool = False


class Configuration(Record):
    rolls: tuple[int, ...]
    summary: str
    text: str
    top: tuple[int, ...]
    bottom: tuple[int, ...]
    """The Sections of each zone."""
    alpha: SectionGroup
    beta: SectionGroup


class Mission(Record):
    number: str
    rolls: tuple[int, ...]
    summary: str
    configuration: str
    """The one that it uses unless the players choose another."""
    turns: int
    markers: int
    marker_value: int
    """Where markers are Interfaced, their value at the start."""
    marker_points: tuple[tuple[int, int], ...] = ()
    """Inches from the top-left corner; empty where they are rolled each Battle Turn."""
    conduits: tuple[int, ...] = ()
    """The Sections with Failing Power Conduits, until the players name others."""
    setup: tuple[str, ...]
    scoring: tuple[str, ...]
    victory: str
    secondaries: tuple[SecondaryValue, ...]
    rules: tuple[str, ...]
    """The slugs of its Mission Special Rules."""

    @property
    def rolled_markers(self) -> bool:
        return not self.marker_points

    @property
    def interfacing(self) -> bool:
        return "interfacing" in self.rules

    @property
    def failing_conduits(self) -> bool:
        return "failing-power-conduits" in self.rules

    @property
    def crumbling(self) -> bool:
        return "crumbling-superstructure" in self.rules


class Reminder(Frozen):
    """A rule to think of in certain phases of every Player Turn."""

    slug: str
    rule: str
    phases: tuple[Phase, ...]
    text: str


class ZoneMortalisPack(Pack):
    missions: dict[str, Mission]
    configurations: dict[str, Configuration]
    steps: dict[str, Step]
    reminders: dict[str, Reminder]

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from ((step.slug, step.table, "tables") for step in self.steps.values())
        yield from ((each.slug, each.rule, "rules") for each in self.reminders.values())
        for mission in self.missions.values():
            yield mission.slug, mission.configuration, "configurations"
            yield from ((mission.slug, slug, "rules") for slug in mission.rules)
            yield from ((mission.slug, each.slug, "rules") for each in mission.secondaries)

    def mission_for(self, roll: int) -> Mission:
        return {face: each for each in self.missions.values() for face in each.rolls}[roll]

    def configuration_for(self, roll: int) -> Configuration:
        return {face: each for each in self.configurations.values() for face in each.rolls}[roll]

    def reminders_in(self, phase: str, mission: str) -> list[Reminder]:
        """Leaves out those of other missions' special rules."""
        others = {slug for each in self.missions.values() for slug in each.rules}
        others -= set(self.missions[mission].rules)
        every = self.reminders.values()
        return [each for each in every if phase in each.phases and each.rule not in others]
