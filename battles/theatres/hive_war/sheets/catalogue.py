"""The sheets that a Hive War battle can print."""

from collections.abc import Iterator

from battles.sheets.catalogue import STARTER, SheetOffer, battle_pack, bound
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.sheets.briefing import briefing
from battles.theatres.hive_war.sheets.cards import sealed_cards, shared_cards
from battles.theatres.hive_war.sheets.private import private_sheet
from battles.theatres.hive_war.sheets.reference import cut_reference, whole_reference
from battles.theatres.hive_war.sheets.sides import taken
from hivewar_site.pdf.sheet import Paper, Sheet
from rulesdata.hive_war.pack import pack

KINDS = {
    kind.slug: kind
    for kind in (
        SheetOffer("briefing", "Mission briefing", "Two pages: map, set-up, picks and score grid."),
        SheetOffer(
            "reference", "Quick reference", "The rules that this battle needs, on two pages."
        ),
        SheetOffer("reference-whole", "Whole quick reference", "Every rule, asset and stratagem."),
        SheetOffer(
            "private",
            "Private sheet",
            "Your stratagems, targets and a secret map.",
            for_spectators=False,
            holds_secrets=True,
        ),
        SheetOffer(
            "cards",
            "Cards and markers",
            "A card for each pick, and markers, to cut out.",
            holds_secrets=True,
        ),
        SheetOffer(
            "pack",
            "Battle pack",
            "All that you need, with both rosters, in one PDF.",
            holds_secrets=True,
        ),
    )
}


def build_sheet(
    kind: str, *, shared: Brief, own: Brief | None = None, paper: Paper = "a4"
) -> Sheet:
    """`shared` is the spectator's view. `own`, the requester's, reaches only private pages."""
    match kind:
        case "briefing":
            parts = [briefing(shared, paper)]
        case "reference":
            parts = [cut_reference(shared, paper)]
        case "reference-whole":
            parts = [whole_reference(shared, paper)]
        case "private":
            parts = [private_sheet(brief, side, paper) for brief, side in _own_sides(own)]
            parts = parts or [private_sheet(shared, SideBrief("A"), paper)]
        case "cards":
            parts = [shared_cards(shared, paper), *_sealed_cards(shared, own, paper)]
        case _:
            parts = [*_briefing_and_reference(shared, paper), shared_cards(shared, paper)]
            armies = (side.army for side in shared.sides)
            return battle_pack(_name(shared), parts, armies, paper, _private(shared, own, paper))
    return bound(_name(shared), KINDS[kind].name, parts, paper)


def build_starter(brief: Brief, *, paper: Paper = "a4") -> Sheet:
    """What a battle that is not saved prints: the briefing, its reference, and any picks' cards."""
    parts = list(_briefing_and_reference(brief, paper))
    parts += [shared_cards(brief, paper)] if taken(brief) else []
    return bound(_name(brief), STARTER, parts, paper)


def _briefing_and_reference(brief: Brief, paper: Paper) -> Iterator[str]:
    """Printed together, neither repeats the other."""
    yield briefing(brief, paper, with_reference=True)
    yield cut_reference(brief, paper, with_briefing=True)


def _private(shared: Brief, own: Brief | None, paper: Paper) -> Iterator[str]:
    printed = frozenset(each.choice.slug for each in taken(shared))
    for brief, side in _own_sides(own):
        yield private_sheet(brief, side, paper, printed=printed)
    yield from _sealed_cards(shared, own, paper)


def _own_sides(own: Brief | None) -> list[tuple[Brief, SideBrief]]:
    return [(own, side) for side in own.sides if side.is_own] if own else []


def _sealed_cards(shared: Brief, own: Brief | None, paper: Paper) -> Iterator[str]:
    for brief, side in _own_sides(own):
        if side.stratagems and shared.side(side.letter).stratagems is None:
            yield sealed_cards(brief, side, paper)


def _name(brief: Brief) -> str:
    mission = pack().missions.get(brief.mission or "")
    return brief.name or (mission.name if mission else pack().name)
