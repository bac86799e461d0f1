"""A player's rosters, for their download and their deletion."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.personal.archive import BATCH, Archive, Item, fields_of, number
from hivewar_site.accounts.personal.leaving import Leaving, Prospect, counted
from hivewar_site.stored import UnreadableDocument
from rosters.files.export import as_saved, file_stem, write_rosz
from rosters.models import Revision
from rosters.services.lifecycle import delete_rosters
from rosters.services.originals import originals_of
from rosters.source.stored import SOURCES

ORDER = 50
RELATIONS = ("rosters.Roster.owner",)


def export(player: Player, archive: Archive) -> dict[str, Any]:
    return {"rosters": _rosters(player, archive)}


def _rosters(player: Player, archive: Archive) -> Iterator[Item]:
    revisions = (
        Revision.objects.filter(roster__owner=player)
        .select_related("roster")
        .defer("army_document")
        .order_by("roster", "-number")
    )
    by_roster = groupby(revisions.iterator(BATCH), lambda revision: revision.roster)
    for position, (roster, newest_first) in enumerate(by_roster, 1):
        stem = file_stem(roster.name)
        folder = f"rosters/{position} {stem}"
        originals: dict[str, str | None] = {"": None}
        history: list[Item] = []
        for revision in newest_first:
            stored = revision.file.name or ""
            if stored not in originals:
                path = f"{folder}/uploads/{len(originals)} {_safe(revision.file_name)}"
                originals[stored] = archive.add_stored(path, stored)
            name = f"history/version {revision.number}" if history else stem
            history.append(
                fields_of(revision, "number kind changes saved_at")
                | {
                    "points": number(revision.points),
                    "file": _add_version(archive, f"{folder}/{name}.rosz", revision),
                    "original": originals[stored],
                }
            )
        yield {
            "id": roster.public_id,
            **fields_of(roster, "name faction points_limit archived created_at updated_at"),
            "points": number(roster.points),
            "shared": bool(roster.share_token),
            "file": history[0]["file"],
            "original": history[0]["original"],
            "history": history[::-1],
        }


def _add_version(archive: Archive, path: str, revision: Revision) -> str | None:
    try:
        # Not through `revision.source`, which would push others' rosters out of the cache.
        source = SOURCES.unpack(bytes(revision.source_document))
    except UnreadableDocument:
        return None
    return archive.add(path, write_rosz(as_saved(source)))


def _safe(file_name: str) -> str:
    path = PurePosixPath(file_name)
    return file_stem(path.stem) + (f".{file_stem(path.suffix)}" if path.suffix else "")


def forecast(player: Player) -> Iterator[Prospect]:
    rest = ", archived or not, with all history and shared links"
    yield from counted("goes", player.rosters.count(), "roster", "rosters", rest)
    uploads = len(originals_of(player))
    yield from counted("goes", uploads, "uploaded roster file", "uploaded roster files")


def erase(leaving: Leaving) -> None:
    delete_rosters(owner=leaving.player)
