"""Replays, remembered: a tap starts from the game that the last tap or poll ended with."""

from collections.abc import Sequence

from battles.log import Entry
from battles.recent import Recent
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.play.game import Game
from battles.theatres.hive_war.play.replay import extended, replay

_games: Recent[Game] = Recent(256)


def replayed(brief: Brief, entries: Sequence[Entry]) -> Game:
    """The result is shared, so nobody may change it."""

    def key(length: int) -> object:
        return entries[length - 1].id if length else None, length, brief

    def make() -> Game:
        before = _games.find(key(len(entries) - 1)) if entries else None
        return (before and extended(before, entries[-1])) or replay(brief, entries)

    return _games.get(key(len(entries)), make)
