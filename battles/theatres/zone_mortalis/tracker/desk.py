from battles.play.game import Letter
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.play.game import Game
from battles.tracker.desk import BaseDesk

Desk = BaseDesk[Brief, Game]


def active(desk: Desk) -> Letter:
    """Whose Player Turn is on show. An earlier Battle Turn is shown as it ended."""
    return desk.game.active if desk.is_current else desk.game.order[1]


def is_live(desk: Desk) -> bool:
    return desk.game.started and desk.is_current and not desk.game.ending
