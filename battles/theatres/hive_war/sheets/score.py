"""The briefing's record of play: a score grid made for the mission, and the ruins."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from battles.sheets.grids import TallyRow, tally
from battles.sheets.layout.blocks import (
    HALF_WIDTH,
    Block,
    Columns,
    Heading,
    Line,
    Stack,
    Text,
    bold,
    split,
)
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.city.placement import has_vital_ground
from battles.theatres.hive_war.sheets import wording
from battles.theatres.hive_war.sheets.drawings import ruin_boxes
from battles.theatres.hive_war.terrain import BUILDING, ruins_in, size_of
from hivewar_site.templatetags.site import points
from rulesdata.army import Unit
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission, Role
from rulesdata.phrases import counted

END, COUNT, VP = "End", "How many", "VP"
CLOSING_ROWS = (TallyRow("Bonuses", columns=[VP]), TallyRow("Total", columns=[VP]))
SPARE_RUINS = 2
"""Rows beyond the density's ruins, for extra ones and for buildings that fall."""
RUIN_NOTES = {
    "the-vital-ground": "Make the Vital Ground ruin 1.",
    "desperate-defence": "Ring the ruins in the Defender’s zone.",
}


@dataclass(frozen=True)
class Room:
    """How much of the page the record may take."""

    row_height: float
    blank_rows: int
    names_units: bool
    spare_ruins: bool = True


def turns_of(brief: Brief) -> tuple[str, ...]:
    """The numbers of all the Battle Turns that could be played."""
    missions = [pack().missions[brief.mission]] if brief.mission else pack().missions.values()
    return tuple(str(n + 1) for n in range(max(m.turns + m.random_length for m in missions)))


def _turn_columns(brief: Brief) -> list[str]:
    return [f"T{turn}" for turn in turns_of(brief)]


def ruin_count(brief: Brief) -> int:
    """Always even, to fill two columns."""
    densities = [pack().densities[brief.density]] if brief.density else pack().densities.values()
    most = max(each.ruins_max or each.ruins_min + SPARE_RUINS for each in densities)
    return (most + SPARE_RUINS) // 2 * 2


def _ruin_numbers(brief: Brief, room: Room, real: list[int]) -> list[int]:
    """The map's own ruins, then rows for buildings that may fall, to an even count."""
    if not real:
        return list(range(1, ruin_count(brief) - (0 if room.spare_ruins else SPARE_RUINS) + 1))
    buildings = sum(piece.kind == BUILDING for piece in brief.pieces)
    spare = min(buildings, SPARE_RUINS) if room.spare_ruins else 0
    spare += (len(real) + spare) % 2
    return [*real, *range(real[-1] + 1, real[-1] + 1 + spare)]


def ruins(brief: Brief, room: Room) -> Block:
    real = {ruin.number: size_of(ruin) for ruin in ruins_in(brief.pieces)}
    numbers, columns = _ruin_numbers(brief, room, sorted(real)), _turn_columns(brief)
    halves = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    boxes = (ruin_boxes(half, columns, row_height=room.row_height, sizes=real) for half in halves)
    sizes = (
        f'{size.name.split()[0]}: up to {size.max_side}", '
        f"Armour {size.armour}, {size.hull_points} HP."
        for size in pack().ruin_sizes.values()
    )
    key = (
        "Cross off Hull Points. D: Dangerous. F: Fortified. Under each turn, note who Occupies it."
    )
    # A map has settled which ruin is the Vital Ground.
    note = "" if real and has_vital_ground(brief) else RUIN_NOTES.get(brief.mission or "", "")
    return Stack(
        Heading("Ruins", key),
        Columns(*boxes),
        Text(*sizes, bold(note)),
    )


def score(brief: Brief, room: Room) -> Block:
    mission = pack().missions.get(brief.mission or "")
    if mission is None:
        rows = [*[TallyRow("")] * room.blank_rows, TallyRow("Running total")]
        blocks = [_by_turn(brief, rows, room, _groups(brief))]
    else:
        blocks = list(OWN_GRIDS.get(mission.slug, _by_awards)(brief, mission, room))
    rolls = ["First Player Turn", "Dusk & Dawn roll"]
    rolls += ["Game length roll"] if mission is None or mission.random_length else []
    rolls += ["Winner"]
    shares = (25,) * 4 if len(rolls) == 4 else (25, 25, 50)
    return Stack(Heading("Score"), *blocks, Columns(*map(Line, rolls), shares=shares))


def _groups(brief: Brief) -> list[str]:
    return [" · ".join(filter(None, [f"Side {s.letter}", s.role])) for s in brief.sides]


def _by_turn(brief: Brief, rows: Sequence[TallyRow], room: Room, groups: Sequence[str]) -> Block:
    return tally(rows, groups, [*_turn_columns(brief), END], row_height=room.row_height)


