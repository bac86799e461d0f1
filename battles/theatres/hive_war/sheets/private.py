"""A side's private sheet: its picks, where they are aimed, and room for its plans."""

from collections.abc import Iterator

from battles.theatres.hive_war.brief import Brief, SideBrief, Target
from battles.theatres.hive_war.deployment import deployment_svg, map_caption
from battles.theatres.hive_war.sheets import score, sides, wording
from battles.theatres.hive_war.sheets.drawings import use_boxes
from battles.theatres.hive_war.sheets.layout.blocks import (
    PAGE_WIDTH,
    Block,
    Columns,
    Figure,
    Heading,
    Line,
    Name,
    Stack,
    Text,
    Title,
    bold,
    column_width,
    italic,
)
from battles.theatres.hive_war.sheets.layout.pages import Flow, Item, fit, part
from hivewar_site.pdf.sheet import Paper
from rulesdata.hive_war import limits
from rulesdata.hive_war.advice import gaining_units
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.phrases import listed

PROMPTS = {
    "secret-ruin": "Secret ruin",
    "secret-places": "Places (mark them on the map)",
    "open-ruin": "Ruin",
    "open-ruins": "Ruins",
    "unit": "Carried by",
}
MAP_BOX = (column_width(PAGE_WIDTH, 60), 220)
MAP_GRID = 6
BLANK_ASSETS = 2


def private_mark(side: SideBrief) -> str:
    return f"Private: side {side.letter} only" if side.is_own else "Private"


def private_sheet(
    brief: Brief, side: SideBrief, paper: Paper, *, printed: frozenset[str] = frozenset()
) -> str:
    """`printed` holds the picks whose full wording is elsewhere in the same PDF."""
    whose = f"side {side.letter}" if side.is_own else "your side"
    about = [side.player, (side.role or "").title(), side.army_name, brief.name]
    subtitle = " · ".join(filter(None, about))
    title = Title(f"Hive War · {whose}", "Private sheet", subtitle, f"Private sheet: {whose}")
    draft: list[Item] = [title]
    if not side.player:
        draft.append(Columns(Line("Player"), Line("Army")))
    budget = limits.asset_budget(brief.terms(side))
    spent = f"{limits.asset_spent(side.loadout)} of {budget} Asset Points" if budget else ""
    for heading, picks, blanks in (
        (Heading("Your stratagems"), side.stratagems or (), _unpicked(brief, side)),
        (Heading("Your assets", spent), side.assets, 0 if side.committed else BLANK_ASSETS),
    ):
        entries = [_entry(brief, side, pick, picks, printed) for pick in picks]
        entries += [
            Stack(Line("Pick"), Line("Ruin or unit"), use_boxes(score.turns_of(brief)))
        ] * blanks
        draft.append(Flow(entries or [Text("None taken.")], heading))
    relied_on = wording.shared_rules(
        choice_of(p.slug) for p in side.loadout.picks if p.slug not in printed
    )
    draft += [block for rule in relied_on for block in wording.rule(rule, brief.switches)]
    draft.append(_map(brief))
    pages = fit([draft], paper, 1)
    pages[-1].rule_off("Plans")
    return part(pages, private=private_mark(side))


def _unpicked(brief: Brief, side: SideBrief) -> int:
    if side.committed:
        return 0
    densities = [pack().densities[brief.density]] if brief.density else pack().densities.values()
    return max(each.stratagems for each in densities) - len(side.loadout.paid_stratagems)


def _entry(
    brief: Brief, side: SideBrief, pick: Pick, among: tuple[Pick, ...], printed: frozenset[str]
) -> Block:
    choice = choice_of(pick.slug)
    details = [wording.particulars(choice), "Free" * pick.free]
    details += [weapon.name for weapon in choice.weapons if weapon.slug == pick.weapon]
    blocks: list[Block] = [Name(choice.name, " · ".join(filter(None, details)))]
    alike = [each for each in among if each.slug == pick.slug]
    if pick is alike[0]:
        in_full = wording.effect(choice, brief.switches, alike)
        blocks.append(Text(choice.summary) if pick.slug in printed else Text(*in_full))
        if choice.target != "unit" and (units := gaining_units(choice, side.army)):
            blocks.append(Text(bold("Gains:"), f"{listed((u.name for u in units), most=8)}."))
    blocks += _aim(side, pick)
    return Stack(*blocks, use_boxes(score.turns_of(brief)))


def _aim(side: SideBrief, pick: Pick) -> Iterator[Block]:
    kind = choice_of(pick.slug).target
    target = next((each for each in side.targets if each.pick == pick.id), Target(pick.id))
    known = [
        sides.ruins_named(target.ruins) if target.ruins else "",
        _carrier(side, pick),
        target.note,
    ]
    if any(known):
        label = "Carried by:" if kind == "unit" else "Target:"
        yield Text(bold(label), " · ".join(filter(None, known)))
    elif kind:
        yield Line(PROMPTS[kind])


def _carrier(side: SideBrief, pick: Pick) -> str:
    """With a roster, `unit` is an id, which says nothing once its unit has gone."""
    if side.army and side.army.units:
        return next((unit.name for unit in side.army.units if unit.id == pick.unit), "")
    return pick.unit


def _map(brief: Brief) -> Block:
    figure = Figure(deployment_svg(brief, box=MAP_BOX, grid=MAP_GRID), MAP_BOX)
    key = [Line("Mark · what it is · inches from left and top"), *[Line()] * 12]
    return Stack(
        Heading(
            "Secret map",
            f'Sketch the ruins, then mark your targets and traps. A square is {MAP_GRID}".',
        ),
        Columns(Stack(figure, Text(italic(map_caption(brief)))), Stack(*key), shares=(60, 40)),
    )
