"""A file priced and checked afresh, for the command line."""

from dataclasses import replace
from pathlib import Path

from rosters.builder.binding.tree import bind
from rosters.builder.problems import problems_of
from rosters.engine.data import GameData
from rosters.files import FileRefused
from rosters.files.army_data import read_path
from rosters.source.document import Source
from rosters.source.resolve import resolve, tidy
from rulesdata.army import Army, format_points
from rulesdata.problems import Problem, Severity

_ABOUT_THE_FILES_OWN = ("file-total", "no-points", "no-stats")


def checked(source: Source, folder: Path) -> tuple[Army, list[Problem]]:
    """Raises `FileRefused` for a folder that holds no data of the file's game."""
    file = source.file
    if file is None or not file.game_id:
        raise FileRefused("The roster names no game, as a text list does, so it cannot be matched.")
    reading = read_path(folder)
    data = GameData(reading.documents)
    if file.game_id != data.id:
        raise FileRefused(
            f"The roster is for {tidy(file.game_name) or 'an unnamed game'} ({tidy(file.game_id)}),"
            f" but this army data is for {tidy(data.name)} ({tidy(data.id)})."
        )
    draft = bind(replace(source, report=()), data, folder.name or "folder")
    army = resolve(draft.source)
    problems = problems_of(draft)
    problems += (each for each in source.report if each.code not in _ABOUT_THE_FILES_OWN)
    problems += (Problem("not-understood", Severity.WARNING, each) for each in reading.left_out)
    stated = file.points_in(file.costs)
    if stated is not None and stated != army.points:
        message = (
            f"The file gives its total as {format_points(stated)} points, and this army data "
            f"makes it {format_points(army.points)}."
        )
        problems.append(Problem("file-total", Severity.WARNING, message))
    return army, problems
