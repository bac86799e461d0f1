"""The briefing, from which a whole game can be played."""

from collections.abc import Iterator
from functools import partial

from battles.freeplay import briefing as common
from battles.sheets.grids import TallyRow, tally
from battles.sheets.layout.blocks import Block, Grid, Heading, Line, Stack, Text, bold, italic
from battles.sheets.layout.pages import Item
from battles.sheets.wording import Wording
from battles.theatres.hostile_battlefields.brief import GAME, NAME, REACTORS, Brief
from battles.theatres.hostile_battlefields.engines import Engine
from battles.theatres.hostile_battlefields.map.catalogue import layout_svg
from battles.theatres.hostile_battlefields.play.conditions import COUNTS, FLAGS, SIGHT, kept
from hivewar_site.pdf.sheet import Paper
from rulesdata.hostile_battlefields.movement import speed_left
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.schema import PHASES
from rulesdata.hostile_battlefields.wording import general_odds, needed, odds_for, thrown_for
from rulesdata.text import plain

BLANK_UNITS, ROW_HEIGHT, LONGEST_NAME = 4, 16, 30
UNITS_TOGETHER = 6
"""A larger force’s list and boxes may fall on different pages."""
CODES = {
    "geology": "G",
    "sludge": "B",
    "shields_lost": "R",
    "fired": "F",
    "vented": "V",
    "burning": "C",
    "deep_water": "W",
    "quenching": "Q",
    "gone": "X",
}
"""What to write in a unit's box."""


def briefing(brief: Brief, paper: Paper) -> str:
    draw = partial(layout_svg, brief.table, brief.pieces, "The battlefield")
    items: list[Item] = [
        *common.head(brief, NAME, GAME),
        *_effects(brief),
        common.battlefield(brief, draw),
        common.objectives(brief),
        common.score_grid(brief),
        *(block for side in brief.sides for block in _force(brief, side.letter)),
    ]
    return common.laid_out(items, paper)


def _effects(brief: Brief) -> Iterator[Block]:
    chosen = pack().battlefields.get(brief.battlefield)
    if chosen is None:
        heading = Heading("Battlefield effects", "The quick reference has every set.")
        yield Stack(heading, Line("Set"), Line("Effects in use"))
        return
    yield Stack(Heading(chosen.name, chosen.group), Text(italic(plain(chosen.summary))))
    for effect, ruled in Wording(pack(), brief.switches, {}).each_ruled(brief.in_use):
        phases = ", ".join(PHASES[phase] for phase in effect.phases)
        lines = [Text(bold(f"{effect.name} ({phases})."), plain(effect.text), ruled)]
        lines += [
            Text(
                "•", bold(f"{needed(roll)}."), f"{roll.when}: {general_odds(roll)}.", kind="bullet"
            )
            for roll in thrown_for(effect)
        ]
        yield Stack(*lines)
    if REACTORS in brief.effects:
        rolled = dict(brief.reactors)
        for side in brief.sides:
            number = rolled.get(side.letter, "")
            yield Line(f"Side {side.letter}’s {number} reactor building{'s' * (number != 1)}")
    if "illusion-of-space" in brief.effects:
        rows = [TallyRow("Illusion of Space: odd?")]
        yield tally(rows, ["Accuracy swapped"], common.turn_labels(brief), row_height=ROW_HEIGHT)


def _force(brief: Brief, letter: str) -> Iterator[Block]:
    engines = brief.force(letter)
    heading = Heading(f"Side {letter}’s units", "Note each unit’s state, turn by turn.")
    rows = [_row(brief, e) for e in engines]
    if any(row[-1] for row in rows):
        listing = Grid(("Unit", "Scale", "Speed", "Its odds"), rows, (30, 10, 15, 45))
    else:
        listing = Grid(("Unit", "Scale", "Speed"), [row[:-1] for row in rows], (30, 10, 60))
    names = [engine.name for engine in engines] or [""] * BLANK_UNITS
    # A like unit's number is at the end of its name.
    short = (n if len(n) <= LONGEST_NAME else f"{n[: LONGEST_NAME - 5]}…{n[-4:]}" for n in names)
    boxes = tally(
        [TallyRow(name) for name in short],
        ["State"],
        common.turn_labels(brief),
        row_height=ROW_HEIGHT,
        ends_in_total=False,
    )
    record = Stack(boxes, Text(italic(_key(brief))))
    if len(engines) > UNITS_TOGETHER:
        yield from (Stack(heading, listing), record)
    else:
        yield Stack(heading, *([listing] if engines else []), record)


def _row(brief: Brief, engine: Engine) -> tuple[str, ...]:
    if (unit := engine.profile) is None:
        return engine.name, "", "", ""
    own = [
        f"{needed(roll)}, {odds_for(roll, unit)}"
        for effect in brief.in_use
        for roll in effect.rolls
        if roll.needs_scale and unit.is_among(roll.whom)
    ]
    name = engine.name + " (Banner)" * (unit.knight and "Banner" not in engine.name)
    speeds = speed_left(unit, in_use=brief.effects)
    return name, str(unit.scale), str(speeds or ""), "; ".join(own)


def _key(brief: Brief) -> str:
    marks = [f"{CODES[key]} and a number: {COUNTS[key][0]}" for key in kept(COUNTS, brief.effects)]
    if any(slug in brief.effects for slug in SIGHT):
        marks.append("Inches: its sight range")
    marks += [f"{CODES[key]}: {FLAGS[key][0].lower()}" for key in kept(FLAGS, brief.effects)]
    return ". ".join(marks) + "."
