"""This theatre's part in turning a log into a game."""

from battles.freeplay.play import FreeReferee
from battles.theatres.terrain_40k.play.game import Game
from battles.theatres.terrain_40k.play.shots import HAPPENINGS

REFEREE = FreeReferee(Game, HAPPENINGS)
