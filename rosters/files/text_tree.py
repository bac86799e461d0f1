"""A text file as a selection tree, so that it is edited and imported again like any other."""

from decimal import Decimal

from rosters.files.limits import FileRefused
from rosters.files.lines import Line
from rosters.files.text import read_text
from rosters.source.saved import Category, Cost, SavedForce, SavedRoster, SavedSelection
from rulesdata.problems import Problem, Severity

_POINTS = "pts"
_MOST_NOTES = 50


def read_text_tree(text: str) -> tuple[SavedRoster, list[Problem]]:
    found = read_text(text)
    # Any long text has a few lines that end in a number.
    if not found.units or len(found.skipped) > 5 * len(found.units) + 5:
        raise FileRefused(
            "This is not a roster file, and no army list was found in its text. Choose a .rosz, "
            ".ros or .json file, or a list with lines such as “Tactical Squad - 120”."
        )
    held: dict[str, list[SavedSelection]] = {}
    for line in found.units:
        held.setdefault(line.detachment or "Units", []).append(_unit(line))
    if found.allegiance:
        next(iter(held.values())).append(SavedSelection(name=found.allegiance.title()))
    roster = SavedRoster(
        name=found.name,
        custom_notes="\n".join(found.settings),
        points_type=_POINTS,
        costs=_costs(found.total),
        cost_limits=_costs(found.limit),
        forces=tuple(
            SavedForce(name=name, catalogue_name=found.faction, selections=tuple(selections))
            for name, selections in held.items()
        ),
    )
    notes = [f"Line {number} was not understood: “{line}”" for number, line in found.skipped]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"Nor were {len(notes) - _MOST_NOTES} more lines."]
    return roster, [Problem("not-understood", Severity.WARNING, note) for note in notes]


def _costs(points: Decimal | None) -> tuple[Cost, ...]:
    return () if points is None else (Cost(_POINTS, _POINTS, points),)


def _unit(line: Line) -> SavedSelection:
    return SavedSelection(
        name=line.name,
        type="model",
        number=line.models or 1,
        costs=_costs(line.points),
        categories=(Category(line.role, primary=True),) if line.role else (),
        custom_notes=line.notes,
    )
