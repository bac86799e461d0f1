"""The one place where a roster's content is saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from hivewar_site.locks import locking
from hivewar_site.prepared import Prepared
from hivewar_site.writes import Refused, Stale
from rosters.armydata.library import example_set, game_data
from rosters.armydata.models import DataSet
from rosters.builder.draft import Draft, finish, open_build
from rosters.contents import Contents, forget, keep
from rosters.models import Revision, Roster, Step
from rosters.source.document import MAX_UNITS, Source
from rosters.source.resolve import resolve

RUN_OF_EDITS = timedelta(minutes=15)
"""An edit this soon after another joins its entry in the history."""
LARGEST_TOTAL = 10**12
"""SQLite would store a total too long for its column, and Django could not read it back."""
MOST_STEPS = 50
FEWEST_STEPS = 5
STEP_BYTES = 2_000_000
"""A roster so large that its steps would take more than this keeps fewer of them."""


@contextmanager
def locked(roster: Roster, *, even_archived: bool = False) -> Iterator[None]:
    """Brings `roster` up to date, and keeps other writers out until the block ends."""
    with transaction.atomic():
        try:
            roster.refresh_from_db(from_queryset=locking(Roster.objects.all()))
        except Roster.DoesNotExist:
            raise Stale("This roster has just been deleted.") from None
        if roster.archived and not even_archived:
            raise Refused("This roster is archived. Bring it back to change it.")
        yield


def contents_for(roster: Roster, content: Source | Draft) -> Contents:
    """Resolved, checked and packed. This is the slow part of a save, and it needs no lock."""
    source, draft = (content, None) if isinstance(content, Source) else (content.source, content)
    army = resolve(source, (roster.current.source, roster.army) if roster.pk else None)
    if len(army.units) > MAX_UNITS:
        raise Refused(f"A roster can hold {MAX_UNITS:,} units. Start another for the rest.")
    if abs(army.points) > LARGEST_TOTAL:
        raise Refused(
            f"That would put the total beyond {LARGEST_TOTAL:,} points. Check the prices."
        )
    return Contents.of(source, army, draft)


def record(
    roster: Roster,
    content: Source | Draft | Contents,
    change: str,
    kind: Revision.Kind = Revision.Kind.EDITED,
    file: tuple[str, str] | None = None,
    *,
    notice: str = "",
) -> None:
    """Saves a change that can be undone. A Draft must come from `finish`.

    `file` is the original's stored and given names; without it, the present one stays.
    """
    # What is restored or copied is in step already, and so needs no army data.
    saved_before = kind in (Revision.Kind.RESTORED, Revision.Kind.COPIED)
    if isinstance(content, Source) and content.data_set and not saved_before:
        build = open_build(content, game_data(content.data_set))
        content = finish(content, build, repair=False)
    contents = content if isinstance(content, Contents) else contents_for(roster, content)
    if roster.pk:
        _drop_steps(roster, Step.Direction.REDO, kept=0)
        push_step(roster, Step.Direction.UNDO, change)
    save(roster, contents, change, kind, file, notice=notice)


def push_step(roster: Roster, direction: Step.Direction, change: str) -> None:
    """Keeps the roster as it now is, and drops the oldest steps."""
    last = roster.current
    document = last.contents.source_document
    stored, given = file_of(last)
    roster.steps.create(
        direction=direction,
        change=change,
        source_document=document,
        data_set_id=last.data_set_id,
        file=stored,
        file_name=given,
    )
    most = max(FEWEST_STEPS, min(MOST_STEPS, STEP_BYTES // len(document)))
    _drop_steps(roster, direction, kept=most)


def _drop_steps(roster: Roster, direction: Step.Direction, kept: int) -> None:
    if oldest := _step_keys(roster.pk, direction.value)[kept:]:
        Step.objects.filter(pk__in=[pk for (pk,) in oldest]).delete()


@Prepared
def _step_keys(roster_id: int, direction: str) -> QuerySet[Step, tuple[int]]:
    """Newest first."""
    steps = Step.objects.filter(roster=roster_id, direction=direction)
    return steps.order_by("-pk").values_list("pk")


def save(
    roster: Roster,
    contents: Contents,
    change: str,
    kind: Revision.Kind = Revision.Kind.EDITED,
    file: tuple[str, str] | None = None,
    *,
    notice: str = "",
) -> None:
    source, army = contents.source, contents.army
    last = roster.current if roster.pk else Revision(number=0)
    same_data = bool(last.pk) and last.source.data_set == source.data_set
    data_set_id = last.data_set_id if same_data else _data_set_id(source.data_set)
    recent = same_data and timezone.now() - last.saved_at < RUN_OF_EDITS
    in_run = recent and last.kind == kind == Revision.Kind.EDITED

    roster.name, roster.faction = army.name, army.faction
    roster.points, roster.points_limit = army.points, army.points_limit
    roster.unit_count = len(army.units)
    roster.repriced = any(unit.listed_points is not None for unit in army.units)
    roster.save()

    stored, given = file or file_of(last)
    revision = Revision(
        pk=last.pk if in_run else None,
        roster=roster,
        number=last.number if in_run else last.number + 1,
        kind=kind,
        changes=list(dict.fromkeys([*last.changes, change])) if in_run else [change],
        points=army.points,
        source_document=contents.source_document,
        army_document=contents.army_document,
        data_set_id=data_set_id,
        notice=notice,
        file=stored,
        file_name=given,
    )
    revision.save()
    forget(last.stamp)
    revision.contents = keep(revision.stamp, contents)
    roster.current = revision


def _data_set_id(digest: str) -> int | None:
    if not digest:
        return None
    # The example's row is made on first use.
    data_set = DataSet.objects.filter(digest=digest).first() or example_set()
    if data_set.digest != digest:
        raise Refused("That army data has been removed from this site.")
    return data_set.pk


def file_of(revision: Revision) -> tuple[str, str]:
    return revision.file.name or "", revision.file_name
