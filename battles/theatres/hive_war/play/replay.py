"""From a battle's set-up and its log to the state of the game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import fields, replace
from typing import Any, cast

from battles.log import DoesNotApply, Entry, Happening, standing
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
from battles.theatres.hive_war.play.muster import Combatant
from battles.theatres.hive_war.terrain import ruins_in, size_of

HAPPENINGS: dict[str, type[Happening]] = {
    kind.KIND: kind
    for module in (turns, opening, claims, secondaries, units, scoring, effects)
    for kind in cast(Iterable[type[Play]], module.HAPPENINGS)
}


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
    return _play_on(game, by_turn)


def extended(before: Game, entry: Entry) -> Game | None:
    """What `replay` gives with one more entry, where that simply continues the turn in hand."""
    play = entry.happening
    if not isinstance(play, Play) or not play.IN_TURN or entry.replaces:
        return None
    is_mid_turn = before.started and not before.ending and before.turn not in before.ended_turns
    # A flagged entry may be waiting for the next turn.
    if not is_mid_turn or play.turn != before.turn or before.flagged:
        return None
    game = copy(before)
    vars(game).update(_copied(vars(before)))
    del game.history[game.turn]
    return _play_on(game, {game.turn: [entry]})


def _copied(value: Any) -> Any:
    """Everything in a game that can change. The rest is frozen, and is shared."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_copied, value))
    if isinstance(value, Combatant):
        return replace(value, **{f.name: _copied(getattr(value, f.name)) for f in fields(value)})
    return value


def _play_on(game: Game, by_turn: dict[int, list[Entry]]) -> Game:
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
