"""The state of a game, as the replay of its log leaves it."""

from dataclasses import dataclass

from battles.freeplay.play import FreeGame
from battles.theatres.hostile_battlefields.brief import Brief


@dataclass
class Game(FreeGame):
    brief: Brief
