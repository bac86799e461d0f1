"""This theatre's part in turning a log into a game."""

from battles.freeplay.play import FreeReferee
from battles.theatres.terrain_40k.brief import Brief
from battles.theatres.terrain_40k.play.game import Game
from battles.theatres.terrain_40k.play.shots import HAPPENINGS


class Terrain40kReferee(FreeReferee[Game]):
    def new_game(self, brief: Brief) -> Game:
        return Game(brief)


REFEREE = Terrain40kReferee(HAPPENINGS)
