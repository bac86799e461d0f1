"""The quick reference: whole, or cut to one battle."""

from collections.abc import Iterable, Iterator

from battles.sheets.layout.blocks import (
    Block,
    Name,
    Stack,
    Text,
    Title,
    bold,
)
from battles.sheets.layout.pages import Flow, Item, fit, part
from battles.sheets.wording import listing, section
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.sheets import sides, wording
from hivewar_site.pdf.sheet import Paper
from rulesdata.hive_war import limits
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Mission, Stratagem
from rulesdata.hive_war.switches import Switches
from rulesdata.text import plain

WHOLE_PAGES, CUT_PAGES = 4, 2
PLAY_SECTIONS = (
    "terrain", "movement", "sight", "weapons", "assault", "statuses", "collapse", "mission-rules",
)  # fmt: skip
SIZES = (10, 9.5, 9, 8.5, 8)


def whole_reference(brief: Brief, paper: Paper) -> str:
    switches = brief.switches
    later = switches.later_assets
    assets = [asset for asset in pack().assets.values() if later or asset.group != "later"]
    blocks = [
        *wording.under(switches).sections((*PLAY_SECTIONS, "secondaries")),
        *section("Setting up a battle", _steps()),
        *section("Missions", _missions(), "Each has its own briefing."),
        *wording.under(switches).sections(["assets"]),
        *(_entry(asset, switches) for asset in assets),
        *wording.under(switches).sections(["stratagems"], with_tables=False),
        *(_entry(stratagem, switches) for stratagem in pack().stratagems.values()),
    ]
    title = Title("Hive War · All the rules", "Quick reference", brief.name, "Quick reference")
    return part(
        fit([[title, *wording.under(switches).changes(), Flow(blocks)]], paper, WHOLE_PAGES, SIZES)
    )


def cut_reference(brief: Brief, paper: Paper, *, with_briefing: bool = False) -> str:
    """`with_briefing` leaves the picks in play to the briefing that it is printed with."""
    pages = fit(_cut_drafts(brief, with_briefing), paper, CUT_PAGES, SIZES)
    pages[-1].rule_off("Notes")
    return part(pages)


def _cut_drafts(brief: Brief, with_briefing: bool) -> Iterator[list[Item]]:
    mission = pack().missions.get(brief.mission or "")
    density = pack().densities.get(brief.density or "")
    about = [
        brief.name,
        mission.name if mission else "",
        f"{density.name} density" if density else "",
    ]
    subtitle = " · ".join(filter(None, about))
    title = Title("Hive War · Cut to this battle", "Quick reference", subtitle, "Quick reference")
    unused = list(_unused(mission, with_briefing)) if mission else []
    rules = list(wording.under(brief.switches).sections(PLAY_SECTIONS, without=unused))

    def draft(menu: Iterable[Block], *, run_in: bool, in_short: bool = False) -> list[Item]:
        picks = [] if with_briefing else sides.entries(brief, run_in=run_in, in_short=in_short)
        remark = "Their effects are in the briefing." if with_briefing or in_short else ""
        picks += sides.relied_on(brief)
        return [title, Flow([*rules, *section("Picks in play", picks, remark), *menu])]

    in_full, in_short = list(_menu(brief, in_full=True)), list(_menu(brief, in_full=False))
    yield draft(in_full, run_in=False)
    yield draft(in_short, run_in=False)
    yield draft(in_short, run_in=True)
    yield draft((), run_in=True)
    yield draft((), run_in=True, in_short=True)


def _unused(mission: Mission, with_briefing: bool) -> Iterator[str]:
    if with_briefing or not mission.random_length:
        yield "random-game-length"
    # It doubles only what ruins score at the end of a turn.
    if mission.special or all(award.when == "end" for award in mission.awards):
        yield "counter-offensive"


def _menu(brief: Brief, *, in_full: bool) -> Iterator[Block]:
    """What could still come into the battle, while a side's picks are open or sealed."""
    taken = {each.choice.slug for each in sides.taken(brief)}
    choosing = [brief.terms(side) for side in brief.sides if not side.committed]
    assets = [
        asset
        for asset in pack().assets.values()
        if any(
            limits.is_on_offer(asset, terms) and limits.role_allows(asset, terms) is not False
            for terms in choosing
        )
    ]
    is_open = not all(map(sides.is_settled, brief.sides))
    stratagems = list(pack().stratagems.values()) if is_open else []
    remark = "" if in_full else "In short: see the whole reference."
    for name, offered in (("Assets to pick", assets), ("Stratagems to pick", stratagems)):
        choices: list[Asset | Stratagem] = [each for each in offered if each.slug not in taken]
        blocks: list[Block] = []
        if choices and offered is stratagems:
            selection = pack().rules["stratagem-selection"]
            blocks += wording.under(brief.switches).rule(selection, with_table=False)
        for choice in choices:
            lead = bold(choice.name), f"({wording.particulars(choice)})."
            words = wording.effect(choice, brief.switches) if in_full else [choice.summary]
            blocks.append(Text(*lead, *words))
        yield from section(name, blocks, remark)
    if in_full:
        printed = wording.shared_rules(each.choice for each in sides.taken(brief))
        for rule in wording.shared_rules([*assets, *stratagems]):
            yield from () if rule in printed else wording.under(brief.switches).rule(rule)


def _steps() -> Iterator[Block]:
    for step in pack().steps.values():
        tables = wording.table(pack().tables[step.table]) if step.table else []
        opening = Text(bold(f"{step.number}. {step.name}."), plain(step.text))
        yield Stack(opening, *listing(step.points, ordered=False), *tables)


def _missions() -> Iterator[Block]:
    for mission in pack().missions.values():
        yield Text(bold(f"{mission.number}. {mission.name}."), mission.summary)


def _entry(choice: Asset | Stratagem, switches: Switches) -> Block:
    name = Name(choice.name, wording.particulars(choice))
    return Stack(name, Text(*wording.effect(choice, switches)))
