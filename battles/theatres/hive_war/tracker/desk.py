from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.game import Game
from battles.tracker.desk import BaseDesk

Desk = BaseDesk[Brief, Game]
