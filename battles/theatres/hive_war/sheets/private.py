"""A side's private sheet: its picks, where they are aimed, and room for its plans."""

from collections.abc import Iterator

from battles.sheets.layout.blocks import (
    PAGE_WIDTH,
    Block,
    Columns,
    Divider,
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
from battles.sheets.layout.pages import SIZES, fit, paginate, part
from battles.theatres.hive_war.bonuses import why_free
from battles.theatres.hive_war.brief import Brief, SideBrief, Target
from battles.theatres.hive_war.deployment_map import map_caption
from battles.theatres.hive_war.markers.listing import placements
from battles.theatres.hive_war.sheets import score, sides, table, wording
from battles.theatres.hive_war.sheets.drawings import use_boxes
from hivewar_site.pdf.sheet import Paper
from rulesdata.hive_war import limits
from rulesdata.hive_war.advice import gaining_units
from rulesdata.hive_war.edits import choice_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.phrases import listed, numbered

PROMPTS = {
    "secret-ruin": "Secret ruin",
    "secret-places": "Places (mark them on the map)",
    "open-ruin": "Ruin",
    "open-ruins": "Ruins",
    "unit": "Carried by",
}
MAP_BOX = (column_width(PAGE_WIDTH, 60), 218)
MAP_GRID = 6
BLANK_ASSETS = 2
SHARES = (65, 35)


def private_mark(side: SideBrief) -> str:
    return f"Private: side {side.letter} only" if side.is_own else "Private"


def private_sheet(
    brief: Brief, side: SideBrief, paper: Paper, *, printed: frozenset[str] = frozenset()
) -> str:
    """`printed` holds the picks whose full wording is elsewhere in the same PDF."""
    draft = list(_draft(brief, side, printed))
    # One page if it can be; more picks than that take larger type instead.
    pages = fit([draft], paper, len(paginate(draft, paper, SIZES[-1])))
    pages[-1].rule_off("Plans")
    return part(pages, private=private_mark(side))


def _draft(brief: Brief, side: SideBrief, printed: frozenset[str]) -> Iterator[Block]:
    whose = f"side {side.letter}" if side.is_own else "your side"
    about = [side.player, (side.role or "").title(), side.army_name, brief.name]
    subtitle = " · ".join(filter(None, about))
    yield Title(f"Hive War · {whose}", "Private sheet", subtitle, f"Private sheet: {whose}")
    if not side.player:
        yield Columns(Line("Player"), Line("Army"))
    budget = limits.asset_budget(brief.terms(side))
    spent = f"{limits.asset_spent(side.loadout)} of {budget} Asset Points" if budget else ""
    uses = use_boxes(score.turns_of(brief))
    blank = Columns(Stack(Line("Pick"), Line()), Stack(Line("Ruin or unit"), uses), shares=SHARES)
    for heading, picks, blanks in (
        (Heading("Your stratagems"), side.stratagems or (), _unpicked(brief, side)),
        (Heading("Your assets", spent), side.assets, 0 if side.committed else BLANK_ASSETS),
    ):
        rows: list[Block] = [
            Columns(
                _entry(brief, side, pick, printed), Stack(*_aim(side, pick), uses), shares=SHARES
            )
            for pick in picks
        ]
        for number, row in enumerate([*rows, *[blank] * blanks] or [Text("None taken.")]):
            above = [heading] if number == 0 else [Divider()] * (number <= len(rows))
            yield Stack(*above, row)
    unprinted = (choice_of(pick.slug) for pick in side.loadout.picks if pick.slug not in printed)
    for rule in wording.shared_rules(unprinted):
        yield Stack(Divider(), *wording.under(brief.switches).rule(rule))
    yield _map(brief, side)


def _unpicked(brief: Brief, side: SideBrief) -> int:
    if side.committed:
        return 0
    densities = [pack().densities[brief.density]] if brief.density else pack().densities.values()
    return max(each.stratagems for each in densities) - len(side.loadout.paid_stratagems)


def _entry(brief: Brief, side: SideBrief, pick: Pick, printed: frozenset[str]) -> Block:
    choice = choice_of(pick.slug)
    details = [wording.particulars(choice), *map(str.capitalize, why_free(pick))]
    details += [weapon.name for weapon in choice.weapons if weapon.slug == pick.weapon]
    blocks: list[Block] = [Name(choice.name, " · ".join(filter(None, details)))]
    alike = [each for each in side.loadout.picks if each.slug == pick.slug]
    if pick is alike[0]:
        in_full = wording.effect(choice, brief.switches, alike)
        blocks.append(Text(choice.summary) if pick.slug in printed else Text(*in_full))
        if units := gaining_units(choice, side.army):
            names = listed((unit.name for unit in units), most=8)
            blocks.append(Text(bold("Units that can use it:"), f"{names}."))
    return Stack(*blocks)


def _aim(side: SideBrief, pick: Pick) -> Iterator[Block]:
    kind = choice_of(pick.slug).target
    target = next((each for each in side.targets if each.pick == pick.id), Target(pick.id))
    known = [
        numbered("ruin", target.ruins) if target.ruins else "",
        sides.carrier(side, pick),
        target.note,
        "on the map" * (not target.ruins and any(m.pick == pick.id for m in side.markers)),
    ]
    if any(known):
        label = "Carried by:" if kind == "unit" else "Target:"
        yield Text(bold(label), " · ".join(filter(None, known)))
    elif kind:
        yield Line(PROMPTS[kind])


def _map(brief: Brief, side: SideBrief) -> Block:
    """With the side's secrets drawn in and listed, and lines for those still to be placed."""
    rows = placements(brief, side) if brief.pieces or side.markers else []
    secrets = [
        Text(*table.placed_text(row), kind="hanging")
        if row.where
        else Line(f"{row.code} {row.name}")
        for row in rows
        if row.is_secret
    ]
    key: list[Block] = [Name("Your secrets"), *secrets] if secrets else []
    room = MAP_BOX[1] - Stack(*key).height(column_width(PAGE_WIDTH, 40), SIZES[0])
    if (lines := int(room // Line().height(0, 0))) > 1:
        key += [Line("Mark · what it is · inches from left and top"), *[Line()] * (lines - 1)]
    advice = "Sketch the ruins, then mark your targets and traps."
    if brief.pieces:
        advice = "Hollow, dashed marks are secrets." if secrets else "Mark your plans on it."
    drawn = Stack(table.map_figure(brief, MAP_BOX, MAP_GRID), Text(italic(map_caption(brief))))
    return Stack(
        Heading("Secret map", f'{advice} A square is {MAP_GRID}".'),
        Columns(drawn, Stack(*key), shares=(60, 40)),
    )
