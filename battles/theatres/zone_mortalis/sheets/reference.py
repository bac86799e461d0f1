"""The quick reference: whole, or cut to one battle."""

from collections.abc import Collection, Iterator

from battles.sheets.layout.blocks import Block, Stack, Text, Title, bold
from battles.sheets.layout.pages import Flow, Item, fit, part
from battles.sheets.wording import listing, section
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.sheets.briefing import rules_printed
from battles.theatres.zone_mortalis.sheets.wording import missions_of, under
from hivewar_site.pdf.sheet import Paper
from rulesdata.text import plain
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.tables import faces

NAME = "Quick reference"
WHOLE_PAGES, CUT_PAGES = 3, 2
SIZES = (10, 9.5, 9, 8.5, 8)
AT_A_GLANCE = ("terrain-table", "special-rules-table")
PLAY_SECTIONS = (
    "terrain", "doors", "special-rules", "wargear", "objectives", "mission-rules", "secondaries",
)  # fmt: skip


def cut_reference(brief: Brief, paper: Paper, *, with_briefing: bool = False) -> str:
    """`with_briefing` leaves out the rules that the briefing beside it gives."""
    in_play = {slug for mission in missions_of(brief) for slug in mission.rules}
    without = {slug for mission in pack().missions.values() for slug in mission.rules} - in_play
    without |= rules_printed(brief) if with_briefing else set()
    mission = pack().missions[brief.mission].name if brief.mission else ""
    subtitle = " · ".join(dict.fromkeys(filter(None, [brief.title, mission])))
    title = Title(f"{pack().name} · Cut to this battle", NAME, subtitle, NAME)
    draft: list[Item] = [title, Flow([*_glance(brief), *_rules(brief, without)])]
    pages = fit([draft], paper, CUT_PAGES, SIZES)
    pages[-1].rule_off("Notes")
    return part(pages)


def whole_reference(brief: Brief, paper: Paper) -> str:
    blocks = [
        *_glance(brief),
        *_rules(brief, ()),
        *section(pack().sections["sequence"], _steps(brief)),
        *section(pack().sections["missions"], _missions(brief)),
        *section(pack().sections["maps"], _maps(brief)),
    ]
    title = Title(f"{pack().name} · All the rules", NAME, brief.title, NAME)
    draft: list[Item] = [title, *under(brief.switches).changes(), Flow(blocks)]
    return part(fit([draft], paper, WHOLE_PAGES, SIZES))


def _glance(brief: Brief) -> list[Block]:
    wording, tables = under(brief.switches), (pack().tables[slug] for slug in AT_A_GLANCE)
    return [block for t in tables for block in section(t.name, [Stack(*wording.table(t))])]


def _rules(brief: Brief, without: Collection[str]) -> Iterator[Block]:
    """Of the rules' own tables only Interfacing's is printed: the others repeat their rule."""
    wording = under(brief.switches)
    for slug in PLAY_SECTIONS:
        blocks = [
            Stack(*wording.rule(rule, with_table=rule.slug == "interfacing"))
            for rule in pack().rules_in(slug)
            if rule.slug not in without
        ]
        yield from section(pack().sections[slug], blocks)


def _steps(brief: Brief) -> Iterator[Block]:
    for step, ruled in under(brief.switches).each_ruled(pack().steps.values()):
        yield Text(bold(f"{step.number}. {step.name}."), plain(step.text), ruled)


def _missions(brief: Brief) -> Iterator[Block]:
    wording = under(brief.switches)
    for each, ruled in wording.each_ruled(pack().missions.values(), beside=pack().rules):
        rules = ", ".join(pack().rules[slug].name for slug in each.rules)
        secondaries = ", ".join(f"{pack().rules[s.slug].name} {s.vp} VP" for s in each.secondaries)
        about = f"{pack().configurations[each.configuration].name}; {rules}."
        yield Stack(
            Text(bold(f"{each.number}. {each.name} (D6: {faces(each)})."), about, ruled),
            *listing([*each.setup, *each.scoring, f"{secondaries}."], ordered=False),
        )


def _maps(brief: Brief) -> Iterator[Block]:
    for each, ruled in under(brief.switches).each_ruled(pack().configurations.values()):
        yield Text(bold(f"{each.name} (D6: {faces(each)})."), plain(each.text), ruled)