def _side_in(brief: Brief, role: Role) -> SideBrief | None:
    return next((side for side in brief.sides if side.role == role), None)


def _role_groups(brief: Brief) -> dict[Role | None, str]:
    """Roles head the columns by themselves until the sides have them."""
    if all(side.role for side in brief.sides):
        return {side.role: group for side, group in zip(brief.sides, _groups(brief), strict=True)}
    return {"attacker": "Attacker", "defender": "Defender"}


def _award_rows(brief: Brief, mission: Mission) -> Iterator[TallyRow]:
    """Each is open in its own columns, whether the grid goes by turn or only counts at the end."""
    turns = _turn_columns(brief)
    for award in mission.awards:
        worth = f"{award.vp} VP{' each' if award.each else ''}" if award.vp else ""
        when = turns[award.from_turn - 1 :] if award.when == "turn" else [END]
        group = _role_groups(brief)[award.role] if award.role else ""
        yield TallyRow(award.label, worth, [*when, VP, *[COUNT] * award.each], group)
    timing = {"first-strike": turns[:1], "last-man-standing": [END]}
    for each in mission.secondaries:
        name = pack().rules[each.slug].name
        yield TallyRow(name, f"{each.vp} VP", [*timing.get(each.slug, turns), VP])


def _by_awards(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    groups = list(_role_groups(brief).values()) if mission.has_roles else _groups(brief)
    rows = list(_award_rows(brief, mission))
    if any(award.when == "turn" for award in mission.awards):
        rows += [TallyRow("Bonuses"), TallyRow("Running total")]
        yield _by_turn(brief, rows, room, groups)
    else:
        yield tally([*rows, *CLOSING_ROWS], groups, (COUNT, VP), row_height=room.row_height)


def _by_unit_values(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    rows = [*_award_rows(brief, mission), *CLOSING_ROWS]
    groups = [f"Side {side.letter}" for side in brief.sides]
    grid = tally(rows, groups, [VP], row_height=room.row_height, width=HALF_WIDTH)
    tie_break = Line("Tie-break: models destroyed by A, and by B")
    yield Columns(Stack(*wording.table(pack().tables[mission.table]), tie_break), grid)
    if room.blank_rows:
        yield Columns(*(_ledger(brief, side, room) for side in brief.sides))


def _ledger(brief: Brief, side: SideBrief, room: Room) -> Block:
    """A side's units, with what each is worth to the enemy."""
    enemy = next(other.letter for other in brief.sides if other is not side)
    lead = bold(f"Side {side.letter}’s units.")
    if not (room.names_units and side.army and side.army.units):
        lines = [Line()] * room.blank_rows
        hint = f"Note each that yields VP to side {enemy}."
        return Stack(Text(lead, hint), Columns(Stack(*lines), Stack(*lines)))
    values = [
        Text(bold(f"{_half(u):,} | {points(u.points)}"), u.name, kind="hanging")
        for u in side.army.units
    ]
    return Stack(
        Text(lead, f"Ring the half or full points that side {enemy} scores."), split(values, 2)
    )


def _half(unit: Unit) -> int:
    return math.ceil(unit.points / 2)


def _by_exits(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    attacker = _side_in(brief, "attacker")
    units = attacker.army.units if attacker and attacker.army else ()
    if units:
        needed = f"{math.ceil(len(units) / 2)} of the Attacker’s {counted(len(units), 'unit')}"
        yield Text(bold(f"{needed} must get out."), "Tick each as it leaves." * room.names_units)
        if room.names_units:
            yield split([Text(unit.name, kind="tick") for unit in units], 4)
    else:
        yield Columns(Line("Attacker’s starting units"), Line("Needed: half, rounded up"))
    labels = ("Units out by the Exit edge", "Units destroyed or Routed", "Out so far")
    columns = _turn_columns(brief)
    group = _role_groups(brief)["attacker"]
    yield tally([*map(TallyRow, labels)], [group], columns, row_height=room.row_height)


def _by_warlord(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    groups, turns = _role_groups(brief), _turn_columns(brief)
    kill = TallyRow("Defender’s Warlord a casualty", "wins", turns, groups["attacker"])
    alive = TallyRow("Defender’s Warlord survives", "wins", [END], groups["defender"])
    rows = [kill, alive, *_award_rows(brief, mission), TallyRow("Running total", "the margin")]
    yield _by_turn(brief, rows, room, list(groups.values()))


OWN_GRIDS: dict[str, Callable[[Brief, Mission, Room], Iterator[Block]]] = {
    "annihilation-protocol": _by_unit_values,
    "the-gauntlet": _by_exits,
    "assassination-in-the-ruins": _by_warlord,
}
