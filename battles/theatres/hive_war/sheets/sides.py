"""The two sides as the briefing shows them, and what they have picked."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.sheets.head import player_and_army, waiver
from battles.sheets.layout.blocks import (
    Block,
    Heading,
    Line,
    Name,
    Run,
    Stack,
    Text,
    bold,
    italic,
)
from battles.sheets.wording import source
from battles.theatres.hive_war.bonuses import IN_SHORT, why_free
from battles.theatres.hive_war.brief import Brief, SideBrief
from battles.theatres.hive_war.sheets import wording
from rulesdata.hive_war.check import asset_budget, asset_spent, check_loadout
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.limits import is_without_roles
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Stratagem
from rulesdata.phrases import counted, listed, numbered
from rulesdata.problems import breaches
from rulesdata.schema import SOURCE_LABELS

LONG_LIST = 4
TRANSCRIBED = "†"


@dataclass(frozen=True)
class Taken:
    """An asset or stratagem that is in the battle, and who has it."""

    choice: Asset | Stratagem
    picks: tuple[Pick, ...]
    letters: tuple[str, ...]


def taken(brief: Brief) -> list[Taken]:
    """Each once: side A's, then those that only side B has."""
    held = [(side.letter, pick) for side in brief.sides for pick in side.loadout.picks]
    found = []
    for slug in (*pack().assets, *pack().stratagems):
        if pairs := [(letter, pick) for letter, pick in held if pick.slug == slug]:
            letters, picks = zip(*pairs, strict=True)
            found.append(Taken(choice_of(slug), picks, letters))
    return sorted(found, key=lambda each: each.letters[0])


def entries(brief: Brief, *, run_in: bool = False, in_short: bool = False) -> list[Block]:
    """The picks in play with their effects.

    `run_in` saves each name's own line, and `in_short` gives summaries for effects.
    """
    blocks: list[Block] = []
    for each in taken(brief):
        choice, owners = each.choice, listed(each.letters)
        effect = wording.effect(choice, brief.switches, each.picks)
        if in_short:
            blocks.append(Text(bold(f"{choice.name} ({owners})."), choice.summary))
        elif run_in:
            blocks.append(_run_in(choice, owners, effect))
        else:
            name = Name(choice.name, f"Side {owners} · {wording.particulars(choice)}")
            blocks.append(Stack(name, Text(*effect)))
    if run_in and not in_short and any(each.choice.source != "printed" for each in taken(brief)):
        blocks.append(Text(italic(f"{TRANSCRIBED} {SOURCE_LABELS['community']}")))
    return blocks


def _run_in(choice: Asset | Stratagem, owners: str, effect: list[Run]) -> Block:
    """Only the particulars that matter in play, and a mark in place of the source's label."""
    words = [run for run in effect if run != source(choice)]
    mark = "" if choice.source == "printed" else TRANSCRIBED
    is_explosive = isinstance(choice, Asset) and "explosive" in choice.traits
    is_key = isinstance(choice, Stratagem) and choice.category == wording.KEY_BUILDING
    details = f"{wording.particulars(choice)}." if is_explosive or is_key else ""
    return Text(bold(f"{choice.name}{mark} ({owners})."), details, *words)


def relied_on(brief: Brief) -> list[Block]:
    return wording.relied_on((each.choice for each in taken(brief)), brief.switches)


def is_settled(side: SideBrief) -> bool:
    """Whether this viewer knows all that the side will bring."""
    return side.committed and side.stratagems is not None


def open_breaches(brief: Brief, side: SideBrief) -> list[str]:
    """What breaks the rules among the picks in view. After committing, a waiver says it."""
    if side.committed:
        return []
    return [problem.message for problem in breaches(check_loadout(side.loadout, brief.terms(side)))]


def pick_name(pick: Pick, side: SideBrief) -> str:
    """With its weapon, and the ruins that this viewer knows it is aimed at."""
    choice = choice_of(pick.slug)
    details = [weapon.name for weapon in choice.weapons if weapon.slug == pick.weapon]
    details += why_free(pick)
    details += [numbered("ruin", t.ruins) for t in side.targets if t.pick == pick.id and t.ruins]
    return f"{choice.name} ({', '.join(details)})" if details else choice.name


def carrier(side: SideBrief, pick: Pick) -> str:
    """With a roster, `unit` is an id, which says nothing once its unit has gone."""
    if side.army and side.army.units:
        return next((unit.name for unit in side.army.units if unit.id == pick.unit), "")
    return pick.unit


def panel(brief: Brief, side: SideBrief, *, lean: bool) -> Block:
    """`lean` leaves a long list of picks to their entries, which give the side's letter."""
    title = f"Side {side.letter}"
    if side.role:
        heading = Heading(f"{title} · {side.role.title()}")
    else:
        is_open = not is_without_roles(brief.terms(side))
        heading = Heading(title, "Ring one: Attacker / Defender" if is_open else "")
    army = player_and_army(side.player, side.army_name, side.army)
    return Stack(heading, *army, *_picks(brief, side, lean), *_notes(brief, side))


def _picks(brief: Brief, side: SideBrief, lean: bool) -> Iterator[Block]:
    budget, spent = asset_budget(brief.terms(side)), asset_spent(side.loadout)
    cost = counted(spent, "point") if budget is None else f"{spent} of {budget} points"
    for noun, label, picks in (
        ("Assets", f"Assets ({cost}):", side.assets),
        ("Stratagems", "Stratagems:", side.stratagems),
    ):
        if picks is None:
            yield Line(f"{noun}, once revealed")
        elif picks or side.committed:
            yield Text(bold(label), f"{_names(picks, side, lean) or 'none'}.")
            if not side.committed:
                yield Line(f"More {noun.lower()}")
        else:
            yield Line(noun)


def _names(picks: tuple[Pick, ...], side: SideBrief, lean: bool) -> str:
    names = [pick_name(pick, side) for pick in picks]
    if lean and len(set(names)) > LONG_LIST:
        detailed = listed(name for name in names if name.endswith(")"))
        return ", with ".join(filter(None, [f"those marked {side.letter} below", detailed]))
    return listed(names)


def _notes(brief: Brief, side: SideBrief) -> Iterator[Block]:
    if side.bonuses:
        yield Text(bold("From the campaign:"), f"{listed(IN_SHORT[b] for b in side.bonuses)}.")
    yield from waiver(side.waiver, side.waived)
    if notes := open_breaches(brief, side):
        yield Text(bold("Note:"), italic(" ".join(notes)))
