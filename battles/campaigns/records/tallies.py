"""Results counted for the charts. Only battles fought count: no bye, forfeit or void."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

FEW = 5
"""With fewer games than this, a row is marked, and gives no percentage."""


class Share(NamedTuple):
    name: str
    style: str
    """The class that colours it."""
    order: int


WON, DRAW, LOST = (
    Share("Won", "won", -1),
    Share("Drawn", "drawn", 1000),
    Share("Lost", "lost", 1001),
)


class Fought(NamedTuple):
    winner: str
    """A, B or "draw"."""
    credit: Share
    """Whose result it was: a faction's, or nobody's."""
    under: Mapping[str, str]
    """By label, such as {"Mission": "Line Breaker"}."""
    taken: Mapping[str, Mapping[str, tuple[str, ...]]]
    """What each side took, by label and then by letter."""


@dataclass(frozen=True)
class Tally:
    name: str
    games: int
    shares: list[tuple[Share, int]]
    """For something that sides take, a game in which both took it is here twice."""

    @property
    def total(self) -> int:
        return sum(count for _, count in self.shares)

    @property
    def is_few(self) -> bool:
        return self.games < FEW

    @property
    def win_rate(self) -> int | None:
        return None if self.is_few else round(100 * dict(self.shares).get(WON, 0) / self.total)


@dataclass(frozen=True)
class Chart:
    label: str
    by_side: bool
    games: int
    rows: list[Tally]


def charts_of(battles: Iterable[Fought]) -> list[Chart]:
    """One for each label that any battle has something under, the most played row first."""
    counts = defaultdict[tuple[bool, str], dict[str, Counter[Share]]](lambda: defaultdict(Counter))
    games = defaultdict[tuple[bool, str], Counter[str]](Counter)
    covered = Counter[tuple[bool, str]]()
    for battle in battles:
        for key, marks in _marks(battle).items():
            for name, share in marks:
                counts[key][name][share] += 1
            games[key].update({name for name, _ in marks})
            covered[key] += bool(marks)
    return [
        Chart(key[1], key[0], covered[key], _rows(counts[key], games[key]))
        for key in sorted(counts, key=lambda key: (key[0], key[1] != "Mission", key[1]))
    ]


def _marks(battle: Fought) -> dict[tuple[bool, str], list[tuple[str, Share]]]:
    marks = {
        (False, label): [(name, battle.credit)] for label, name in battle.under.items() if name
    }
    for label, sides in battle.taken.items():
        marks[True, label] = [
            (name, {letter: WON, "draw": DRAW}.get(battle.winner, LOST))
            for letter, names in sides.items()
            for name in set(names)
        ]
    return marks


def _rows(counts: Mapping[str, Counter[Share]], games: Counter[str]) -> list[Tally]:
    rows = [
        Tally(name, games[name], sorted(shares.items(), key=lambda item: item[0].order))
        for name, shares in counts.items()
    ]
    return sorted(rows, key=lambda row: (-row.games, row.name))
