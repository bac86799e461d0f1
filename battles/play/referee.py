"""From a battle's set-up and its log to the state of the game, in any theatre."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import fields, replace
from typing import Any, Generic, TypeVar, cast

from battles.log import DoesNotApply, Entry, Happening, standing
from battles.play.game import Game, Play
from battles.play.turns import Concede, EndTurn
from battles.recent import Recent
from battles.score import Score

G = TypeVar("G", bound=Game)
GAMES_KEPT = 256


class Referee(ABC, Generic[G]):
    """A theatre says what can happen, how long a game lasts and how it scores."""

    def __init__(self, *kinds: Iterable[type[Play]]) -> None:
        self.happenings: dict[str, type[Happening]] = {
            kind.KIND: kind for group in kinds for kind in group
        }
        self._games: Recent[G] = Recent(GAMES_KEPT)

    @abstractmethod
    def new_game(self, brief: Any) -> G: ...

    @abstractmethod
    def plays_on(self, game: G) -> bool | None:
        """Whether another turn follows the one just ended. None while that is undecided."""

    @abstractmethod
    def score(self, game: G) -> Score: ...

    def rank(self, game: G, play: Play) -> int:
        """Within a turn, lower ranks are replayed first, whenever they were sent. At least 0."""
        return 0

    def record_turn(self, game: G) -> None:
        """Called once a turn's entries are applied, ended or not. Turn 0 is the start."""

    def reopen_turn(self, game: G) -> None:
        """Take back `record_turn`, where it would mislead one more entry of that turn."""

    def replay(self, brief: Any, entries: Sequence[Entry]) -> G:
        """Turn by turn, so that an entry for an earlier turn counts there, whenever it was sent."""
        game = self.new_game(brief)
        by_turn: dict[int, list[Entry]] = defaultdict(list)
        for entry in standing(entries):
            play = cast(Play, entry.happening)
            if play.IN_TURN and play.turn == 0:
                game.flagged[entry.id] = "That belongs to a turn of the battle."
            else:
                by_turn[play.turn if play.IN_TURN else 0].append(entry)
        return self._play_on(game, by_turn)

    def extended(self, before: G, entry: Entry) -> G | None:
        """What `replay` gives with one more entry, where that simply continues the turn in hand."""
        play = entry.happening
        if not isinstance(play, Play) or not play.IN_TURN or entry.replaces:
            return None
        is_mid_turn = before.started and not before.ending and before.turn not in before.ended_turns
        # A flagged entry may be waiting for the next turn.
        if not is_mid_turn or play.turn != before.turn or before.flagged:
            return None
        if self.rank(before, play) < before.rank:
            return None
        game = copy(before)
        vars(game).update(_copied(vars(before)))
        self.reopen_turn(game)
        return self._play_on(game, {game.turn: [entry]})

    def replayed(self, brief: Any, entries: Sequence[Entry]) -> G:
        """Starts from the game that the last tap or poll ended with. Nobody may change it."""

        def key(length: int) -> object:
            return entries[length - 1].id if length else None, length, brief

        def make() -> G:
            before = self._games.find(key(len(entries) - 1)) if entries else None
            return (before and self.extended(before, entries[-1])) or self.replay(brief, entries)

        return self._games.get(key(len(entries)), make)

    def _play_on(self, game: G, by_turn: dict[int, list[Entry]]) -> G:
        while True:
            self._apply(game, by_turn.pop(game.turn, []))
            self.record_turn(game)
            if not self._move_on(game):
                break
            game.rank = 0
        for turn, late in by_turn.items():
            game.flagged |= dict.fromkeys((entry.id for entry in late), _why_not(game, turn))
        return game

    def _apply(self, game: G, entries: list[Entry]) -> None:
        def rank(entry: Entry) -> int:
            return self.rank(game, cast(Play, entry.happening))

        if entries and game.turn:
            entries = sorted(entries, key=rank)
            game.rank = rank(entries[-1])
        for entry in entries:
            play = cast(Play, entry.happening)
            try:
                play.apply(game)
            except DoesNotApply as reason:
                game.flagged[entry.id] = str(reason)
            else:
                game.facts[play.subject()] = entry

    def _move_on(self, game: G) -> bool:
        """Close the turn just replayed if it was ended. True if the game has reached another."""
        if game.turn == 0:
            game.turn = game.first_turn if game.started else 0
            return game.started
        end = EndTurn.of(game, game.turn)
        if end:
            game.ended_turns.append(game.turn)
        if stop := game.facts.get("stop"):
            game.ending = "conceded" if isinstance(stop.happening, Concede) else "abandoned"
        elif end and end.wiped_out:
            game.ending = "sudden-death"
        elif end and (plays_on := self.plays_on(game)) is not None:
            if plays_on:
                game.turn += 1
                return True
            game.ending = "time"
        return False


def _copied(value: Any) -> Any:
    """Everything in a game that can change. The rest is frozen, and is shared."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    if isinstance(value, list | set):
        return type(value)(map(_copied, value))
    declared = getattr(type(value), "__dataclass_params__", None)
    if declared and not declared.frozen:
        return replace(value, **{f.name: _copied(getattr(value, f.name)) for f in fields(value)})
    return value


def _why_not(game: Game, turn: int) -> str:
    if not game.started:
        return "The battle has not started."
    if turn < game.first_turn:
        return f"The tracker took this battle up at turn {game.first_turn}."
    return f"The battle {'ended in' if game.ending else 'is still in'} turn {game.turn}."
