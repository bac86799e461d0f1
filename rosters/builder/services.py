"""The one way in which a data-backed roster's tree is changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from hivewar_site.writes import Refused, Stale
from rosters.armydata.library import game_data
from rosters.builder.binding.assets import USE_LOADOUTS, any_asset
from rosters.builder.draft import Draft, finish, open_build, open_draft
from rosters.builder.sentences import repairs_line
from rosters.engine.tree import Build, Node
from rosters.models import Roster
from rosters.services.revisions import locked, record
from rosters.source.document import Source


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


@contextmanager
def editing(roster: Roster) -> Iterator[Edit]:
    with locked(roster):
        source = roster.current.source
        if not source.data_set:
            raise Refused("This roster does not use army data, so that cannot be changed here.")
        edit = Edit(source, open_build(source, game_data(source.data_set)))
        yield edit
        if any_asset(edit.new):
            raise Refused(USE_LOADOUTS)
        if edit.change:
            draft = finish(edit.source, edit.build, edit.new)
            notice = repairs_line(draft.state, draft.settled.repairs)
            record(roster, draft, edit.change, notice=notice)
