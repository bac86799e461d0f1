"""A file's tree becomes a source, or takes the place of the tree in one."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import asdict, replace

from rosters.source.document import MAX_POINTS, Details, Source, new_unit_id
from rosters.source.facts import is_stat_line
from rosters.source.resolve import entries, resolve, tidy
from rosters.source.saved import SavedForce, SavedRoster, SavedSelection
from rulesdata.army import Army, format_points
from rulesdata.army_checks import army_rules
from rulesdata.problems import Problem, Severity

UNNAMED = "Unnamed roster"

# From the surest sign that two selections are one unit to the weakest. Apps do not keep their ids.
_LIKENESS: tuple[Callable[[SavedSelection], Hashable], ...] = (
    lambda unit: (unit.id, unit.name) if unit.id else None,
    lambda unit: (unit.custom_name, *((each.name, each.number) for each in unit.walk())),
    lambda unit: (unit.custom_name, unit.name),
    lambda unit: unit.entry_id or None,
    lambda unit: unit.name,
)


def new_source(file: SavedRoster, notes: Iterable[Problem] = ()) -> Source:
    source = Source(details_of(file), _with_ids(file, lambda _: new_unit_id()))
    return replace(source, report=(*_check_against_file(file, resolve(source)), *notes))


def updated_source(old: Source, new: Source) -> Source:
    """`new`'s file, with the ids and all else that the player gave `old`."""
    assert new.file is not None
    # Our own export holds the roster's copies, each under its unit's id.
    in_file = {unit.id for unit in new.file.units()}
    exported = [replace(each, id=each.unit_id) for _, each in old.copies if each.unit_id in in_file]
    ids = _match([*(old.file.units() if old.file else []), *exported], new.file.units())
    file = _with_ids(new.file, lambda unit: ids.get(unit.unit_id, unit.unit_id))
    kept = {*ids.values(), *dict(old.typed), *(each.unit_id for _, each in old.copies)}
    before = entries(old)
    changes = {
        "New in this file": [unit.name for unit in new.file.units() if unit.unit_id not in ids],
        "Not in this file, and so gone from the roster": [
            entry.unit.name for key, entry in before.items() if key not in {*kept, *old.removed}
        ],
        "In this file, but still removed here": [
            before[key].unit.name for key in ids.values() if key in old.removed
        ],
    }
    notes = [
        Problem("file-changes", Severity.ADVICE, f"{what}: {name_some(names)}.")
        for what, names in changes.items()
        if names
    ]
    return replace(
        old,
        details=_merged_details(old, new.details),
        file=file,
        report=(*new.report, *notes),
        overrides={ids.get(key, key): value for key, value in new.overrides.items()}
        | {key: value for key, value in old.overrides.items() if key in kept},
        typed=(*old.typed, *(pair for pair in new.typed if pair[0] not in before)),
        copies=tuple(pair for pair in old.copies if pair[1].unit_id not in in_file),
        removed=tuple(key for key in old.removed if key in kept),
    )


def name_some(names: list[str], most: int = 8) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(tidy, names[:most])) + more


def details_of(file: SavedRoster) -> Details:
    forces = file.all_forces()
    options = (each for force in forces for each in force.selections if not each.is_unit)
    chosen = {tidy(each.name) for option in options for each in option.walk()}
    limit = file.points_in(file.cost_limits) or 0
    return Details(
        name=tidy(file.name) or UNNAMED,
        faction=next(filter(None, (tidy(force.catalogue_name) for force in forces)), ""),
        allegiance=next((name for name in army_rules().allegiances if name in chosen), ""),
        points_limit=int(limit) if 1 <= limit <= MAX_POINTS else None,
    )


def _merged_details(old: Source, new: Details) -> Details:
    """What the player changed stays; the rest follows the file."""
    was = asdict(details_of(old.file or SavedRoster()))
    mine = asdict(old.details)
    follows = {key: value for key, value in asdict(new).items() if value and mine[key] == was[key]}
    return replace(old.details, **follows)


def _with_ids(file: SavedRoster, id_for: Callable[[SavedSelection], str]) -> SavedRoster:
    def mark(force: SavedForce) -> SavedForce:
        selections = (
            replace(each, unit_id=id_for(each)) if each.is_unit else each
            for each in force.selections
        )
        return replace(force, selections=tuple(selections), forces=tuple(map(mark, force.forces)))

    return replace(file, forces=tuple(map(mark, file.forces)))


def _match(old: list[SavedSelection], new: list[SavedSelection]) -> dict[str, str]:
    """The old id for each new unit's id, where the unit is recognised."""
    ids: dict[str, str] = {}
    for likeness in _LIKENESS:
        taken = set(ids.values())
        waiting = defaultdict[Hashable, deque[str]](deque)
        for unit in old:
            if unit.unit_id not in taken and (key := likeness(unit)) is not None:
                waiting[key].append(unit.unit_id)
        for unit in new:
            if unit.unit_id not in ids and (alike := waiting.get(likeness(unit))):
                ids[unit.unit_id] = alike.popleft()
    return ids


def total_problem(ours: str, theirs: str) -> Problem:
    message = (
        f"The units and options add up to {ours} points, but the list gives its own total as "
        f"{theirs}. Hive War uses {ours}; check each price against your list."
    )
    return Problem("file-total", Severity.WARNING, message)


def _check_against_file(file: SavedRoster, army: Army) -> list[Problem]:
    problems = []
    stated = file.points_in(file.costs)
    if stated is not None and stated != army.points:
        problems.append(total_problem(format_points(army.points), format_points(stated)))
    if not army.units:
        message = "The file holds no units. Add some in the app that made it, or type them in here."
        problems.append(Problem("no-units", Severity.WARNING, message))
    bare = [
        unit.name
        for unit in army.units
        if not any(is_stat_line(profile) for each in unit.selections() for profile in each.profiles)
    ]
    # A text list names no game, and nobody expects stats of it.
    if bare and file.game_id:
        message = (
            f"No stat line with Wounds or Hull Points was found for {name_some(bare)}. "
            "Type the wounds in if you want boxes for them on the sheet."
        )
        problems.append(Problem("no-stats", Severity.WARNING, message))
    return problems
