"""The charts' bars, drawn to one scale of games, so that a thin record looks thin."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from battles.campaigns.models import Faction
from battles.campaigns.records.games import Game
from battles.campaigns.records.tallies import DRAW, FEW, Chart, Fought, Share, Tally, charts_of
from battles.campaigns.rules.war import War
from battles.theatres.base import theatres
from battles.theatres.campaigning import Facets

UNHELD = Share("Unclaimed", "drawn", 1000)
NO_FACTION = Share("Other wins", "lost", 999)
DECIDED = Share("Decided", "won", 999)


@dataclass(frozen=True)
class Bar:
    share: Share
    count: int
    start: str
    length: str
    middle: str
    has_room: bool
    """For its initial and its figure."""


def result_bars(
    games: Sequence[Game], factions: Sequence[Faction]
) -> list[tuple[Chart, list[tuple[Tally, list[Bar]]]]]:
    drawn = []
    for chart in charts_of(_fought(games, has_factions=len(factions) > 1)):
        longest = max(FEW, *(row.total for row in chart.rows))
        drawn.append((chart, [(row, _bars(row.shares, longest)) for row in chart.rows]))
    return drawn


def _share(faction: Faction) -> Share:
    return Share(faction.name, f"faction-{faction.swatch}", faction.position)


def _fought(games: Sequence[Game], *, has_factions: bool) -> Iterator[Fought]:
    facets: dict[int, Facets] = {}
    for slug, theatre in theatres().items():
        if battles := [game.battle for game in games if game.theatre == slug and game.battle]:
            facets |= theatre.campaigning.facets(battles)
    for game in games:
        winner = game.result.winner if game.result else ""
        found = facets.get(game.battle or 0, Facets())
        credit = DRAW if winner == "draw" else _credit(game, winner) if has_factions else DECIDED
        yield Fought(winner, credit, {"Mission": game.mission, **found.battle}, found.sides)


def _credit(game: Game, winner: str) -> Share:
    """As in the standings, a faction wins only against another."""
    sides = {letter: {name.faction for name in side} for letter, side in game.sides.items()}
    if any(len(side) != 1 or None in side for side in sides.values()) or sides["A"] == sides["B"]:
        return NO_FACTION
    return next(_share(faction) for faction in sides[winner] if faction)


def control_bars(
    war: War, factions: Sequence[Faction], games: Counter[int]
) -> list[dict[str, Any]]:
    if not war.districts:
        return []
    shares: dict[int | None, Share] = {faction.pk: _share(faction) for faction in factions}
    rows = []
    for number in range(max(war.scenes) + 1):
        held = Counter(shares.get(each, UNHELD) for each in war.scene(number).holders.values())
        # Unclaimed ground lies after the first faction, so two factions close in from the ends.
        ordered = sorted(held.items(), key=lambda item: item[0].order)
        if UNHELD in held and len(factions) == 2:
            ordered.sort(key=lambda item: item[0] == shares[factions[1].pk])
        bars = _bars(ordered, len(war.districts))
        rows.append({"number": number, "games": games[number], "bars": bars})
    return rows


def _bars(shares: Sequence[tuple[Share, int]], longest: int) -> list[Bar]:
    bars, start = [], 0.0
    for share, count in shares:
        length = 100 * count / longest
        places = (f"{value:.2f}%" for value in (start, length, start + length / 2))
        bars.append(Bar(share, count, next(places), next(places), next(places), length >= 14))
        start += length
    return bars
