"""A player's terrain and layouts, for their download and their deletion."""

from collections.abc import Iterator
from typing import Any

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import BATCH, Archive, fields_of
from hivewar_site.accounts.personal.leaving import Leaving, Prospect, counted

ORDER = 60
RELATIONS = ("terrain.OwnedTerrain.owner", "terrain.Layout.owner")


def export(player: Player, archive: Archive) -> dict[str, Any]:
    return {
        "terrain": (
            fields_of(row, "name kind width depth levels count")
            for row in player.terrain.iterator()
        ),
        "layouts": (
            {"id": row.public_id, "shared": bool(row.share_token)}
            | fields_of(row, "name theatre created_at document")
            for row in player.layouts.order_by("pk").iterator(BATCH)
        ),
    }


def forecast(player: Player) -> Iterator[Prospect]:
    rest = " in your terrain collection"
    yield from counted("goes", player.terrain.count(), "entry", "entries", rest)
    yield from counted("goes", player.layouts.count(), "saved layout", "saved layouts")


def erase(leaving: Leaving) -> None:
    leaving.player.terrain.all().delete()
    leaving.player.layouts.all().delete()
