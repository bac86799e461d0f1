"""The briefing, from which a whole game can be played. It reads nothing secret."""

from collections.abc import Iterator
from functools import partial

from battles.freeplay import briefing as common
from battles.sheets.grids import printed_map
from battles.sheets.layout.blocks import PAGE_WIDTH, Block, Heading, Line, Stack, Text, bold
from battles.sheets.layout.pages import Flow, Item
from battles.theatres.fortifications.brief import GAME, NAME, Brief
from battles.theatres.fortifications.map.drawing import key_svg
from battles.theatres.fortifications.picture import table_drawn
from battles.theatres.fortifications.sheets import boxes
from hivewar_site.pdf.sheet import Paper
from rulesdata.fortifications.checks import cost
from rulesdata.fortifications.pack import pack
from rulesdata.fortifications.structures import CONCEALED, FACTIONS, TURRETS, Structure
from rulesdata.phrases import counted


def briefing(brief: Brief, paper: Paper) -> str:
    key = key_svg(brief.pieces, PAGE_WIDTH)
    items: list[Item] = [
        *common.head(brief, NAME, GAME),
        common.battlefield(brief, partial(table_drawn, brief)),
        *([printed_map(key, PAGE_WIDTH)] if key else []),
        *_defences(brief),
        common.objectives(brief),
        common.score_grid(brief),
        boxes.state(brief),
    ]
    return common.laid_out(items, paper)


def _defences(brief: Brief) -> Iterator[Item]:
    if not brief.structures:
        yield Stack(Heading("Defences", "Each with its points."), Line("Side A"), Line("Side B"))
    for side in brief.sides:
        if own := brief.structures_of(side.letter):
            faction = FACTIONS.get(brief.faction(side.letter), "")
            total = counted(sum(map(cost, own)), "point")
            if any(each.kind == CONCEALED for each in own):
                total += ", without concealed bunkers"
            remark = " · ".join(filter(None, [faction, total]))
            heading = Heading(f"Side {side.letter}’s defences", remark)
            yield Flow([_entry(each) for each in own], heading)


def _entry(each: Structure) -> Block:
    name = bold(f"{each.title}.")
    if each.kind == CONCEALED:
        return Text(name, "What it stands for is secret until found.")
    return Text(name, ", ".join(filter(None, _particulars(each))) + ".")


def _particulars(each: Structure) -> Iterator[str]:
    yield counted(cost(each), "point")
    yield each.kind_name.lower() if each.name else ""
    yield f"Armour {each.datafax.armour}" if each.datafax.armour else ""
    yield counted(each.open_slits, "Vision Slit") if each.open_slits else ""
    yield counted(each.ports, "Firing Port") if each.ports else ""
    weapon = pack().mounts[each.mount].name if each.mount else each.weapon
    yield f"turret with {weapon}" if weapon else TURRETS.get(each.turret, "")
    yield f"{each.roof_weapon} on the roof" if each.roof_weapon else ""
    yield "teleport jammer" if each.jammer else ""
