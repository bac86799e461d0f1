"""The notes and photos that a player added to reports, for their download and their deletion."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q

from battles.reports.models import Notes, Photo
from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import BATCH, Archive
from hivewar_site.accounts.personal.leaving import Leaving, Prospect, counted

ORDER = 20
RELATIONS = ("reports.Notes.author", "reports.Photo.author")


def _added_by(player: Player) -> Q:
    """What is added from a seat that they keep stands in the name of that seat's player."""
    return Q(author=player) | Q(seat__keeper=player, author=F("seat__player"))


def export(player: Player, archive: Archive) -> dict[str, Any]:
    place = ("seat__battle", "seat__side")
    notes = Notes.objects.filter(_added_by(player)).exclude(text="").select_related(*place)
    photos = Photo.objects.filter(_added_by(player)).select_related(*place)
    return {
        "report_notes": (
            _place(row) | {"text": row.text} for row in notes.order_by("pk").iterator(BATCH)
        ),
        "photos": (
            _place(row)
            | {
                "caption": row.caption,
                "file": archive.add_stored(f"photos/{position}.jpg", row.large.name or ""),
            }
            for position, row in enumerate(photos.iterator(BATCH), 1)
        ),
    }


def _place(row: Notes | Photo) -> dict[str, str | None]:
    return {"battle": row.seat.battle.public_id, "side": row.seat.side.letter}


def forecast(player: Player) -> Iterator[Prospect]:
    notes = Notes.objects.filter(_added_by(player)).exclude(text="").count()
    yield from counted("goes", notes, "set of notes", "sets of notes", " in battle reports")
    yield from counted("goes", Photo.objects.filter(_added_by(player)).count(), "photo", "photos")


def erase(leaving: Leaving) -> None:
    Notes.objects.filter(_added_by(leaving.player)).delete()
    Photo.objects.filter(_added_by(leaving.player)).delete()
