"""Concealed bunkers: the enemy's search, and the owner's entry that brings them into the open."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import Game, Play
from battles.theatres.fortifications.play.naming import Number, structure_of, title_of
from rulesdata.fortifications.odds import finds_on
from rulesdata.fortifications.structures import CONCEALED, Concealed, Datafax, Location, Structure
from rulesdata.phrases import counted


class Search(Play):
    """One enemy unit's Initiative test. It rests on nothing secret."""

    KIND, ONCE, DICE = "search", True, (6,)
    structure: Number
    nth: int = Field(default=1, ge=1, le=9999)
    """Which search for this marker it is, so that two phones count it once."""
    initiative: int = Field(ge=1, le=10)
    ran: bool = False

    @property
    def found(self) -> bool:
        return self.dice[0] <= finds_on(self.initiative, ran=self.ran)

    def subject(self) -> Hashable:
        return self.KIND, self.turn, self.structure, self.nth

    def apply(self, game: Game) -> None:
        marker = structure_of(game.brief, self.structure, CONCEALED)
        if is_found(game, marker, self.turn):
            raise DoesNotApply(f"{marker.title} is found already.")

    def describe(self, game: Game) -> str:
        return (
            f"searched at {title_of(game.brief, self.structure)} on Initiative {self.initiative}"
            f"{' after Running' if self.ran else ''}, and found "
            f"{'the bunkers' if self.found else 'nothing'}"
        )


class Reveal(Play):
    """It carries the owner's record, so that every viewer replays the same game."""

    KIND = "reveal"
    structure: Number
    bunkers: int = Field(default=0, ge=0, le=12)
    """The record overrules what was typed, if the owner made one."""
    occupants: str = ""
    models: int = 0
    armour: int | None = None
    chart: tuple[tuple[str, str], ...] = ()
    locations: tuple[Location, ...] = ()

    def subject(self) -> Hashable:
        return self.KIND, self.structure

    def is_repeat(self, game: Game) -> bool:
        return self.subject() in game.facts

    def completed(self, brief: Any) -> "Reveal":
        marker = structure_of(brief, self.structure, CONCEALED)
        if marker.side not in brief.known:
            raise DoesNotApply(f"Only side {marker.side} can reveal what {marker.title} hides.")
        record = record_of(brief, marker) or Concealed(marker.id, self.bunkers)
        if not record.bunkers:
            raise DoesNotApply("Nothing is recorded for that marker. Say how many bunkers it has.")
        return Reveal(
            turn=self.turn,
            structure=self.structure,
            bunkers=record.bunkers,
            occupants=record.occupants,
            models=record.models,
            armour=record.datafax.armour,
            chart=record.datafax.damage_chart,
            locations=record.datafax.locations,
        )

    def apply(self, game: Game) -> None:
        structure_of(game.brief, self.structure, CONCEALED)

    def describe(self, game: Game) -> str:
        held = contents(self.bunkers, self.occupants, self.models)
        return f"revealed {title_of(game.brief, self.structure)}: {held}"


HAPPENINGS = (Search, Reveal)


def contents(bunkers: int, occupants: str, models: int) -> str:
    inside = ", ".join(filter(None, [occupants, counted(models, "model") if models else ""]))
    return counted(bunkers, "bunker") + (f" holding {inside}" if inside else "")


def record_of(brief: Any, marker: Structure) -> Concealed | None:
    """The owner's, if this viewer may see it."""
    records: tuple[Concealed, ...] = brief.concealed
    return next((each for each in records if each.marker == marker.id), None)


def searches_of(game: Game, marker: Structure, turn: int) -> list[Search]:
    return [s for s in game.every(Search) if s.structure == marker.number and s.turn <= turn]


def reveal_of(game: Game, marker: Structure, turn: int) -> Reveal | None:
    entry = game.facts.get((Reveal.KIND, marker.number))
    reveal = entry and entry.happening
    return reveal if isinstance(reveal, Reveal) and reveal.turn <= turn else None


def is_found(game: Game, marker: Structure, turn: int) -> bool:
    """By a search, or because the occupants gave themselves away."""
    searches = searches_of(game, marker, turn)
    return bool(reveal_of(game, marker, turn)) or any(each.found for each in searches)


def as_known(game: Game, structure: Structure) -> Structure:
    """A marker has no datafax until its bunkers are revealed."""
    if reveal := reveal_of(game, structure, game.turn):
        datafax = Datafax(
            kind=structure.kind,
            armour=reveal.armour,
            locations=reveal.locations,
            damage_chart=reveal.chart,
        )
        return replace(structure, datafax=datafax)
    return structure
