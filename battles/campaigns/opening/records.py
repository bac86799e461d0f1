"""What the theatres can tell of confirmed battles, for a campaign's records."""

from collections.abc import Collection

from battles.models import Battle
from battles.theatres.base import theatres
from battles.theatres.campaigning import Facets
from battles.visibility import view_of


def facets(battle_ids: Collection[int]) -> dict[int, Facets]:
    """By battle, in a fixed number of queries. One with no confirmed result is left out."""
    found: dict[int, Facets] = {}
    for theatre in theatres().values():
        found |= theatre.campaigning.facets(battle_ids)
    return found


def fates(battle: Battle) -> dict[str, dict[str, str]]:
    """By side's letter and unit's id. It replays the log, so ask for one battle at a time."""
    view = view_of(battle)
    return view.theatre.campaigning.fates(view) if view.is_closed else {}
