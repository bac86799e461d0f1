from battles.theatres.hostile_battlefields.brief import Brief
from battles.theatres.hostile_battlefields.play.game import Game
from battles.tracker.desk import BaseDesk

Desk = BaseDesk[Brief, Game]
