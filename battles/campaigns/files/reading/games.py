"""A game as a file and a campaign can both state it, and which of a file's are already there."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from battles.campaigns.files.reading.asking import digest

_TURNED = {"A": "B", "B": "A", "forfeit A": "forfeit B", "forfeit B": "forfeit A"}


class Game(NamedTuple):
    a: tuple[int, ...]
    b: tuple[int, ...]
    round: int | None
    date: datetime.date | None
    verdict: str
    """A, B, "draw", "bye", or "forfeit" and who did; empty for a table with no result yet."""
    scores: tuple[int, int] | None

    def turned(self) -> "Game":
        """As the other side would write it."""
        scores = (self.scores[1], self.scores[0]) if self.scores else None
        verdict = _TURNED.get(self.verdict, self.verdict)
        return Game(self.b, self.a, self.round, self.date, verdict, scores)

    def normal(self) -> "Game":
        game = self._replace(a=tuple(sorted(self.a)), b=tuple(sorted(self.b)))
        return game.turned() if game.b and game.b < game.a else game

    @property
    def import_key(self) -> str:
        """Outlives a correction, so that the row which was corrected is not added again."""
        game = self.normal()
        return digest((game.a, game.b, game.round, str(game.date), game.verdict, game.scores))


class Table(NamedTuple):
    """One of the campaign's fixtures."""

    id: int
    game: Game
    import_key: str = ""
    is_open: bool = False
    """It is still to be played, and nobody has reported on it."""


class Tables:
    """Each table answers for one row at most, so a pair's second game still counts."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._free = defaultdict[object, list[tuple[Table, Game]]](list)
        for table in tables:
            normal = table.game.normal()
            self._free[normal.a, normal.b].append((table, normal))

    def claim(self, game: Game, fits: Callable[[Game, Table, Game], bool]) -> Table | None:
        game = game.normal()
        free = self._free[game.a, game.b]
        for index, (table, known) in enumerate(free):
            if fits(game, table, known):
                return free.pop(index)[0]
        return None


def is_identical(game: Game, table: Table, known: Game) -> bool:
    return game == known or (bool(table.import_key) and table.import_key == game.import_key)


def is_retold(game: Game, table: Table, known: Game) -> bool:
    """The same result, with a detail that only one of the two states."""
    pairs = ((game.round, known.round), (game.date, known.date), (game.scores, known.scores))
    return game.verdict == known.verdict and all(
        None in pair or pair[0] == pair[1] for pair in pairs
    )


def is_awaited(game: Game, table: Table, known: Game) -> bool:
    return table.is_open and game.round == known.round


def is_rival(game: Game, table: Table, known: Game) -> bool:
    """The same players and round, told otherwise: a second game, or a slip in one account."""
    return game.round == known.round
