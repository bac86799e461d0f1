"""The Ruins panel: Hull Points and states, intact buildings and obstacles."""

from typing import Any

from battles.table.pieces import Piece
from battles.theatres.hive_war.play import structures
from battles.theatres.hive_war.play.game import Ruin
from battles.theatres.hive_war.terrain import BUILDING, OBSTACLES
from battles.theatres.hive_war.tracker.cards import cards_of, ruin_options
from battles.theatres.hive_war.tracker.desk import Desk
from battles.theatres.hive_war.tracker.falls import falls_of
from rulesdata.hive_war.pack import pack


def context(desk: Desk) -> dict[str, Any]:
    game, pieces = desk.game, desk.brief.pieces
    ruins = game.history[desk.turn]
    falls = falls_of(desk, cards_of(desk))
    names = {piece.id: piece.name for piece in pieces}
    ruined = {ruin.piece for ruin in ruins.values()}
    return {
        "ruins": [
            _row(ruin)
            | {
                "name": names.get(ruin.piece),
                "fall": falls.get(number),
                "can_resize": not ruin.piece and number in game.history[0],
            }
            for number, ruin in sorted(ruins.items())
        ],
        "asks_count": not game.history[0],
        "sizes": pack().ruin_sizes.values(),
        "next_ruin": max(game.ruins, default=0) + 1,
        "has_buildings": any(piece.kind == BUILDING for piece in pieces),
        "buildings": [
            (piece, structures.piece_in_words(piece))
            for piece in pieces
            if piece.kind == BUILDING and piece.id not in ruined
        ],
        "obstacles": [_obstacle(desk, piece) for piece in pieces if piece.kind in OBSTACLES],
        "options": ruin_options(desk),
    }


def _row(ruin: Ruin) -> dict[str, Any]:
    most = structures.hull_points(ruin) or 0
    return {
        "ruin": ruin,
        "number": str(ruin.number),
        "size": pack().ruin_sizes.get(ruin.size),
        "left": most - ruin.damage,
        # As text, which a template prints several times faster than numbers.
        "boxes": [
            (str(lost), str(most - lost), "true" if lost == ruin.damage else "false")
            for lost in range(most)
        ],
    }


def _obstacle(desk: Desk, piece: Piece) -> dict[str, Any]:
    entry = desk.game.facts.get((structures.RemoveObstacle.KIND, piece.id))
    return {
        "piece": piece,
        "words": structures.piece_in_words(piece),
        "is_removed": desk.game.cleared.get(piece.id, desk.turn + 1) <= desk.turn,
        "entry": entry and entry.id,
    }
