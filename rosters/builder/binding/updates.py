"""Moving a roster to a set of army data: a preview, and then exactly what it showed."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from hivewar_site.prepared import Prepared
from hivewar_site.writes import Refused, Stale
from rosters.armydata.library import DataUnavailable, game_data
from rosters.armydata.models import DataSet
from rosters.builder.binding.outcome import LostLine, lost_lines, prices, reported
from rosters.builder.binding.tree import bind
from rosters.builder.draft import Draft, open_draft
from rosters.builder.problems import problems_of
from rosters.models import Revision, Roster
from rosters.services.revisions import locked, record
from rosters.source.compare import Comparison, compare
from rosters.source.document import Source
from rosters.source.resolve import resolve
from rulesdata.army_checks import check_limits
from rulesdata.problems import Problem

CHANGED = "The roster has changed since that preview. This one is up to date: look it over again."


@dataclass(frozen=True)
class Preview:
    before: Source
    after: Draft
    stamp: str
    """Of the roster's state that `before` is."""

    @cached_property
    def version(self) -> str:
        """Of the roster, the set and the new prices, since a points limit can move those."""
        priced = {key: f"{value:.2f}" for key, value in prices(self.after.source).items()}
        seen = [self.stamp, self.after.source.data_set, priced]
        return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:32]

    @cached_property
    def comparison(self) -> Comparison:
        return compare(resolve(self.before), resolve(self.after.source))

    @cached_property
    def lost(self) -> list[LostLine]:
        return lost_lines(self.after)

    @cached_property
    def revived(self) -> list[LostLine]:
        """The lines that the present set lacks, and the other has."""
        lost = {node.id for node in self.after.build.walk() if node.option.lost}
        was_lost = lost_lines(self._present) if self._present else []
        return [line for line in was_lost if line.id not in lost]

    @cached_property
    def new_problems(self) -> list[Problem]:
        return _missing_from(self._problems_before, self._problems_after)

    @cached_property
    def mended_problems(self) -> list[Problem]:
        return _missing_from(self._problems_after, self._problems_before)

    @cached_property
    def _present(self) -> Draft | None:
        """None without data. A set that is damaged must not hold its rosters back."""
        digest = self.before.data_set
        try:
            return open_draft(self.before, game_data(digest)) if digest else None
        except DataUnavailable:
            return None

    @cached_property
    def _problems_before(self) -> list[Problem]:
        if self._present:
            return _problems(self._present)
        return check_limits(resolve(self.before), self.before.details.points_limit)

    @cached_property
    def _problems_after(self) -> list[Problem]:
        return _problems(self.after)


def _problems(draft: Draft) -> list[Problem]:
    """Lost lines have lists of their own."""
    return [each for each in problems_of(draft) if each.code != "data-lost"]


def _missing_from(known: list[Problem], problems: list[Problem]) -> list[Problem]:
    seen = {(each.subject, each.message) for each in known}
    return [each for each in problems if (each.subject, each.message) not in seen]


def sets_for(source: Source) -> list[DataSet]:
    """Those of the roster's game, newest first."""
    game_id = source.file.game_id if source.file else ""
    return _sets_of(game_id) if game_id else []


@Prepared
def _sets_of(game_id: str) -> QuerySet[DataSet]:
    return DataSet.objects.filter(game_id=game_id).defer("audit", "left_out")


def preview(roster: Roster, data_set: DataSet, points_limit: int | None = None) -> Preview:
    """`points_limit` is for a roster that has none."""
    source = roster.current.source
    if not source.file or source.file.game_id != data_set.game_id:
        raise Refused(f"That army data is for another game ({data_set.game_name}).")
    details = replace(source.details, points_limit=source.details.points_limit or points_limit)
    limited = replace(source, details=details)
    after = bind(limited, game_data(data_set.digest), data_set.digest)
    return Preview(source, after, roster.current.stamp)


def accept(*, roster: Roster, data_set: DataSet, version: str, points_limit: int | None) -> None:
    with locked(roster):
        seen = preview(roster, data_set, points_limit)
        if seen.version != version:
            raise Stale(CHANGED)
        verb = "Moved to" if seen.before.data_set else "Put the roster on"
        record(roster, reported(seen.after), f"{verb} {data_set}", Revision.Kind.UPDATED)


def set_limit(*, roster: Roster, points_limit: int) -> None:
    """For a file that came without one."""
    with locked(roster):
        source = roster.current.source
        if source.details.points_limit not in (None, points_limit):
            raise Stale("The roster was given a limit in another browser. Details can change it.")
        source = replace(source, details=replace(source.details, points_limit=points_limit))
        record(roster, source, "Set the points limit")
