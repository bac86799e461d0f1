"""Markers to cut out: as many as the battle's mission, map and doors call for."""

from collections.abc import Iterator

from battles.sheets.cutouts import Marker, marker_rows
from battles.sheets.layout.blocks import Block, Heading, Title
from battles.sheets.layout.pages import paginate, part
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.sheets.record import door_ratings
from battles.theatres.zone_mortalis.sheets.wording import missions_of
from hivewar_site.pdf.sheet import Paper
from rulesdata.zone_mortalis.pack import figure, pack
from rulesdata.zone_mortalis.sections import sections_of

TOKEN_MM = 18
FACES = 6
EACH_RESULT = 4
"""Tokens for each face of Crumbling Superstructure's die. A blank one serves for any more."""
EACH_DAMAGE = 3
DARK = Marker("Abyssal Darkness")


def markers(brief: Brief, paper: Paper) -> str:
    title = Title(f"{pack().name} · Cut along the lines", "Markers", "", "Markers")
    return part(paginate([title, *_rows(brief)], paper, 9))


def _rows(brief: Brief) -> Iterator[Block]:
    missions, base = missions_of(brief), figure("objective-markers", "base_mm")
    objectives = [Marker("Objective", str(n + 1)) for n in range(max(m.markers for m in missions))]
    remark = f"{base} mm across when printed at actual size."
    yield from marker_rows(Heading("Objective Markers", remark), objectives, millimetres=base)
    for heading, tokens in (
        (Heading("Terminal values", "A terminal with none is neutral."), _terminals(brief)),
        (Heading("Doors", "A door with none is Open and whole."), _doors(brief)),
        (Heading("Sections", "Write on the blank ones."), _sections(brief)),
    ):
        yield from marker_rows(heading, tokens, millimetres=TOKEN_MM)


def _terminals(brief: Brief) -> list[Marker]:
    terminals = max((each.markers for each in missions_of(brief) if each.interfacing), default=0)
    return [
        Marker(f"Side {side.letter}", str(value + 1), side.letter)
        for side in brief.sides
        for value in range(figure("interfacing", "most"))
        for _ in range(terminals)
    ]


def _doors(brief: Brief) -> list[Marker]:
    doors, whole = len(door_ratings(brief)), figure("doorways", "hull_points")
    damaged = [Marker("HP left", str(left)) for left in range(whole - 1, 0, -1)]
    states = [*damaged, Marker("Door destroyed")]
    some = min(doors, EACH_DAMAGE)
    return [Marker("Door Closed")] * doors + [each for each in states for _ in range(some)]


def _sections(brief: Brief) -> list[Marker]:
    missions = missions_of(brief)
    maps = [brief.configuration] if brief.configuration else pack().configurations
    boards = [sections_of(slug) for slug in maps]
    crumbling = EACH_RESULT * any(each.crumbling for each in missions)
    conduits = len(brief.conduits) if brief.mission else max(len(m.conduits) for m in missions)
    dark = max(sum(section.dark for section in board) for board in boards)
    tokens = [DARK] * (dark + max(conduits, crumbling))
    rolled = range(figure("crumbling-superstructure", "confined"), FACES + 1)
    mapped = {section.confined for board in boards for section in board if section.confined}
    for x in sorted({*rolled, *mapped}):
        on_map = max(sum(section.confined == x for section in board) for board in boards)
        tokens += [Marker("Confined", str(x))] * (on_map + crumbling * (x in rolled))
    return tokens
