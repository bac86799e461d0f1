"""The rolls that change Sections: Crumbling Superstructure and Failing Power Conduits."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Play
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.play.game import Game
from rulesdata.phrases import numbered
from rulesdata.zone_mortalis.pack import figure
from rulesdata.zone_mortalis.sections import NUMBERS

SectionNumber = Annotated[int, Field(ge=NUMBERS[0], le=NUMBERS[-1])]


class SectionRoll(Play):
    """A D6 for each of `sections`, in that order."""

    ONCE = True
    sections: tuple[SectionNumber, ...] = Field(default=(), max_length=len(NUMBERS))

    @property
    def rolls(self) -> dict[int, int]:
        return dict(zip(self.sections, self.dice, strict=True))

    def next_die(self, thrown: Sequence[int]) -> int | None:
        return 6 if len(thrown) < len(self.sections) else None

    def over(self, sections: tuple[int, ...]) -> Play:
        if len(set(sections)) < len(sections):
            raise DoesNotApply("Each Section is rolled for once.")
        if self.dice and sections and len(self.dice) != len(sections):
            raise DoesNotApply(
                f"Give one die for each Section: {len(sections)}, not {len(self.dice)}."
            )
        return self.model_copy(update={"sections": sections})


class Crumble(SectionRoll):
    """For the Sections with no models in them: unless named, all outside the zones."""

    KIND, IN_TURN = "crumble", False

    def completed(self, brief: Brief) -> Play:
        return self.over(self.sections or outside_zones(brief))

    def apply(self, game: Game) -> None:
        if not game.mission.crumbling:
            raise DoesNotApply(f"{game.mission.name} has no Crumbling Superstructure.")
        game.crumbled, game.deployed = self.rolls, True

    def describe(self, game: Game) -> str:
        return f"rolled for Crumbling Superstructure in {sections_named(self.sections)}"


class Conduits(SectionRoll):
    """Its Sections are the battle's. Darkness lasts the whole Battle Turn (a ruling)."""

    KIND = "conduits"

    @property
    def failed(self) -> tuple[int, ...]:
        fails = figure("failing-power-conduits", "fails")
        return tuple(number for number, die in self.rolls.items() if die == fails)

    def completed(self, brief: Brief) -> Play:
        return self.over(brief.conduits)

    def apply(self, game: Game) -> None:
        if not game.mission.failing_conduits:
            raise DoesNotApply(f"{game.mission.name} has no Failing Power Conduits.")
        if not self.sections:
            raise DoesNotApply("No Section has Failing Power Conduits in this battle.")
        game.unlit[self.turn] = self.failed

    def describe(self, game: Game) -> str:
        outcome = f"darkness in {sections_named(self.failed)}" if self.failed else "the power holds"
        return f"rolled for Failing Power Conduits: {outcome}"


HAPPENINGS = (Crumble, Conduits)


def outside_zones(brief: Brief) -> tuple[int, ...]:
    return tuple(each.number for each in brief.sections if not each.zone)


def sections_named(numbers: Sequence[int]) -> str:
    return numbered("Section", numbers)
