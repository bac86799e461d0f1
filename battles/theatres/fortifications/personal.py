"""A player's datafax library, for their download and their deletion."""

from collections.abc import Iterator
from typing import Any

from battles.theatres.fortifications.models import SavedDatafax
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import Archive
from hivewar_site.accounts.personal.leaving import Leaving, Prospect, counted

ORDER = 70
RELATIONS = ("fortifications.SavedDatafax.owner",)


def export(player: Player, archive: Archive) -> dict[str, Any]:
    rows = SavedDatafax.objects.filter(owner=player).order_by("pk").iterator()
    return {"datafaxes": ({"id": row.public_id, "document": row.document} for row in rows)}


def forecast(player: Player) -> Iterator[Prospect]:
    count = SavedDatafax.objects.filter(owner=player).count()
    return counted("goes", count, "saved datafax", "saved datafaxes")


def erase(leaving: Leaving) -> None:
    SavedDatafax.objects.filter(owner=leaving.player).delete()
