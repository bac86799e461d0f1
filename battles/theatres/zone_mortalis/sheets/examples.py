"""One of every sheet, for an invented battle between the demo's armies."""

from dataclasses import replace

from battles.theatres.zone_mortalis.brief import Brief, SideBrief
from battles.theatres.zone_mortalis.sheets.catalogue import KINDS, build_sheet
from battles.theatres.zone_mortalis.sheets.printer import unsaved_brief
from hivewar_site.pdf.sheet import Sheet
from rosters.demo import example_armies
from rulesdata.zone_mortalis.pack import pack


def example_sheets() -> dict[str, Sheet]:
    brief = example_brief()
    return {f"{pack().slug}-{kind}": build_sheet(kind, shared=brief) for kind in KINDS}


def example_brief() -> Brief:
    first, second = example_armies()
    return replace(
        unsaved_brief("terminal-control", "", first.points_limit, "gun-deck"),
        title="Example battle: the Gun Deck",
        top_side="A",
        sides=(
            SideBrief("A", "Example Player A", first.name, first),
            SideBrief("B", "Example Player B", second.name, second),
        ),
    )
