"""A contested marker, settled by Tactical Strength."""

from typing import Annotated

from pydantic import Field

from battles.log import DoesNotApply
from battles.play.game import LETTERS, Letter, Words, enemy
from battles.theatres.zone_mortalis.play.game import Game
from battles.theatres.zone_mortalis.play.objectives import AtMarker
from rulesdata.zone_mortalis.control import Models, tactical_strength

MOST_GROUPS = 8
Figures = Annotated[tuple[Annotated[int, Field(ge=0, le=99)], ...], Field(max_length=MOST_GROUPS)]


class Contest(AtMarker):
    """Each side's models in range, in groups of like ones. It stands in for a `Control`."""

    KIND = "contest"
    unit_a: Words = ""
    models_a: Figures
    line_a: Figures
    bulky_a: Figures
    unit_b: Words = ""
    models_b: Figures
    line_b: Figures
    bulky_b: Figures

    def figures(self, letter: str) -> tuple[Figures, Figures, Figures]:
        if letter == "A":
            return self.models_a, self.line_a, self.bulky_a
        return self.models_b, self.line_b, self.bulky_b

    def groups(self, letter: str) -> list[Models]:
        return [Models(*each) for each in zip(*self.figures(letter), strict=False) if each[0]]

    def strength(self, letter: str) -> int:
        return tactical_strength(self.groups(letter))

    @property
    def winner(self) -> Letter | None:
        """Nobody, when they are level (a ruling)."""
        a, b = map(self.strength, LETTERS)
        return None if a == b else LETTERS[a < b]

    def apply(self, game: Game) -> None:
        for letter in LETTERS:
            if len(set(map(len, self.figures(letter)))) > 1:
                raise DoesNotApply("Fill in every figure, with 0 for a rule that a model lacks.")
            if not self.groups(letter):
                raise DoesNotApply(f"Side {letter} has no model in range, so there is no contest.")
        if self.winner == self.side:
            self.claims(game).setdefault(self.marker, "none")
        else:
            self.claims(game).pop(self.marker, None)

    def is_repeat(self, game: Game) -> bool:
        is_held = self.marker in game.controls(self.turn, self.side)
        return super().is_repeat(game) and is_held == (self.winner == self.side)

    def describe(self, game: Game) -> str:
        winner = self.winner or "A"
        figures = f"{self.strength(winner)} to {self.strength(enemy(winner))}"
        who = f"side {winner}" if self.winner else "nobody"
        return f"settled marker {self.marker} in turn {self.turn}: {who} controls it, {figures}"
