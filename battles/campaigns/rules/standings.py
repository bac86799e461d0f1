"""Who leads. Victory Points never break a tie, since missions score on such different scales."""

from collections import Counter
from typing import NamedTuple

from battles.campaigns.rules.war import Record, War

MEMBER_ORDER = ("campaign points", "wins", "the campaign points of the opponents played")
FACTION_ORDER = ("districts held", "campaign points", "wins")


class Standing(NamedTuple):
    rank: int
    """Shared by those whom nothing separates."""
    id: int
    record: Record
    figures: tuple[int, int, int]
    """As `MEMBER_ORDER` or `FACTION_ORDER` names them."""


def member_standings(war: War) -> list[Standing]:
    members = war.members
    figures = {
        key: (each.points, each.won, sum(members[other].points for other in each.opponents))
        for key, each in members.items()
    }
    return _ranked(members, figures)


def faction_standings(war: War) -> list[Standing]:
    held = Counter(ground.holder for ground in war.districts.values())
    figures = {key: (held[key], each.points, each.won) for key, each in war.factions.items()}
    return _ranked(war.factions, figures)


def _ranked(records: dict[int, Record], figures: dict[int, tuple[int, int, int]]) -> list[Standing]:
    standings: list[Standing] = []
    for place, key in enumerate(sorted(records, key=lambda key: figures[key], reverse=True), 1):
        is_tied = standings and standings[-1].figures == figures[key]
        standings.append(
            Standing(standings[-1].rank if is_tied else place, key, records[key], figures[key])
        )
    return standings
