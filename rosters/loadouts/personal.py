"""A player's prepared loadouts, for their download and their deletion."""

from collections.abc import Iterator
from typing import Any

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import Archive, fields_of
from hivewar_site.accounts.personal.leaving import Leaving, Prospect, counted
from rosters.loadouts.models import PreparedLoadout

ORDER = 55
RELATIONS = ()


def export(player: Player, archive: Archive) -> dict[str, Any]:
    rows = PreparedLoadout.objects.filter(roster__owner=player).select_related("roster")
    return {
        "loadouts": (
            {"roster": row.roster.public_id} | fields_of(row, "density role document")
            for row in rows.order_by("pk").iterator()
        )
    }


def forecast(player: Player) -> Iterator[Prospect]:
    count = PreparedLoadout.objects.filter(roster__owner=player).count()
    return counted("goes", count, "loadout", "loadouts")


def erase(leaving: Leaving) -> None:
    """They go with their rosters."""
