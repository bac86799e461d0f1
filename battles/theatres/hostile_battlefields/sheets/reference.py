"""The quick reference: the effects in use by phase, or the whole pack by battlefield."""

from collections.abc import Collection, Iterator

from battles.sheets.layout.blocks import Block, Grid, Stack, Text, Title, bold, italic
from battles.sheets.layout.pages import Flow, Item, fit, part
from battles.sheets.wording import Wording, section
from battles.theatres.hostile_battlefields.brief import Brief
from hivewar_site.pdf.sheet import Paper
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.schema import PHASES, Effect
from rulesdata.hostile_battlefields.wording import general_odds, needed, needs_in_words, thrown_for
from rulesdata.schema import Frozen
from rulesdata.text import plain

NAME = "Quick reference"
WHOLE_PAGES, CUT_PAGES = 3, 1
SIZES = (10, 9.5, 9, 8.5, 8)


def quick_reference(brief: Brief, paper: Paper) -> str:
    """The whole pack until effects are chosen."""
    if brief.effects:
        return cut_reference(brief.effects, brief.title, paper)
    return whole_reference(paper)


def cut_reference(in_use: Collection[str], title: str, paper: Paper) -> str:
    effects = [each for each in pack().effects.values() if each.slug in in_use]
    places = dict.fromkeys(pack().battlefields[each.battlefield].name for each in effects)
    subtitle = " · ".join(filter(None, [title, *places]))
    draft: list[Item] = [Title(f"{pack().name} · Cut to this battle", NAME, subtitle, NAME)]
    for phase, name in PHASES.items():
        if now := pack().effects_in(phase, in_use):
            draft += section(name, (_in_phase(effect, phase) for effect in now))
    draft += section(pack().sections["missing"], _missing({s for e in effects for s in e.lacks}))
    pages = fit([draft], paper, CUT_PAGES, SIZES)
    pages[-1].rule_off("Notes")
    return part(pages)


def whole_reference(paper: Paper) -> str:
    using = pack().rules["using-effects"]
    blocks: list[Block] = []
    for each in pack().battlefields.values():
        effects = map(_with_odds, pack().effects_of(each.slug))
        blocks.append(Stack(*section(f"{each.number}. {each.name}", effects, each.group)))
    blocks += section(pack().sections["missing"], _missing(pack().rules))
    title = Title(f"{pack().name} · All the effects", NAME, pack().game, NAME)
    return part(fit([[title, Text(plain(using.text)), Flow(blocks)]], paper, WHOLE_PAGES, SIZES))


def _rule(effect: Effect) -> Text:
    needs = italic(f"Needs {needs_in_words(effect)}." if effect.needs else "")
    ruled = Wording(pack(), Frozen(), {}).rulings(effect.slug)
    return Text(bold(f"{effect.name}."), plain(effect.text), needs, ruled)


def _in_phase(effect: Effect, phase: str) -> Block:
    """Its whole text stands in each of its phases, so that no phase sends the reader elsewhere."""
    rolls = (roll for roll in effect.rolls if roll.dice and roll.phase == phase)
    rows = [(needed(roll), roll.when, general_odds(roll)) for roll in rolls]
    grid = [Grid(("Roll", "When", "Odds"), rows, (20, 40, 40))] if rows else []
    return Stack(_rule(effect), *grid)


def _with_odds(effect: Effect) -> Block:
    rolls = thrown_for(effect)
    odds = (
        Text("•", needed(roll), italic(f"— {general_odds(roll)}"), kind="bullet") for roll in rolls
    )
    return Stack(_rule(effect), *odds)


def _missing(slugs: Collection[str]) -> Iterator[Block]:
    for rule in pack().rules_in("missing"):
        if rule.slug in slugs:
            yield Text(bold(f"{rule.name}."), plain(rule.text))
