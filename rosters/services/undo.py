"""Undo and redo. `record` leaves a step for each change; this takes one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hivewar_site.writes import Refused, Stale
from rosters.contents import Contents
from rosters.models import Revision, Roster, Step
from rosters.services.revisions import contents_for, locked, push_step, save
from rosters.source.stored import SOURCES


def prepare_step(*, roster: Roster, direction: Step.Direction, stamp: str) -> Callable[[], str]:
    """Works out the army with no lock, and gives the function that takes the step.

    `stamp` names the state that the page showed. The function gives the line for the history.
    """
    ready: dict[int, Contents] = {}
    # Whatever is wrong will be said under the lock, unless the form is a repeat.
    with suppress(Refused, Revision.DoesNotExist):
        if stamp == roster.current.stamp and (step := _next_step(roster, direction)):
            ready[step.pk] = _contents_of(roster, step)
    return partial(_take_step, roster, direction, stamp, ready)


def _next_step(roster: Roster, direction: Step.Direction) -> Step | None:
    return roster.steps.filter(direction=direction).last()


def _contents_of(roster: Roster, step: Step) -> Contents:
    return contents_for(roster, SOURCES.unpack(bytes(step.source_document)))


def _take_step(
    roster: Roster, direction: Step.Direction, stamp: str, ready: dict[int, Contents]
) -> str:
    with locked(roster):
        if stamp != roster.current.stamp:
            raise Stale(
                "The roster was changed in another browser since this page was drawn, so nothing "
                f"was {direction}ne. This is how it stands now."
            )
        step = _next_step(roster, direction)
        if step is None:
            raise Refused(f"There is nothing to {direction}.")
        is_undo = direction == Step.Direction.UNDO
        push_step(roster, Step.Direction.REDO if is_undo else Step.Direction.UNDO, step.change)
        change = f"{'Undid' if is_undo else 'Redid'}: {step.change}"
        contents = ready.get(step.pk) or _contents_of(roster, step)
        save(roster, contents, change, file=(step.file, step.file_name))
        step.delete()
        return change
