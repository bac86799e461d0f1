"""How an army begins: a faction's charts, and the choices that a new chart asks for at once."""

from dataclasses import dataclass
from math import inf

from rosters.builder.binding.assets import is_assets_force
from rosters.engine import edits
from rosters.engine.checks import measures
from rosters.engine.data import Catalogue
from rosters.engine.defaults import settle
from rosters.engine.evaluation import Evaluation
from rosters.engine.options import Option
from rosters.engine.tree import Build, Node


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
    state = Evaluation(Build(faction.data))
    shown = [
        option
        for option in in_order(faction.forces.options)
        if not state.hidden(state.consider(state.build, option, faction))
        and not is_assets_force(option)
    ]
    roles = {each.entry.primary for each in faction.menu.choices if each.entry.type != "upgrade"}
    return tuple(sorted(shown, key=lambda chart: not _takes(chart, roles)))


def _takes(force: Option, roles: set[str]) -> bool:
    inner = force.menu.options
    if not inner:
        return not force.slots or bool(force.slot_ids & roles)
    return bool(force.slot_ids & roles) or any(each.slot_ids & roles for each in inner)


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
