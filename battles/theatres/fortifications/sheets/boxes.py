"""Boxes on the briefing for all that the tracker would keep."""

from collections.abc import Iterator

from battles.sheets.layout.blocks import Block, Grid, Heading, Line, Name, Stack, Text, italic
from battles.sheets.layout.pages import Flow
from battles.theatres.fortifications.brief import Brief
from battles.theatres.fortifications.play.doorways import doors_of
from battles.theatres.fortifications.play.works import fittings, main_parts
from rulesdata.fortifications.odds import escapes_on, finds_on, tears_on
from rulesdata.fortifications.pack import figure
from rulesdata.fortifications.structures import CONCEALED, RAZORWIRE, Structure

INITIATIVES = range(1, 6)
"""Any higher does no better than the last."""
BLANKS = 4


def state(brief: Brief) -> Flow:
    blocks = [_structure(brief, each) for each in brief.structures] or [_blank()] * BLANKS
    remark = "Slash a door’s box while it is open. Cross any box when it is destroyed."
    return Flow([*blocks, *_tests(brief)], Heading("Doors and damage", remark))


def _structure(brief: Brief, structure: Structure) -> Block:
    name = Name(structure.title, f"Side {structure.side}")
    if structure.kind == CONCEALED:
        # The same boxes for every marker, since their number would give its bunkers away.
        most = main_parts(structure, figure("concealed-bunker", "per_marker"))
        ticks = [Text(f"{part}, if there is one", kind="tick") for part in most]
        return Stack(name, Line("Found in turn"), *ticks, Line("Damage"))
    parts = (*main_parts(structure), *fittings(structure))
    return Stack(
        name,
        *(Text(part or structure.kind_name, kind="tick") for part in parts),
        *_doors(brief, structure),
        Line("Damage"),
    )


def _doors(brief: Brief, structure: Structure) -> Iterator[Block]:
    for door in doors_of(brief.structures).values():
        first, last = door.structures[0], door.structures[-1]
        armour = italic(f"(Armour {door.armour})" if door.armour else "")
        if first.id == structure.id:
            shared = f" with {last.title}" if last is not first else ""
            yield Text(door.name + shared, armour, kind="tick")
        elif last.id == structure.id:
            yield Text(italic(f"It shares a door with {first.title}, which has the box."))


def _blank() -> Block:
    return Stack(Line("Structure"), Line("Doors"), Line("Damage"))


def _tests(brief: Brief) -> Iterator[Block]:
    kinds = {each.kind for each in brief.structures} or {CONCEALED, RAZORWIRE}
    if CONCEALED in kinds:
        reach = figure("finding-bunkers", "range")
        yield Stack(
            Name("Finding bunkers", f'within {reach}" of the marker, and in sight'),
            _needs(
                ("Found on", [finds_on(n) for n in INITIATIVES]),
                ("If it Ran", [finds_on(n, ran=True) for n in INITIATIVES]),
            ),
        )
    if RAZORWIRE in kinds:
        yield Stack(
            Name("Caught in wire", "at the end of a Movement Phase"),
            _needs(
                ("Free on", [escapes_on(n) for n in INITIATIVES]),
                ("Wholly within", [escapes_on(n, wholly=True) for n in INITIATIVES]),
            ),
            Text(
                f"A vehicle tears it up on a {tears_on()}.",
                italic(f"Ruling: {tears_on(ram=True)}+ with a ram or blade."),
            ),
            *[Line("Caught")] * 3,
        )


def _needs(*rows: tuple[str, list[int]]) -> Block:
    head = ["Initiative", *map(str, INITIATIVES[:-1]), f"{INITIATIVES[-1]}+"]
    cells = [[label, *map(_faces, highest)] for label, highest in rows]
    return Grid(head, cells, (25, 15, 15, 15, 15, 15))


def _faces(highest: int) -> str:
    return f"1–{highest}" if highest > 1 else "1" if highest else "never"
