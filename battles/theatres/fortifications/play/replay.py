"""This theatre's part in turning a log into a game."""

from battles.freeplay.play import FreeReferee
from battles.theatres.fortifications.play import bunkers, wire, works
from battles.theatres.fortifications.play.game import Game

REFEREE = FreeReferee(Game, works.HAPPENINGS, bunkers.HAPPENINGS, wire.HAPPENINGS)
