"""What befalls the ruins, and what assets and stratagems do."""

from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.game import Game, Play

HAPPENINGS: tuple[type[Play], ...] = ()


def prepare(game: Game) -> None:
    """What the set-up has done to the ruins by the time that the first turn begins."""


def as_played(game: Game, turn: int) -> Brief:
    """The battle as that turn left it: secrets revealed, spent markers and obstacles gone."""
    return game.brief
