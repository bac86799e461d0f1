"""The way back for a line whose link has gone.

The engine then matches the line to another link to the same entry, and writes that link's path.
A set that has both links could no longer tell which was meant, so the source remembers.
"""

from dataclasses import replace

from rosters.engine.data import GameData
from rosters.engine.options import Menu
from rosters.engine.tree import NOTHING
from rosters.source.saved import SavedForce, SavedRoster, SavedSelection

Paths = dict[str, tuple[str, ...]]
"""By line id, oldest first."""


def with_former_paths(file: SavedRoster, former: Paths, data: GameData) -> SavedRoster:
    """Each line takes the oldest of its paths that `data` has."""

    def selection(line: SavedSelection, menu: Menu) -> SavedSelection:
        known = (path for path in former.get(line.id, ()) if path in menu.by_path)
        path = next(known, line.entry_id)
        by_entry = menu.named_by(path.rpartition("::")[2])
        option = menu.by_path.get(path) or next(iter(by_entry), None)
        inner = (selection(each, option.menu if option else NOTHING) for each in line.selections)
        return replace(line, entry_id=path, selections=tuple(inner))

    def force(saved: SavedForce) -> SavedForce:
        catalogue = data.catalogues.get(saved.catalogue_id)
        menu = catalogue.menu if catalogue else NOTHING
        lines = tuple(selection(each, menu) for each in saved.selections)
        return replace(saved, selections=lines, forces=tuple(map(force, saved.forces)))

    return replace(file, forces=tuple(map(force, file.forces))) if former else file


def former_paths(former: Paths, before: SavedRoster, after: SavedRoster) -> Paths:
    """A line that is back on one of its paths forgets those that came after it."""
    was, found = _paths(before), {}
    for line_id, path in _paths(after).items():
        history = (*former.get(line_id, ()), was.get(line_id, path), path)
        if earlier := history[: history.index(path)]:
            found[line_id] = earlier
    return found


def _paths(file: SavedRoster) -> dict[str, str]:
    tops = (top for force in file.all_forces() for top in force.selections)
    lines = [line for top in tops for line in top.walk()]
    # Where a file repeats an id, the first line keeps it.
    return {line.id: line.entry_id for line in reversed(lines)}
