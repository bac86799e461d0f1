"""From a battle's set-up and its log to the state of the game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import cast

from battles.log import DoesNotApply, Entry, Happening, standing
from battles.recent import Recent
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play import (
    claims,
    effects,
    opening,
    scoring,
    secondaries,
    turns,
    units,
)
from battles.theatres.hive_war.play.game import Game, Play, Ruin
from battles.theatres.hive_war.terrain import ruins_in, size_of

HAPPENINGS: dict[str, type[Happening]] = {
    kind.KIND: kind
    for module in (turns, opening, claims, secondaries, units, scoring, effects)
    for kind in cast(Iterable[type[Play]], module.HAPPENINGS)
}


_games: Recent[Game] = Recent(256)


def replayed(brief: Brief, entries: Sequence[Entry]) -> Game:
    """`replay`, remembered: a tap starts from the game that the last tap or poll ended with.

    The result is shared, so nobody may change it.
    """
    last = entries[-1].id if entries else None
    return _games.get((last, len(entries), brief), lambda: replay(brief, entries))


def replay(brief: Brief, entries: Sequence[Entry]) -> Game:
    """Turn by turn, so that an entry for an earlier turn counts there, whenever it was sent."""
    ruins = {p.number: Ruin(p.number, p.id, size_of(p).slug) for p in ruins_in(brief.pieces)}
    game = Game(brief, ruins=ruins)
    by_turn: dict[int, list[Entry]] = defaultdict(list)
    for entry in standing(entries):
        play = cast(Play, entry.happening)
        if play.IN_TURN and play.turn == 0:
            game.flagged[entry.id] = "That belongs to a turn of the battle."
        else:
            by_turn[play.turn if play.IN_TURN else 0].append(entry)
    while True:
        _apply(game, by_turn.pop(game.turn, ()))
        if game.turn == 0:
            effects.prepare(game)
        game.history[game.turn] = dict(game.ruins)
        if not turns.move_on(game):
            break
    for turn, late in by_turn.items():
        game.flagged |= dict.fromkeys((entry.id for entry in late), _why_not(game, turn))
    return game


def _apply(game: Game, entries: Iterable[Entry]) -> None:
    for entry in entries:
        play = cast(Play, entry.happening)
        try:
            play.apply(game)
        except DoesNotApply as reason:
            game.flagged[entry.id] = str(reason)
        else:
            game.facts[play.subject()] = entry


def _why_not(game: Game, turn: int) -> str:
    if not game.started:
        return "The battle has not started."
    if turn < game.first_turn:
        return f"The tracker took this battle up at turn {game.first_turn}."
    return f"The battle {'ended in' if game.ending else 'is still in'} turn {game.turn}."
