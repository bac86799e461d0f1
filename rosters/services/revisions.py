"""The one place where a roster's content is saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from hivewar_site.writes import Refused
from rosters.models import Revision, Roster
from rosters.source.document import MAX_UNITS, Source, dump_source
from rosters.source.resolve import resolve
from rulesdata.army import dump_army

RUN_OF_EDITS = timedelta(minutes=15)
"""An edit this soon after another joins its entry in the history."""


@contextmanager
def locked(roster: Roster, *, even_archived: bool = False) -> Iterator[None]:
    """Brings `roster` up to date, and keeps other writers out until the block ends."""
    with transaction.atomic():
        roster.refresh_from_db(from_queryset=Roster.objects.select_for_update())
        if roster.archived and not even_archived:
            raise Refused("This roster is archived. Bring it back to change it.")
        yield


def record(
    roster: Roster,
    source: Source,
    change: str,
    kind: Revision.Kind = Revision.Kind.EDITED,
    file: tuple[str, str] | None = None,
) -> None:
    """`file` is the original's stored and given names; without it, the present one stays."""
    army = resolve(source)
    if len(army.units) > MAX_UNITS:
        raise Refused(f"A roster can hold {MAX_UNITS:,} units. Start another for the rest.")
    last = roster.current if roster.pk else Revision(number=0)
    in_run = last.kind == kind == Revision.Kind.EDITED and (
        timezone.now() - last.saved_at < RUN_OF_EDITS
    )

    roster.name, roster.faction = army.name, army.faction
    roster.points, roster.points_limit = army.points, army.points_limit
    roster.unit_count = len(army.units)
    roster.repriced = any(unit.listed_points is not None for unit in army.units)
    roster.save()

    stored, given = file or (last.file.name, last.file_name)
    revision = Revision(
        pk=last.pk if in_run else None,
        roster=roster,
        number=last.number if in_run else last.number + 1,
        kind=kind,
        changes=list(dict.fromkeys([*last.changes, change])) if in_run else [change],
        points=army.points,
        source_document=dump_source(source),
        army_document=dump_army(army),
        file=stored,
        file_name=given,
    )
    revision.save()
    revision.source, revision.army = source, army
    roster.current = revision


def file_of(revision: Revision) -> tuple[str, str]:
    return revision.file.name or "", revision.file_name
