"""Hive War's part in turning a log into a game."""

from battles.play.referee import Referee
from battles.score import Score
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play import (
    claims,
    effects,
    opening,
    scoring,
    secondaries,
    turns,
    units,
)
from battles.theatres.hive_war.play.game import Game, Ruin
from battles.theatres.hive_war.terrain import ruins_in, size_of


class HiveWarReferee(Referee[Game]):
    def new_game(self, brief: Brief) -> Game:
        ruins = {p.number: Ruin(p.number, p.id, size_of(p).slug) for p in ruins_in(brief.pieces)}
        return Game(brief, ruins=ruins)

    def record_turn(self, game: Game) -> None:
        if game.turn == 0:
            effects.prepare(game)
        game.history[game.turn] = dict(game.ruins)

    def reopen_turn(self, game: Game) -> None:
        del game.history[game.turn]

    def plays_on(self, game: Game) -> bool | None:
        return turns.plays_on(game)

    def score(self, game: Game) -> Score:
        return scoring.score(game)


REFEREE = HiveWarReferee(
    *(each.HAPPENINGS for each in (turns, opening, claims, secondaries, units, scoring, effects))
)
