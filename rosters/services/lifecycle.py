"""Whole rosters: starting, importing, copying, restoring, archiving, sharing and deleting them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import transaction

from hivewar_site.accounts.models import Player
from hivewar_site.locks import locking
from hivewar_site.tokens import new_token
from hivewar_site.writes import Refused
from rosters.files import FileRefused, plain_name, read_source
from rosters.models import Revision, Roster
from rosters.services.originals import keep_original, originals_of, release_originals
from rosters.services.revisions import file_of, locked, record
from rosters.signals import roster_duplicated
from rosters.source.document import MAX_NAME, Source
from rosters.source.importing import updated_source
from rosters.source.resolve import tidy


@dataclass(frozen=True)
class Upload:
    """A file that has been read. Reading comes first, so that it holds no lock."""

    name: str
    data: bytes
    source: Source


def read_upload(*, filename: str, data: bytes) -> Upload:
    try:
        return Upload(plain_name(filename) or "roster", data, read_source(data, filename))
    except FileRefused as error:
        raise Refused(str(error)) from error


@transaction.atomic
def create_roster(
    *, owner: Player, source: Source, upload: Upload | None = None, example: str = ""
) -> Roster:
    roster = Roster(owner=owner, example=example)
    if upload:
        record(roster, source, f"Imported {upload.name}", Revision.Kind.IMPORTED, _keep(upload))
    else:
        record(roster, source, "Started the roster", Revision.Kind.STARTED)
    return roster


def import_again(
    *, roster: Roster, upload: Upload, then: Callable[[Source], Source] = lambda source: source
) -> None:
    """The new tree is as the file has it, unless `then` puts it onto army data."""
    with locked(roster):
        old, new = roster.current.source.file, upload.source.file
        if old and new and old.game_id and new.game_id and old.game_id != new.game_id:
            raise Refused(
                f"That file is for another game ({tidy(new.game_name) or 'unnamed'}). "
                "Import it as a new roster instead."
            )
        source = updated_source(roster.current.source, upload.source)
        source = then(replace(source, data_set="", former_paths={}, problems=()))
        record(roster, source, f"Imported {upload.name}", Revision.Kind.IMPORTED, _keep(upload))


def _keep(upload: Upload) -> tuple[str, str]:
    return keep_original(upload.data), upload.name


def duplicate_roster(*, roster: Roster) -> Roster:
    with locked(roster, even_archived=True):
        current, suffix = roster.current, " (copy)"
        details = replace(
            current.source.details, name=roster.name[: MAX_NAME - len(suffix)] + suffix
        )
        source = replace(current.source, details=details)
        copy = Roster(owner=roster.owner)
        record(copy, source, f"Copied from {roster.name}", Revision.Kind.COPIED, file_of(current))
        roster_duplicated.send(sender=Roster, original=roster, copy=copy)
        return copy


def restore_revision(*, roster: Roster, revision: Revision) -> None:
    """Adds to the history, so a restore can itself be undone."""
    with locked(roster):
        revision = roster.revisions.get(pk=revision.pk)
        change = f"Restored version {revision.number}"
        record(roster, revision.source, change, Revision.Kind.RESTORED, file_of(revision))


def set_archived(*, roster: Roster, archived: bool) -> None:
    with locked(roster, even_archived=True):
        roster.archived = archived
        if archived:
            roster.share_token = ""
        roster.save()


def set_shared(*, roster: Roster, shared: bool) -> None:
    """A link that was stopped never works again: sharing afresh makes a new one."""
    with locked(roster, even_archived=not shared):
        roster.share_token = (roster.share_token or new_token()) if shared else ""
        roster.save(update_fields=["share_token"])


@transaction.atomic
def delete_rosters(*, owner: Player) -> None:
    keys = list(locking(owner.rosters.all()).values_list("pk", flat=True))
    release_originals(originals_of(owner))
    Roster.objects.filter(pk__in=keys).delete()
