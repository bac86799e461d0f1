"""What is wrong with a side's markers and targets. Nothing here stops a write."""

import math
from collections import defaultdict
from collections.abc import Iterator

from battles.table.geometry import Point
from battles.table.svg import number
from battles.theatres.hive_war.brief import Brief, Marker, SideBrief
from battles.theatres.hive_war.markers import rules
from battles.theatres.hive_war.markers.areas import Condition, is_empty
from battles.theatres.hive_war.markers.kinds import KEY_BUILDING, Siting, sitings
from battles.theatres.hive_war.terrain import ruins_in
from rulesdata.phrases import counted, listed
from rulesdata.problems import Problem, Severity

Fault = tuple[str, Severity, str]
PLACE_WHAT_FITS = "Place what fits (a ruling), or agree to change the terrain."


def check_markers(brief: Brief, side: SideBrief) -> list[Problem]:
    """Each problem's subject is a pick's id. It uses only what the brief holds."""
    every = sitings(side)
    problems = [
        Problem(*fault, subject=siting.pick.id)
        for siting in every
        for fault in (*_ruin_faults(brief, side, siting), *_marker_faults(brief, side, siting))
    ]
    return problems + list(_shared_ruins(every))


def _ruin_faults(brief: Brief, side: SideBrief, siting: Siting) -> Iterator[Fault]:
    if not siting.names_ruins:
        return
    named, name = siting.target.ruins, siting.name
    if len(named) > siting.most:
        allowed = counted(siting.most, "ruin")
        yield "too-many-ruins", Severity.BREACH, f"{name} rolled {allowed}, and names {len(named)}."
    on_map = {ruin.number for ruin in ruins_in(brief.pieces)}
    if not on_map:
        return
    in_zone = {ruin.number for ruin in rules.ruins_by_zone(brief, side, siting)}
    for ruin in named:
        if ruin not in on_map:
            message = f"{name} names ruin {ruin}, but no City Ruin on the map has that number."
            yield "no-such-ruin", Severity.BREACH, message
        elif ruin not in in_zone:
            where = "inside" if rules.ruin_zone(siting) == "own" else "outside"
            message = f"{name} needs a ruin {where} its own zone; the centre of ruin {ruin} is not."
            yield "ruin-zone", Severity.BREACH, message
    free = len(rules.legal_ruins(brief, side, siting))
    if free < (siting.count or 1) and len(named) < siting.most:
        found = f"only {counted(free, 'legal ruin')}" if free else "no legal ruin"
        yield "no-legal-ruin", Severity.WARNING, f"{name} has {found}. {PLACE_WHAT_FITS}"


def _marker_faults(brief: Brief, side: SideBrief, siting: Siting) -> Iterator[Fault]:
    if not siting.has_markers:
        return
    misplaced = 0
    for marker in siting.markers:
        for code, needed in _unmet(brief, side, siting, marker):
            misplaced = marker.index
            message = f"{siting.choice.name} ({siting.code(marker.index)}) must be {needed}."
            yield code, Severity.BREACH, message
    index = misplaced or siting.next_index
    if index and is_empty(rules.legal_area(brief, side, siting, index), brief.table):
        message = f"There is no legal spot for {siting.name} on this table. {PLACE_WHAT_FITS}"
        yield "no-legal-spot", Severity.WARNING, message


def is_misplaced(brief: Brief, side: SideBrief, siting: Siting, marker: Marker) -> bool:
    return any(_unmet(brief, side, siting, marker))


def _unmet(
    brief: Brief, side: SideBrief, siting: Siting, marker: Marker
) -> Iterator[tuple[str, str]]:
    point = marker.x, marker.y
    if marker.x > brief.table[0] or marker.y > brief.table[1]:
        yield "off-table", "on the table, which has been made smaller"
        return
    failed = [
        [condition for condition in group if not condition.holds(point)]
        for group in rules.site_area(brief, side, siting)
    ]
    if all(failed):
        options = (" and ".join(_shortfall(each, point) for each in group) for group in failed)
        yield "marker-site", ", or ".join(options)
    for condition in rules.spacing(brief, side, siting, marker.index):
        if not condition.holds(point):
            yield "marker-spacing", _shortfall(condition, point)
    allowed = rules.levels_allowed(brief, siting, point)
    if brief.pieces and allowed and marker.level not in allowed:
        levels = " or ".join(f"level {level}" if level else "the ground" for level in allowed)
        yield "marker-level", f"on {levels} there, not level {marker.level}"


def _shortfall(condition: Condition, point: Point) -> str:
    gap = condition.gap(point)
    if not condition.reach or gap == math.inf:
        return condition.words
    # Rounded away from the limit, or a near miss would read as a hit.
    tenths = math.floor(gap * 10 + 1e-4) if condition.beyond else math.ceil(gap * 10 - 1e-4)
    return f'{condition.words} (it is {number(tenths / 10)}")'


def _shared_ruins(every: list[Siting]) -> Iterator[Problem]:
    """Each side is checked alone: a clash with the opponent's secret would give it away."""
    sharing: dict[tuple[str, int], list[Siting]] = defaultdict(list)
    for siting in every:
        for ruin in siting.target.ruins if siting.exclusive else ():
            sharing[siting.exclusive, ruin].append(siting)
    for (kind, ruin), group in sharing.items():
        if len(group) < 2:
            continue
        names, last = [siting.choice.name for siting in group], group[-1].pick.id
        if kind == KEY_BUILDING:
            message = (
                f"A ruin can be only one of your Key Buildings; ruin {ruin} is {listed(names)}."
            )
            yield Problem("key-buildings-share", Severity.BREACH, f"{message} Move one.", last)
        elif kind == "structural-charges":
            message = f"A ruin takes one set of {names[0]}; ruin {ruin} has {len(names)}. Move one."
            yield Problem("charges-share", Severity.BREACH, message, last)
        else:
            message = f"A second {names[0]} on ruin {ruin} adds nothing. Choose another ruin."
            yield Problem("sectors-share", Severity.WARNING, message, last)
