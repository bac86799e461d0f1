"""The one way in which a data-backed roster's tree is changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from hivewar_site.writes import Refused, Stale
from rosters.armydata.library import game_data
from rosters.builder.binding.assets import USE_LOADOUTS, any_asset
from rosters.builder.draft import Draft, finish, open_build, open_draft
from rosters.builder.sentences import repairs_line
from rosters.engine.tree import Build, Node
from rosters.models import Revision, Roster
from rosters.services.revisions import contents_for, locked, record
from rosters.source.document import Source

T = TypeVar("T")


@dataclass
class Edit:
    source: Source
    """Replace it to change what stands beside the tree, such as an override."""
    build: Build
    new: list[Node] = field(default_factory=list)
    """Lines that are to get their defaults."""
    change: str = ""
    """For the history. While it is empty, nothing is saved."""

    def line(self, node_id: str) -> Node:
        if (node := self.build.find(node_id)) is None:
            raise Stale("That is no longer in the roster: it was changed in another browser.")
        return node


def draft_of(roster: Roster) -> Draft:
    """Raises `DataUnavailable`."""
    contents = roster.current.contents
    data, draft = game_data(contents.source.data_set), contents.draft
    if draft is None or draft.build.data is not data:
        draft = contents.draft = open_draft(contents.source, data)
    return draft


def prepare_edit(roster: Roster, change: Callable[[Edit], T]) -> Callable[[], T]:
    """Works the edit out now, with no lock, and gives the function that locks and saves it.

    SQLite has one write lock for the whole site, so call this before `write_once`. `change` runs
    again under the lock if the roster has been saved meanwhile, and must touch only its `Edit`.
    """

    def save_afresh() -> T:
        with editing(roster) as edit:
            return change(edit)

    try:
        edit, stamp = _open(roster), roster.current.stamp
        result = change(edit)
        store = _finish(roster, edit)
    except (Refused, Revision.DoesNotExist):
        # Not yet an answer: this may be a repeat of a form that has been saved.
        return save_afresh

    def save() -> T:
        with locked(roster):
            if roster.current.stamp != stamp:
                return save_afresh()
            store()
            return result

    return save


@contextmanager
def editing(roster: Roster) -> Iterator[Edit]:
    """Holds the lock throughout. A view uses `prepare_edit`."""
    with locked(roster):
        edit = _open(roster)
        yield edit
        store = _finish(roster, edit)
        store()


def _open(roster: Roster) -> Edit:
    source = roster.current.source
    if not source.data_set:
        raise Refused("This roster does not use army data, so that cannot be changed here.")
    return Edit(source, open_build(source, game_data(source.data_set)))


def _finish(roster: Roster, edit: Edit) -> Callable[[], None]:
    """Does all but the writing, and gives the function that writes."""
    if any_asset(edit.new):
        raise Refused(USE_LOADOUTS)
    if not edit.change:
        return lambda: None
    draft = finish(edit.source, edit.build, edit.new)
    notice = repairs_line(draft.state, draft.settled.repairs)
    return partial(record, roster, contents_for(roster, draft), edit.change, notice=notice)
