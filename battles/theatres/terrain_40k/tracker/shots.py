"""The Shots panel: who shot in this Player Turn and the last, and so who can be Hidden."""

from dataclasses import replace
from typing import Any

from battles.freeplay import tracker as free
from battles.play.game import enemy
from battles.theatres.terrain_40k.brief import Brief
from battles.theatres.terrain_40k.play.game import Game, PlayerTurn
from battles.theatres.terrain_40k.play.shots import LONGEST_NAME, FirstPlayer
from battles.theatres.terrain_40k.units import units_of
from battles.tracker.desk import BaseDesk
from battles.tracker.panels import Scoreboard
from rulesdata.terrain_40k.keywords import CHOICES
from rulesdata.terrain_40k.sight import DETECTION

Desk = BaseDesk[Brief, Game]


def context(desk: Desk) -> dict[str, Any]:
    game = desk.game
    order = (game.first, enemy(game.first))
    sides = []
    for letter in order:
        rows = []
        for unit in units_of(game, letter, desk.turn):
            marks = [(each, (PlayerTurn(desk.turn, each), letter, unit.key)) for each in order]
            rows.append((unit, [(each, mark in game.shots) for each, mark in marks]))
        sides.append((desk.view.side(letter), rows))
    return {
        "sides": sides,
        "active": game.now(desk.turn).side,
        "is_first_known": game.last(FirstPlayer) is not None,
        "keywords": CHOICES,
        "longest": LONGEST_NAME,
        "detection": DETECTION,
    }


def scoreboard(desk: Desk) -> Scoreboard:
    game, board = desk.game, free.scoreboard(desk)
    # Only players who follow Player Turns are told whose it is.
    if not game.started or game.ending or not (game.shots or game.halfway):
        return board
    return replace(board, side_notes={game.now(desk.turn).side: "To play"})
