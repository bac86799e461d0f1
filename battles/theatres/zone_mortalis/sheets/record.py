"""The briefing's record of play: the score, the doors, the terminals and the missions' rolls."""

import math
from collections.abc import Iterator, Sequence

from battles.sheets.grids import Lines, TallyRow, figure, outline, stroke, tally, write_in
from battles.sheets.layout.blocks import PAGE_WIDTH, Block, Columns, Heading, Line, Stack
from battles.table.svg import INK, text
from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.sheets.wording import missions_of
from rulesdata.zone_mortalis.pack import figure as rule_figure
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.sections import NUMBERS

END = "End"
DOORS_ACROSS = 4


def _turns(brief: Brief) -> list[str]:
    return [f"T{turn + 1}" for turn in range(max(each.turns for each in missions_of(brief)))]


def score(brief: Brief, row_height: float, *, by_marker: bool) -> Block:
    """A column for each side's own Victory Sub-Phases. `by_marker` gives each marker a row."""
    missions, turns = missions_of(brief), _turns(brief)
    first = missions[0]
    worth = f"{first.marker_value} VP" if brief.mission and not first.interfacing else "its value"
    rows = [TallyRow("Markers Controlled", "VP in all", turns)]
    if by_marker:
        numbers = range(1, max(each.markers for each in missions) + 1)
        rows = [TallyRow(f"Marker {number} Controlled", worth, turns) for number in numbers]
    timing = {"first-strike": turns[:1], "last-man-standing": [END]}
    rows += [
        TallyRow(pack().rules[each.slug].name, f"{each.vp} VP", timing.get(each.slug, turns))
        for each in first.secondaries
    ]
    rows += [
        TallyRow("Sudden Death", f"{rule_figure('sudden-death', 'bonus')} VP", [END]),
        TallyRow("Running total"),
    ]
    groups = [f"Side {side.letter}" for side in brief.sides]
    lines = ("First Player Turn", "Seize the Initiative roll", "Winner")
    return Stack(
        Heading("Score", "Each side fills in a column in its own Victory Sub-Phase."),
        tally(rows, groups, [*turns, END], row_height=row_height),
        Columns(*map(Line, lines), shares=(25, 25, 50)),
    )


def door_ratings(brief: Brief) -> list[tuple[int, int]]:
    """Each door's number and X. With no board, as many as the rules suggest."""
    if brief.pieces:
        return [(door.number, door.rating) for door in doors_in(brief.pieces)]
    return [(number + 1, 0) for number in range(rule_figure("terrain-guidance", "doors"))]


def doors(brief: Brief, row_height: float) -> Iterator[Block]:
    if ratings := door_ratings(brief):
        armour = rule_figure("doorways", "armour")
        remark = (
            f"Armour {armour}. All start Open. Mark the state in pencil; cross off Hull Points."
        )
        yield Stack(Heading("Doors", remark), _door_boxes(ratings, row_height))


def _door_boxes(ratings: Sequence[tuple[int, int]], row_height: float) -> Block:
    side, top, pitch = 9, 12, (PAGE_WIDTH + 6) / DOORS_ACROSS
    deep = math.ceil(len(ratings) / DOORS_ACROSS)
    hull = [97 + side * point for point in range(rule_figure("doorways", "hull_points"))]
    heads = {"X": 26, "Open": 50, "Closed": 76, "HP": (hull[0] + hull[-1] + side) / 2}
    boxes: Lines = []
    words = []
    for place, (number, rating) in enumerate(ratings):
        column, row = divmod(place, deep)
        left, middle = column * pitch, top + (row + 0.5) * row_height
        if row == 0:
            words += [text(head, (left + x, 6)) for head, x in heads.items()]
        words.append(text(str(number), (left + 12, middle), size=10, anchor="end"))
        words += [text(str(rating), (left + heads["X"], middle))] if rating else []
        y = middle - side / 2
        boxes.append(outline(left + heads["X"] - side, y, 2 * side, side))
        starts = (heads["Open"] - side / 2, heads["Closed"] - side / 2, *hull)
        boxes += [outline(left + x, y, side, side) for x in starts]
    box = PAGE_WIDTH, top + deep * row_height + 1
    return figure([stroke(boxes, INK), *words], box, "Door boxes")


def mission_boxes(brief: Brief, row_height: float) -> Iterator[Block]:
    """For what the mission changes as it goes; for every mission's while it is undecided."""
    turns = _turns(brief)

    def boxes(
        name: str, remark: str, rows: Sequence[str], columns: Sequence[object], corner: str = ""
    ) -> Block:
        grid = write_in(name, rows, [*map(str, columns)], row_height=row_height, corner=corner)
        return Stack(Heading(name, remark), grid)

    for mission in missions_of(brief):
        markers = [f"Marker {number + 1}" for number in range(mission.markers)]
        if mission.failing_conduits and (conduits := _conduits(brief, mission.conduits)):
            fails = rule_figure("failing-power-conduits", "fails")
            rows = [f"Section {number}" for number in conduits]
            remark = f"Note each roll: {fails} is dark."
            if len(rows) <= len(turns):
                yield boxes("Power conduits", remark, rows, turns)
            else:
                yield boxes("Power conduits", remark, turns, conduits, "Section")
        if mission.interfacing:
            phases = [f"{turn}.{half}" for turn in turns for half in (1, 2)]
            remark = "Owner and value, as “A2”, by Player Turn."
            yield boxes("Terminals", remark, markers, phases)
        if mission.rolled_markers:
            die = brief.switches.influx_die.upper()
            yield boxes("Signal Influx", f"{die} across, then {die} down.", markers, turns)
        if mission.crumbling:
            remark = "Once, for each empty Section."
            yield boxes("Crumbling", remark, ["D6"], NUMBERS, "Section")


def _conduits(brief: Brief, usual: Sequence[int]) -> Sequence[int]:
    return brief.conduits if brief.mission else usual
