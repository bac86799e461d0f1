"""The Score panel: each Player Turn's markers, what is due, and the reason for every point."""

from typing import Any

from battles.play import secondaries
from battles.play.game import Letter
from battles.theatres.zone_mortalis.play import opening
from battles.theatres.zone_mortalis.play.game import Game, Worth
from battles.theatres.zone_mortalis.play.scoring import pays
from battles.theatres.zone_mortalis.tracker import rolls
from battles.theatres.zone_mortalis.tracker.board import board
from battles.theatres.zone_mortalis.tracker.desk import Desk
from battles.tracker.parts import arrivals, ledger, secondary_rows
from rulesdata.zone_mortalis.control import interfaced
from rulesdata.zone_mortalis.pack import figure, pack


def context(desk: Desk) -> dict[str, Any]:
    game = desk.game
    asks_last_man = desk.is_current and secondaries.asks_last_man(game)
    return {
        "halves": [_half(desk, letter) for letter in game.order],
        "crumbling": rolls.crumbling(desk),
        "conduits": rolls.conduits(desk),
        "influx": rolls.influx(desk),
        "board": board(desk),
        "secondaries": secondary_rows(game, desk.turn),
        "last_man": asks_last_man and {"answer": secondaries.more_standing(game)},
        "ledger": ledger(desk.score),
        "due_first": opening.due_first(game) or "A",
        "sudden_death": pack().rules["sudden-death"].text,
    }


def _half(desk: Desk, letter: Letter) -> dict[str, Any]:
    """Both Player Turns are drawn, so that the second can be played with no signal."""
    game, turn = desk.game, desk.turn
    claims, is_first = game.controls(turn, letter), letter == game.first
    markers = [
        {
            "marker": marker,
            "is_held": marker.number in claims,
            "attempt": claims.get(marker.number),
            "vp": pays(game, Worth(marker.value, marker.owner), letter),
            "if_passed": Worth(*interfaced(before.value, before.owner, letter)),
        }
        for marker, before in zip(
            game.markers(turn, letter), _before(game, turn, letter), strict=True
        )
    ]
    note = pack().rules["impenetrable-area"].text
    return {
        "side": desk.view.side(letter),
        "markers": markers,
        "vp": sum(row["vp"] for row in markers if row["is_held"]),
        "reserves": arrivals(desk, letter, needs=figure("reserves", "arrives"), note=note),
        "ends_with": "end-player-turn" if is_first else "end-turn",
    }


def _before(game: Game, turn: int, letter: Letter) -> tuple[Worth, ...]:
    """What the markers were worth as that Player Turn began."""
    first, second = game.order
    previous = (turn - 1, second) if letter == first else (turn, first)
    return game.worths.get(previous, game.first_worths)
