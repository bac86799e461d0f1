"""A roster's source, opened against its army data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rosters.builder.findings import data_problems
from rosters.engine.checks import Finding
from rosters.engine.data import GameData
from rosters.engine.defaults import Settled, settle
from rosters.engine.evaluation import Evaluation
from rosters.engine.queries import NO_LIMIT
from rosters.engine.reading import read
from rosters.engine.tree import Build, Node
from rosters.engine.writing import write
from rosters.source.document import Source
from rosters.source.importing import details_of
from rosters.source.saved import SavedRoster


@dataclass(frozen=True)
class Draft:
    """Threads share it, so it is only ever read. An edit starts from `open_build`."""

    source: Source
    settled: Settled

    @property
    def state(self) -> Evaluation:
        return self.settled.state

    @property
    def build(self) -> Build:
        return self.settled.state.build

    @property
    def findings(self) -> list[Finding]:
        return self.settled.findings


def open_build(source: Source, data: GameData) -> Build:
    build = read(data, source.file or SavedRoster())
    build.limits[data.points_type] = source.details.points_limit or NO_LIMIT
    return build


def open_draft(source: Source, data: GameData) -> Draft:
    """As it stands, with nothing added or repaired."""
    return Draft(source, settle(open_build(source, data), repair=False))


def finish(source: Source, build: Build, new: Iterable[Node] = (), *, repair: bool = True) -> Draft:
    """`source` with all that follows from `build` written afresh. `new` lines get defaults."""
    build.limits[build.data.points_type] = source.details.points_limit or NO_LIMIT
    settled = settle(build, new, repair=repair)
    file = write(settled.state, source.file)
    chosen = details_of(file)
    units = {each.unit_id for force in file.all_forces() for each in force.selections}
    units.update(each.unit_id for _, each in source.copies)
    source = replace(
        source,
        file=file,
        details=replace(source.details, faction=chosen.faction, allegiance=chosen.allegiance),
        overrides={key: each for key, each in source.overrides.items() if key in units},
        problems=data_problems(source, settled),
    )
    return Draft(source, settled)
