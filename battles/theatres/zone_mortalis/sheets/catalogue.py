"""The sheets that a Zone Mortalis battle can print. None holds a secret."""

from collections.abc import Callable

from battles.sheets.catalogue import STARTER, SheetOffer, battle_pack, bound
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.sheets.briefing import briefing
from battles.theatres.zone_mortalis.sheets.markers import markers
from battles.theatres.zone_mortalis.sheets.reference import cut_reference, whole_reference
from battles.theatres.zone_mortalis.sheets.wording import name_of
from hivewar_site.pdf.sheet import Paper, Sheet

KINDS = {
    kind.slug: kind
    for kind in (
        SheetOffer(
            "briefing", "Mission briefing", "Two pages: board, set-up, score, doors, units."
        ),
        SheetOffer(
            "reference", "Quick reference", "The rules that this battle needs, on two pages."
        ),
        SheetOffer("reference-whole", "Whole quick reference", "Every rule, mission and map."),
        SheetOffer(
            "markers", "Markers", "Objectives, and tokens for doors and Sections, to cut out."
        ),
        SheetOffer("pack", "Battle pack", "All that you need, with both rosters, in one PDF."),
    )
}
SINGLE: dict[str, Callable[[Brief, Paper], str]] = {
    "briefing": briefing,
    "reference": cut_reference,
    "reference-whole": whole_reference,
    "markers": markers,
}


def build_sheet(
    kind: str, *, shared: Brief, own: Brief | None = None, paper: Paper = "a4"
) -> Sheet:
    if kind == "pack":
        armies = (side.army for side in shared.sides)
        return battle_pack(name_of(shared), _for_play(shared, paper), armies, paper)
    return bound(name_of(shared), KINDS[kind].name, [SINGLE[kind](shared, paper)], paper)


def build_starter(brief: Brief, *, paper: Paper = "a4") -> Sheet:
    """What a battle that is not saved prints."""
    return bound(name_of(brief), STARTER, _for_play(brief, paper), paper)


def _for_play(brief: Brief, paper: Paper) -> list[str]:
    reference = cut_reference(brief, paper, with_briefing=True)
    return [briefing(brief, paper), reference, markers(brief, paper)]
