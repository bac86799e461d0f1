"""This theatre's part in turning a log into a game."""

from battles.freeplay.play import FreeReferee
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.play import bunkers, wire, works
from battles.theatres.fortifications.play.game import Game


class FortificationsReferee(FreeReferee[Game]):
    def new_game(self, brief: Brief) -> Game:
        return Game(brief)


REFEREE = FortificationsReferee(works.HAPPENINGS, bunkers.HAPPENINGS, wire.HAPPENINGS)
