"""The briefing's record of play: a score grid made for the mission, and the ruins."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.sheets import wording
from battles.theatres.hive_war.sheets.drawings import END, TallyRow, ruin_boxes, tally
from battles.theatres.hive_war.sheets.layout.blocks import (
    Block,
    Columns,
    Heading,
    Line,
    Stack,
    Text,
    bold,
)
from hivewar_site.templatetags.site import points
from rulesdata.army import Unit
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.phrases import counted
from rulesdata.hive_war.schema import Mission, Role

SPARE_RUINS = 2
"""Rows beyond the density's ruins, for extra ones and for buildings that fall."""


@dataclass(frozen=True)
class Room:
    """How much of the page the record may take."""

    row_height: float
    blank_rows: int
    names_units: bool


def turns_of(brief: Brief) -> list[str]:
    """The numbers of all the Battle Turns that could be played."""
    missions = [pack().missions[brief.mission]] if brief.mission else pack().missions.values()
    return [str(n + 1) for n in range(max(m.turns + m.random_length for m in missions))]


def ruin_count(brief: Brief) -> int:
    """Always even, to fill two columns."""
    densities = [pack().densities[brief.density]] if brief.density else pack().densities.values()
    most = max(each.ruins_max or each.ruins_min + SPARE_RUINS for each in densities)
    return (most + SPARE_RUINS) // 2 * 2


def ruins(brief: Brief, room: Room) -> Block:
    numbers, columns = range(1, ruin_count(brief) + 1), [f"T{turn}" for turn in turns_of(brief)]
    halves = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    sizes = "; ".join(
        f'{size.name.split()[0]} to {size.max_side}", Armour {size.armour}'
        for size in pack().ruin_sizes.values()
    )
    return Stack(
        Heading(
            "Ruins",
            "Cross off Hull Points. D: Dangerous. F: Fortified. Under each turn, write who Occupies it.",
        ),
        Columns(*(ruin_boxes(half, columns, row_height=room.row_height) for half in halves)),
        Text(f"{sizes}. A ruin collapses when the last box under its size is crossed off."),
    )


def score(brief: Brief, room: Room) -> Block:
    mission = pack().missions.get(brief.mission or "")
    if mission is None:
        rows = [*[TallyRow("")] * room.blank_rows, TallyRow("Running total")]
        blocks = [_grid(brief, rows, room)]
    else:
        blocks = list(OWN_GRIDS.get(mission.slug, _by_awards)(brief, mission, room))
    rolls = ["First Player Turn", "Dusk & Dawn roll"]
    rolls += ["Game length roll"] if mission is None or mission.random_length else []
    rolls += ["Winner"]
    shares = (25,) * 4 if len(rolls) == 4 else (25, 25, 50)
    heading = Heading("Score", "Nothing is scored in a shaded box.")
    return Stack(heading, *blocks, Columns(*map(Line, rolls), shares=shares))


def _groups(brief: Brief) -> list[str]:
    return [" · ".join(filter(None, [f"Side {s.letter}", s.role])) for s in brief.sides]


def _grid(brief: Brief, rows: Sequence[TallyRow], room: Room, groups: Sequence[str] = ()) -> Block:
    columns = [*(f"T{turn}" for turn in turns_of(brief)), END]
    return tally(rows, groups or _groups(brief), columns, row_height=room.row_height)


def _side_in(brief: Brief, role: Role) -> SideBrief | None:
    return next((side for side in brief.sides if side.role == role), None)


def _role_groups(brief: Brief) -> dict[Role | None, str]:
    """Roles head the columns by themselves until the sides have them."""
    if all(side.role for side in brief.sides):
        return {side.role: group for side, group in zip(brief.sides, _groups(brief), strict=True)}
    return {"attacker": "Attacker", "defender": "Defender"}


def _award_rows(brief: Brief, mission: Mission) -> Iterator[TallyRow]:
    turns = [f"T{turn}" for turn in turns_of(brief)]
    for award in mission.awards:
        worth = f"{award.vp} VP{' each' if award.each else ''}" if award.vp else ""
        columns = turns[award.from_turn - 1 :] if award.when == "turn" else [END]
        group = _role_groups(brief)[award.role] if award.role else ""
        yield TallyRow(award.label, worth, columns, group)
    timing = {"first-strike": turns[:1], "last-man-standing": [END]}
    for each in mission.secondaries:
        name = pack().rules[each.slug].name
        yield TallyRow(name, f"{each.vp} VP", timing.get(each.slug, turns))


def _by_awards(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    rows = [*_award_rows(brief, mission), TallyRow("Bonuses"), TallyRow("Running total")]
    yield _grid(brief, rows, room, list(_role_groups(brief).values()) if mission.has_roles else ())


def _by_unit_values(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    yield from wording.table(pack().tables[mission.table])
    if room.blank_rows:
        yield Columns(*(_ledger(brief, side, room) for side in brief.sides))
    tie_break = TallyRow("Enemy models destroyed", "tie-break")
    rows = [tie_break, *_award_rows(brief, mission), TallyRow("Total VP", columns=[END])]
    yield _grid(brief, rows, room)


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
        Text(lead, f"Ring the half or full points that side {enemy} scores."), _split(values, 2)
    )


def _half(unit: Unit) -> int:
    return math.ceil(unit.points / 2)


def _split(blocks: Sequence[Block], ways: int) -> Block:
    each = math.ceil(len(blocks) / ways)
    return Columns(*(Stack(*blocks[n * each : (n + 1) * each]) for n in range(ways)))


def _by_exits(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    attacker = _side_in(brief, "attacker")
    units = attacker.army.units if attacker and attacker.army else ()
    if units:
        needed = f"{math.ceil(len(units) / 2)} of the Attacker’s {counted(len(units), 'unit')}"
        yield Text(bold(f"{needed} must get out."), "Tick each as it leaves." * room.names_units)
        if room.names_units:
            yield _split([Text(unit.name, kind="tick") for unit in units], 4)
    else:
        yield Columns(Line("Attacker’s starting units"), Line("Needed: half, rounded up"))
    labels = ("Units out by the Exit edge", "Units destroyed or Routed", "Out so far")
    columns = [f"T{turn}" for turn in turns_of(brief)]
    group = _role_groups(brief)["attacker"]
    yield tally([*map(TallyRow, labels)], [group], columns, row_height=room.row_height)


def _by_warlord(brief: Brief, mission: Mission, room: Room) -> Iterator[Block]:
    groups, turns = _role_groups(brief), [f"T{turn}" for turn in turns_of(brief)]
    kill = TallyRow("Defender’s Warlord a casualty", "wins", turns, groups["attacker"])
    alive = TallyRow("Defender’s Warlord survives", "wins", [END], groups["defender"])
    rows = [kill, alive, *_award_rows(brief, mission), TallyRow("Running total", "the margin")]
    yield _grid(brief, rows, room, list(groups.values()))


OWN_GRIDS: dict[str, Callable[[Brief, Mission, Room], Iterator[Block]]] = {
    "annihilation-protocol": _by_unit_values,
    "the-gauntlet": _by_exits,
    "assassination-in-the-ruins": _by_warlord,
}
