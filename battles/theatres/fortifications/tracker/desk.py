from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.play.game import Game
from battles.tracker.desk import BaseDesk

Desk = BaseDesk[Brief, Game]
