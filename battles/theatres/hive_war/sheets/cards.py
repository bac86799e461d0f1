"""Cards and markers to cut out."""

from collections.abc import Iterator, Sequence

from battles.sheets.cutouts import CARDS_A_ROW, FACE, SIZES, Card, Marker, card_rows, marker_rows
from battles.sheets.layout.blocks import (
    Block,
    Heading,
    Line,
    Stack,
    Text,
    Title,
    bold,
)
from battles.sheets.layout.pages import Item, paginate, part
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.sheets import score, sides, wording
from battles.theatres.hive_war.sheets.drawings import use_boxes
from battles.theatres.hive_war.sheets.private import private_mark
from hivewar_site.pdf.sheet import Paper
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset

MISSION_MARKERS = {
    "the-vital-ground": ["Vital Ground"],
    "the-gauntlet": ["Entry edge", "Exit edge"],
    "assassination-in-the-ruins": ["Warlord"],
}
STATE_MARKERS = ["Dangerous", "Dangerous", "Collapsed", "Collapsed", "Contested", "Night Fighting"]


def shared_cards(brief: Brief, paper: Paper) -> str:
    held = [(side, pick) for side in brief.sides for pick in side.loadout.picks]
    cards = [_card(brief, side, pick) for side, pick in held]
    if not all(map(sides.is_settled, brief.sides)):
        blank = Card("", "Asset or stratagem", "", Stack(*[Line()] * 8), _uses(brief))
        cards += [blank] * (-len(cards) % CARDS_A_ROW if cards else CARDS_A_ROW)
    markers = [marker for side, pick in held for marker in _pick_markers(side, pick)]
    title = Title("Hive War · Cut along the lines", "Cards and markers", "", "Cards and markers")
    return part(paginate(_laid_out(title, cards, [*markers, *_table_markers(brief)]), paper, 9))


def sealed_cards(brief: Brief, side: SideBrief, paper: Paper) -> str:
    """The stratagems that only their owner knows of."""
    picks = side.stratagems or ()
    name = f"Sealed stratagems: side {side.letter}"
    title = Title("Hive War · Keep face down until both sides reveal", name, "", name)
    cards = [_card(brief, side, pick) for pick in picks]
    markers = [marker for pick in picks for marker in _pick_markers(side, pick)]
    return part(paginate(_laid_out(title, cards, markers), paper, 9), private=private_mark(side))


def _laid_out(title: Title, cards: Sequence[Card], markers: Sequence[Marker]) -> Iterator[Item]:
    yield title
    yield from card_rows(cards)
    yield from marker_rows(Heading("Markers", "Write on the blank ones.", bookmark=True), markers)


def _uses(brief: Brief) -> Block:
    return use_boxes(score.turns_of(brief))


def _card(brief: Brief, side: SideBrief, pick: Pick) -> Card:
    choice = choice_of(pick.slug)
    *sentences, last, label, ruled = wording.effect(choice, brief.switches, [pick])
    text = [each for each in (*map(Text, sentences), Text(last, label), Text(ruled)) if each.runs]
    relied_on = wording.shared_rules([choice])
    rules = wording.relied_on([choice], brief.switches)
    pointer = [Text(bold("See also:"), f"{rule.name}.") for rule in relied_on]
    faces = [Stack(*text, *more) for more in (rules, pointer)]
    fitting = ((f, size) for f in faces for size in SIZES if f.height(FACE[0], size) <= FACE[1])
    face, size = next(fitting, (Stack(*text), SIZES[-1]))
    nouns = (
        ("Asset", "Campaign's gift")
        if isinstance(choice, Asset)
        else ("Stratagem", "Free stratagem")
    )
    noun = nouns[pick.free]
    kind = f"{noun} · {wording.particulars(choice)}"
    return Card(choice.name, kind, side.letter, face, _uses(brief), size)


def _pick_markers(side: SideBrief, pick: Pick) -> list[Marker]:
    choice = choice_of(pick.slug)
    # A secret ruin needs a marker once it has been revealed.
    number = choice.markers or int(choice.target == "secret-ruin")
    return [Marker(choice.name, letter=side.letter)] * number


def _table_markers(brief: Brief) -> Iterator[Marker]:
    ruins = score.ruin_count(brief)
    yield from (Marker("Ruin", str(number + 1)) for number in range(ruins))
    for slug in [brief.mission] if brief.mission else pack().missions:
        yield from map(Marker, MISSION_MARKERS.get(slug, ()))
    yield from map(Marker, STATE_MARKERS)
    for side in brief.sides:
        yield from [Marker("Occupied", letter=side.letter)] * (ruins // 2)
