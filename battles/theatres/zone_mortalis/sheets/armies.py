"""Each army's units: what they cannot enter, control, and Tactical Strength."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from battles.sheets.layout.blocks import (
    Block,
    Columns,
    Grid,
    Line,
    Stack,
    Text,
    bold,
    italic,
)
from battles.sheets.layout.pages import Flow, Item
from battles.sheets.wording import section
from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.brief import Brief, SideBrief
from battles.theatres.zone_mortalis.sheets.wording import ranges
from rulesdata.army import Unit
from rulesdata.phrases import listed
from rulesdata.zone_mortalis.army import Survey, breaching, survey

HEAD, SHARES = ("Unit", "Cannot enter", "Control", "TS"), (45, 30, 15, 10)
KEY = "TS: Tactical Strength with every model in range."
UNKNOWN = "?"


class Row(NamedTuple):
    name: str
    barred: str
    control: str
    strength: str


def units(brief: Brief, *, run_in: bool, blanks: int) -> Iterator[Item]:
    """`run_in` gives running text for a table, and `blanks` are lines for a side with no roster."""
    rows = [_rows(brief, side) for side in brief.sides]
    columns = [
        list(section(f"Side {side.letter}’s units", _blocks(own, run_in, blanks)))
        for side, own in zip(brief.sides, rows, strict=True)
    ]
    if run_in and any(rows):
        yield Flow([block for blocks in columns for block in blocks])
    else:
        yield Columns(*(Stack(*blocks) for blocks in columns))
    notes = [KEY]
    if any("≤" in row.barred for own in rows for row in own):
        notes.append("X≤n: Bulky (n), so barred from any door or Confined Space of n or less.")
    if any(row.control == UNKNOWN for own in rows for row in own):
        notes.append(f"{UNKNOWN}: the roster gives no Type.")
    yield Text(italic(" ".join(notes)))


def _blocks(rows: list[Row], run_in: bool, blanks: int) -> list[Block]:
    if not rows:
        return [Line("Unit · Bulky · can it Control? · TS"), *[Line()] * (blanks - 1)]
    if not run_in:
        return [Grid(HEAD, rows, SHARES)]
    alike: dict[tuple[str, str], list[str]] = {}
    for row in rows:
        strength = f" (TS {row.strength})" if row.control != "No" else ""
        alike.setdefault((row.control, row.barred), []).append(row.name + strength)
    control = {"Yes": "Can Control", "No": "Cannot Control", UNKNOWN: f"Control{UNKNOWN}"}
    return [
        Text(
            bold(f"{control[can]}{'' if barred == '–' else f'; barred: {barred}'}."),
            f"{', '.join(names)}.",
            kind="hanging",
        )
        for (can, barred), names in alike.items()
    ]


def _rows(brief: Brief, side: SideBrief) -> list[Row]:
    """Units that are alike in every column share a row."""
    counts = Counter(_row(brief, side, unit) for unit in (side.army.units if side.army else ()))
    return [row._replace(name=f"{n} × {row.name}") if n > 1 else row for row, n in counts.items()]


def _row(brief: Brief, side: SideBrief, unit: Unit) -> Row:
    found = survey(unit, brief.sections, doors_in(brief.pieces))
    charges = breaching(unit, dict(side.breacher_charges)).carried
    name = f"{unit.name} (Breacher Charges: {charges})" if charges else unit.name
    if not found.can_control:
        return Row(name, _barred(found), "No", "–")
    return Row(name, _barred(found), "Yes" if found.type_known else UNKNOWN, str(found.strength))


def _barred(found: Survey) -> str:
    if found.flyer:
        return "the board (Flyer)"
    if not found.bulky:
        return "–"
    places = [
        f"{noun}{'s' * (len(numbers) > 1)} {ranges(numbers)}"
        for noun, numbers in (("Section", found.barred_sections), ("door", found.barred_doors))
        if numbers
    ]
    only = f" ({listed(found.bulkiest)} only)" if found.bulkiest else ""
    return "; ".join([*places, f"X≤{found.bulky}"]) + only
