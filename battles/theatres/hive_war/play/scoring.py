"""The score of a game, and who has won it."""

from battles.score import Score
from battles.theatres.hive_war.play.game import Game


def score(game: Game) -> Score:
    return Score()
