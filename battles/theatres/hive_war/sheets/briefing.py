"""The mission briefing: two pages, whatever the battle holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.dateformat import format as format_date

from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment import deployment_svg, map_caption
from battles.theatres.hive_war.sheets import score, sides, wording
from battles.theatres.hive_war.sheets.layout.blocks import (
    HALF_WIDTH,
    Block,
    Columns,
    Fact,
    Figure,
    Heading,
    Line,
    Stack,
    Text,
    Title,
    bold,
    italic,
)
from battles.theatres.hive_war.sheets.layout.pages import Flow, Item, NewPage, fit, part
from hivewar_site.pdf.sheet import Paper
from hivewar_site.templatetags.site import points, qr_code
from rulesdata.hive_war.check import asset_budget
from rulesdata.hive_war.limits import base_asset_points
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission
from rulesdata.hive_war.tables import force_chart_table
from rulesdata.text import plain

PAGES = 2
LAST_PICKING_STEP = "choose-stratagems"


@dataclass(frozen=True)
class Plan:
    """One way to lay the briefing out."""

    room: score.Room
    map_height: int
    turns_over: bool = False
    """Page 1 ends with the set-up, and page 2 has all that is needed during play."""
    lean: bool = False
    in_short: bool = False


ROOMY = Plan(score.Room(17, 6, True), 184, turns_over=True)
CLOSE = Plan(score.Room(14, 4, True), 170)
LEAN = Plan(score.Room(12, 2, True), 140, lean=True)
LEANEST = replace(LEAN, room=score.Room(11, 0, False), map_height=120)
PLANS = (
    ROOMY,
    replace(CLOSE, turns_over=True),
    CLOSE,
    LEAN,
    replace(LEAN, room=score.Room(12, 2, False)),
    LEANEST,
    # Only more picks than any points limit allows come to this.
    replace(LEANEST, in_short=True),
)

_qr_code = lru_cache(maxsize=64)(qr_code)


def briefing(brief: Brief, paper: Paper) -> str:
    pages = fit((list(_draft(brief, plan)) for plan in PLANS), paper, PAGES)
    for page in pages:
        page.rule_off("Notes")
    return part(pages)


def _draft(brief: Brief, plan: Plan) -> Iterator[Item]:
    mission = pack().missions.get(brief.mission or "")
    yield Title(
        " · ".join(["Hive War briefing", *([wording.mission_label(mission)] if mission else [])]),
        mission.name if mission else "Mission briefing",
        brief.name or (mission.summary if mission else ""),
        "Mission briefing",
        _qr_code(brief.watch_url) if brief.watch_url else "",
    )
    yield from _facts(brief)
    yield Columns(*(sides.panel(brief, side, lean=plan.lean) for side in brief.sides))
    yield Columns(_deployment(brief, plan), _scoring(brief, mission))
    yield Flow(list(_checklist(brief, mission, plan)), Heading("Set-up"))
    if plan.turns_over:
        yield NewPage()
    entries = sides.entries(brief, run_in=plan.lean, in_short=plan.in_short)
    remark = "In short: the cards have the full wording." if plan.in_short else ""
    yield Flow(entries, Heading("Assets and stratagems in play", remark))
    yield score.score(brief, plan.room)
    yield score.ruins(brief, plan.room)


def _facts(brief: Brief) -> Iterator[Block]:
    density, terms = pack().densities.get(brief.density or ""), brief.terms(brief.sides[0])
    budget = asset_budget(terms)
    is_agreed = brief.switches.base_asset_points is not None
    base = f"{base_asset_points(terms)} {'agreed' if is_agreed else 'community'} base"
    yield Columns(
        Fact("Density", f"{density.name} · {density.ruins} ruins" if density else ""),
        Fact("Points limit", points(brief.points_limit)),
        Fact(
            "Asset Points each",
            f"{budget} ({base} + {density.asset_bonus})" if density and budget else "",
        ),
        Fact("Stratagems each", str(density.stratagems) if density else ""),
        Fact("Date", format_date(brief.date, "j F Y") if brief.date else ""),
        shares=(20, 15, 30, 15, 20),
    )
    if changes := wording.changed_switches(brief.switches):
        yield Text(bold("Rulings changed for this battle."), changes)


def _deployment(brief: Brief, plan: Plan) -> Block:
    box = (HALF_WIDTH, plan.map_height)
    figure = Figure(deployment_svg(brief, box=box), box)
    return Stack(Heading("Deployment"), figure, Text(italic(map_caption(brief))))


def _scoring(brief: Brief, mission: Mission | None) -> Block:
    if mission is None:
        choices = (
            Text(bold(f"{each.number}. {each.name}."), each.summary, kind="tick")
            for each in pack().missions.values()
        )
        return Stack(Heading("Mission"), *choices, Line("Scoring"), Line(), Line("Secondaries"))
    blocks: list[Block] = [Heading("Scoring"), Text(bold(plain(mission.victory)))]
    blocks += wording.listing(mission.scoring, ordered=False)
    secondaries = [(pack().rules[each.slug], each.vp) for each in mission.secondaries]
    blocks += [
        Text(bold(f"{rule.name}, {vp} VP."), plain(rule.text), wording.source(rule))
        for rule, vp in secondaries
    ]
    length = [f"{mission.turns} Battle Turns."]
    if mission.random_length:
        length.append(plain(pack().rules["random-game-length"].text))
    blocks.append(Text(bold("Length."), *length))
    blocks.append(Text(bold("Reserves."), plain(mission.reserves)))
    if (rulings := wording.rulings(mission.slug, brief.switches)).words:
        blocks.append(Text(rulings))
    return Stack(*blocks)


def _checklist(brief: Brief, mission: Mission | None, plan: Plan) -> Iterator[Block]:
    steps = list(pack().steps.values())
    last_pick = pack().steps[LAST_PICKING_STEP].number
    if plan.lean and all(map(sides.is_settled, brief.sides)):
        yield Text(bold(f"Steps 1–{last_pick} are done."))
        steps = steps[last_pick:]
    for step in steps:
        lines: list[Block] = [Text(bold(f"{step.number}."), plain(step.check), kind="tick")]
        if step.table and not brief.density:
            lines += wording.table(pack().tables[step.table])
        yield Stack(*lines)
    if (timing := wording.rulings("asset-points", brief.switches)).words:
        yield Text(timing)
    for number, line in enumerate(mission.setup if mission else ()):
        yield Text(bold("" if number else "In this mission:"), plain(line), kind="tick")
    if mission and mission.force_chart:
        yield Stack(*wording.table(force_chart_table(mission.force_chart)))
