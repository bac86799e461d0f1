"""How an army begins: a faction's charts, and the choices that a new chart asks for at once."""

from dataclasses import dataclass
from math import inf
from weakref import WeakKeyDictionary

from rosters.builder.binding.assets import is_assets_force
from rosters.builder.slots import roles_of, slots_of
from rosters.engine import edits
from rosters.engine.checks import measures
from rosters.engine.data import Catalogue
from rosters.engine.defaults import settle
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.tree import Build, Node

_charts = WeakKeyDictionary[Catalogue, tuple[str, ...]]()


@dataclass(frozen=True)
class Choice:
    """A compulsory choose-one, such as the allegiance."""

    key: str
    label: str
    options: tuple[tuple[str, str], ...]
    """Path and name."""
    default: str


def add_force(parent: Node, option: Option, catalogue: Catalogue | None = None) -> Node:
    """With all that it must hold, but not the notices that the data presets."""
    force = edits.add(parent, option, 1, catalogue)
    build = next(each for each in force.above() if isinstance(each, Build))
    state = settle(build, [force]).state
    notices = [
        line
        for inner in force.walk()
        if inner.kind == "force"
        for line in inner.selections
        if is_notice(line.option) and not _is_required(state, line)
    ]
    for line in notices:
        edits.remove(line)
    return force


def is_notice(option: Option) -> bool:
    """A root entry that holds nothing and comes preset: data authors write to players so."""
    entry = option.entry
    is_bare = entry.type == "upgrade" and not (option.menu.options or any(entry.costs.values()))
    return is_bare and entry.get("defaultAmount") not in ("", "0")


def is_unit(line: Node) -> bool:
    return any(each.entry.type in ("unit", "model") for each in line.walk())


def _is_required(state: Evaluation, line: Node) -> bool:
    force = line.parent
    assert force
    slots = (each for each in force.option.slots if each.entry.id in line.categories)
    judged = (line, *(state.consider(force, each) for each in (*slots, *line.option.groups)))
    found = (each for node in judged for each in measures(state, node))
    return any(each.constraint.type == "min" and each.bound > 0 for each in found)


def in_order(options: tuple[Option, ...]) -> list[Option]:
    def place(option: Option) -> float:
        return inf if option.entry.sort_index is None else float(option.entry.sort_index)

    return sorted(options, key=place)


def charts(faction: Catalogue) -> tuple[Option, ...]:
    """The top forces that are on offer, in the data's order; those that hold no unit come last."""
    if faction not in _charts:
        state = Evaluation(Build(faction.data))
        options = (each for each in in_order(faction.forces.options) if not is_assets_force(each))
        nodes = (state.consider(state.build, each, faction) for each in options)
        shown = [each for each in nodes if not state.hidden(each)]
        is_outsider = bool(shown) and _starts_bare(state, shown[0])
        shown.sort(key=lambda chart: not _takes(state, chart))
        if is_outsider:
            own = {raw.get("id") for raw in faction.raw.get("forceEntries", ())}
            shown.sort(key=lambda chart: not (chart.entry.id in own and _takes(state, chart)))
        _charts[faction] = tuple(each.option.path for each in shown)
    return tuple(faction.forces.by_path[path] for path in _charts[faction])


def has_room(faction: Catalogue, chart: Option) -> bool:
    """False where the faction's units can only join another's army."""
    state = Evaluation(Build(faction.data))
    return _takes(state, state.consider(state.build, chart, faction))


def _takes(state: Evaluation, chart: Node) -> bool:
    """Whether it has an open slot for one of its faction's units, or a detachment that has."""
    assert chart.catalogue
    roles = roles_of(chart.catalogue).of_units
    return any(
        any(slot.id in roles for slot in slots_of(state, force))
        or not (force.option.slots or force.option.menu.options)
        for force in (chart, *_detachments(state, chart))
    )


def _starts_bare(state: Evaluation, chart: Node) -> bool:
    """Whether the data keeps its compulsory detachment from this faction."""
    is_needed = any(each.entry.minimums for each in chart.option.menu.options)
    return is_needed and not any(each.entry.minimums for each in _detachments(state, chart))


def _detachments(state: Evaluation, chart: Node) -> list[Node]:
    inner = (state.consider(chart, each) for each in chart.option.menu.options)
    return [each for each in inner if not state.hidden(each)]


def opening_choices(faction: Catalogue, chart: Option) -> list[Choice]:
    build = Build(faction.data)
    force = add_force(build, chart, faction)
    state = Evaluation(build)
    return [
        Choice(
            group.option.path,
            state.name(group).strip(),
            tuple((each.option.path, state.name(each).strip()) for each in members),
            next((each.option.path for each in group.selections), ""),
        )
        for group, members in _choose_ones(state, force)
    ]


def _choose_ones(state: Evaluation, force: Node) -> list[tuple[Node, list[Node]]]:
    found = []
    for line in force.selections:
        for option in () if is_unit(line) else line.menu.options:
            group = state.consider(line, option)
            if group.kind != "group" or state.hidden(group):
                continue
            bounds = {(each.constraint.type, each.bound) for each in measures(state, group)}
            members = [state.consider(line, each) for each in in_order(option.menu.choices)]
            members = [each for each in members if not state.hidden(each)]
            if {("min", 1), ("max", 1)} <= bounds and members:
                found.append((group, members))
    return found


def choose(build: Build, force: Node, wanted: set[str]) -> None:
    """Makes each opening choice that `wanted` has a path or name for, or that has one answer."""
    done: set[Option] = set()
    # One at a time, since the allegiance can decide what the next one offers.
    while True:
        state = Evaluation(build)
        waiting = (each for each in _choose_ones(state, force) if each[0].option not in done)
        group, members = next(waiting, (None, []))
        if group is None or group.parent is None:
            return
        done.add(group.option)
        named = (each for each in members if {each.option.path, state.name(each).strip()} & wanted)
        pick = next(named, members[0] if len(members) == 1 else None)
        if pick and [each.option for each in group.selections] != [pick.option]:
            for line in group.selections:
                edits.remove(line)
            settle(build, [edits.add(group.parent, pick.option)])
