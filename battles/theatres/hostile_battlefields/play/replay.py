"""This theatre's part in turning a log into a game."""

from battles.freeplay.play import FreeReferee
from battles.theatres.hostile_battlefields.play.effects import HAPPENINGS
from battles.theatres.hostile_battlefields.play.game import Game

REFEREE = FreeReferee(Game, HAPPENINGS)
