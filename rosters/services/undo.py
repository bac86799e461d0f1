"""Undo and redo. `record` leaves a step for each change; this takes one."""

from hivewar_site.writes import Refused, Stale
from rosters.models import Roster, Step
from rosters.services.revisions import locked, push_step, save
from rosters.source.stored import SOURCES


def take_step(*, roster: Roster, direction: Step.Direction, stamp: str) -> str:
    """`stamp` names the state that the page showed. Gives the line for the history."""
    with locked(roster):
        if stamp != roster.current.stamp:
            raise Stale(
                "The roster was changed in another browser since this page was drawn, so nothing "
                f"was {direction}ne. This is how it stands now."
            )
        step = roster.steps.filter(direction=direction).last()
        if step is None:
            raise Refused(f"There is nothing to {direction}.")
        is_undo = direction == Step.Direction.UNDO
        push_step(roster, Step.Direction.REDO if is_undo else Step.Direction.UNDO, step.change)
        change = f"{'Undid' if is_undo else 'Redid'}: {step.change}"
        source = SOURCES.unpack(bytes(step.source_document))
        save(roster, source, change, file=(step.file, step.file_name))
        step.delete()
        return change
