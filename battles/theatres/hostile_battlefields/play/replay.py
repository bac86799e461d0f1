"""This theatre's part in turning a log into a game."""

from battles.freeplay.play import FreeReferee
from battles.theatres.hostile_battlefields.brief import Brief
from battles.theatres.hostile_battlefields.play.effects import HAPPENINGS
from battles.theatres.hostile_battlefields.play.game import Game


class HostileBattlefieldsReferee(FreeReferee[Game]):
    def new_game(self, brief: Brief) -> Game:
        return Game(brief)


REFEREE = HostileBattlefieldsReferee(HAPPENINGS)
