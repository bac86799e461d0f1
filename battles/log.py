"""A battle's log. It only ever grows: an undo or a correction is one more entry."""

import datetime
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rulesdata.schema import Frozen


class DoesNotApply(Exception):
    """Says why a happening makes no sense at this point of the game, in a sentence."""


class Happening(Frozen):
    """Something that happened at the table, stated as an outcome and never as a difference.

    Its fields are read straight from a form, so each must carry its own bounds.
    """

    KIND: ClassVar[str]
    ONCE: ClassVar[bool] = False
    """Its subject has one answer, so a different answer is a correction and takes its place."""
    DICE: ClassVar[tuple[int, ...]] = ()
    """The number of faces of each die that it needs."""

    dice: tuple[int, ...] = ()

    def subject(self) -> Hashable:
        """What it is about. To send the same outcome for the same subject again does nothing."""
        return self.KIND

    def next_die(self, thrown: Sequence[int]) -> int | None:
        """The faces of the next die to throw, for rolls that depend on an earlier one."""
        return self.DICE[len(thrown)] if len(thrown) < len(self.DICE) else None


class Note(Happening):
    """A line about the set-up. Play takes no account of it."""

    KIND = "note"
    text: str
    about: str = ""
    """An id, for code that keeps its state in such lines."""


class Undo(Happening):
    KIND = "undo"
    entry: str
    undone: bool = True
    """False brings the entry back."""


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    happening: Happening
    side: str
    who: str
    at: datetime.datetime
    audience: str = ""
    """The one side that may see it; empty for everyone."""
    by_app: bool = False
    """The app threw its dice."""
    replaces: str = ""
    """For a correction, the id of the entry whose place it takes."""


def undone_ids(entries: Iterable[Entry]) -> set[str]:
    undone: set[str] = set()
    for entry in entries:
        if type(happening := entry.happening) is Undo:
            (undone.add if happening.undone else undone.discard)(happening.entry)
    return undone


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries of play that count, each correction in the place of what it corrects."""
    undone = undone_ids(entries)
    places: dict[str, Entry | None] = {}
    for entry in entries:
        if type(entry.happening) in (Note, Undo):
            continue
        place = entry.replaces or entry.id
        places[place] = places.get(place) if entry.id in undone else entry
    return [entry for entry in places.values() if entry is not None]
