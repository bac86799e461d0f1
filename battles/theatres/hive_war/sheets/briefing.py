"""The mission briefing: two pages, whatever the battle holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from battles.sheets.head import briefing_title, date_fact
from battles.sheets.layout.blocks import (
    PAGE_WIDTH,
    Block,
    Columns,
    Fact,
    Figure,
    Heading,
    Line,
    Name,
    Run,
    Stack,
    Text,
    bold,
    column_width,
    italic,
)
from battles.sheets.layout.pages import (
    Float,
    Flow,
    Item,
    NewPage,
    Page,
    fit,
    levelled,
    part,
)
from battles.sheets.wording import listing, source
from battles.table.geometry import Size
from battles.theatres.hive_war.brief import Brief
from battles.theatres.hive_war.deployment_map import map_caption
from battles.theatres.hive_war.sheets import score, sides, table, wording
from hivewar_site.pdf.sheet import Paper
from hivewar_site.templatetags.site import points
from rulesdata.hive_war.check import asset_budget
from rulesdata.hive_war.limits import base_asset_points
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Mission
from rulesdata.hive_war.switches import Switches
from rulesdata.hive_war.tables import force_chart_table
from rulesdata.schema import Step
from rulesdata.text import plain

PAGES = 2
LAST_PICKING_STEP = "choose-stratagems"
Draw = Callable[[Size], Figure]


@dataclass(frozen=True)
class Plan:
    """One way to lay the briefing out."""

    room: score.Room
    map_height: int
    turns_over: bool = False
    """Page 1 ends with the set-up, and page 2 has all that is needed during play."""
    lean: bool = False
    picks_run_in: bool = False
    with_traits: bool = True
    in_short: bool = False
    map_share: int = 50
    """Of the page's width. The scoring has the rest, or follows a map that takes it all."""
    with_key: bool = False
    run_in: table.RunIn = ""


ROOMY = Plan(score.Room(17, 6, True), 184, turns_over=True)
CLOSE = Plan(score.Room(14, 4, True), 170)
LEAN = Plan(score.Room(12, 2, True), 140, lean=True, picks_run_in=True)
LEANEST = replace(
    LEAN, room=score.Room(11, 0, False, spare_ruins=False), map_height=130, with_traits=False
)
PLANS = (
    ROOMY,
    replace(CLOSE, turns_over=True),
    CLOSE,
    LEAN,
    replace(LEAN, room=score.Room(12, 2, False)),
    LEANEST,
    # The heaviest legal loadouts stop short of this.
    replace(LEANEST, in_short=True),
)
CITY_PLANS = (
    replace(CLOSE, map_share=100, map_height=370, with_key=True),
    replace(CLOSE, map_share=100, map_height=290, with_key=True),
    replace(CLOSE, map_share=60, map_height=260, with_key=True),
    Plan(replace(LEAN.room, spare_ruins=False), 260, lean=True, map_share=60, with_key=True),
    replace(LEAN, map_share=60, map_height=260, with_key=True),
    replace(LEAN, map_share=60, map_height=240, run_in="others"),
    replace(LEANEST, map_share=60, map_height=220, run_in="others"),
    replace(LEANEST, map_height=184, run_in="others"),
    replace(LEANEST, map_share=60, map_height=220, run_in="others", in_short=True),
    replace(LEANEST, map_height=184, run_in="others", in_short=True),
    replace(LEANEST, map_height=184, run_in="all", in_short=True),
)


def briefing(brief: Brief, paper: Paper, *, with_reference: bool = False) -> str:
    """`with_reference` leaves the picks' traits to the reference that it is printed with."""
    plans = [
        replace(plan, with_traits=False) if with_reference else plan
        for plan in (CITY_PLANS if brief.pieces else PLANS)
    ]
    draw = cache(partial(table.map_figure, brief))
    pages = fit((list(_draft(brief, plan, draw)) for plan in plans), paper, PAGES)
    if len(pages) > PAGES and brief.pieces:
        pages = _with_placement_last(brief, plans, draw, paper)
    for page in pages:
        page.enlarge()
        page.rule_off("Notes")
    return part(pages)


def _with_placement_last(brief: Brief, plans: list[Plan], draw: Draw, paper: Paper) -> list[Page]:
    """For a map with too many pieces: all else keeps to two pages, and the table follows."""
    drafts = (list(_draft(brief, plan, draw, with_placement=False)) for plan in plans)
    tables = (list(table.placement(brief, run_in=run_in)) for run_in in table.RUN_INS)
    return fit(drafts, paper, PAGES) + fit(tables, paper, 1)


def _draft(brief: Brief, plan: Plan, draw: Draw, *, with_placement: bool = True) -> Iterator[Item]:
    mission = pack().missions.get(brief.mission or "")
    yield briefing_title(
        " · ".join(["Hive War briefing", *([wording.mission_label(mission)] if mission else [])]),
        mission.name if mission else "",
        # A battle that was given no name goes by its mission's.
        mission.summary if mission and brief.name in ("", mission.name) else brief.name,
        brief.watch_url,
    )
    yield from _facts(brief)
    yield Columns(*(sides.panel(brief, side, lean=plan.lean) for side in brief.sides))
    deployment = _deployment(brief, plan, draw)
    placement = table.placement(brief, run_in=plan.run_in) if with_placement else ()
    if plan.map_share == 100:
        # A map this large is worth having only with its figures on the same page.
        yield from (deployment, *placement, NewPage())
        heading, *scoring = _scoring(brief, mission).blocks
        yield Flow(scoring, heading)
    else:
        shares = (plan.map_share, 100 - plan.map_share)
        yield from (Columns(deployment, _scoring(brief, mission), shares=shares), *placement)
    set_up = Stack(Heading("Set-up"), levelled(list(_checklist(brief, mission, plan))))
    entries = sides.entries(brief, run_in=plan.picks_run_in, in_short=plan.in_short)
    remark = "In short: the cards have the full wording." if plan.in_short else ""
    if plan.with_traits:
        entries += sides.relied_on(brief)
    elif sides.relied_on(brief):
        remark = remark or "For traits and Key Buildings, see the quick reference."
    if not plan.lean and not all(map(sides.is_settled, brief.sides)):
        entries += [Stack(Line("Side and pick"), Line())] * plan.room.blank_rows
    picks = Flow(entries, Heading("Assets and stratagems in play", remark))
    yield from (set_up, NewPage(), picks) if plan.turns_over else [Float(set_up, picks)]
    yield score.score(brief, plan.room)
    yield score.ruins(brief, plan.room)


def _facts(brief: Brief) -> Iterator[Block]:
    density = pack().densities.get(brief.density or "")
    a, b = (asset_budget(brief.terms(side)) for side in brief.sides)
    budgets = f"{a} each" if a == b else f"A {a} · B {b}"
    yield Columns(
        Fact("Density", f"{density.name} · {density.ruins} ruins" if density else ""),
        Fact("Points limit", points(brief.points_limit)),
        Fact("Asset Points", budgets if a else ""),
        Fact("Stratagems", f"{density.stratagems} each" if density else ""),
        Fact("Table", f'{brief.table[0]}" × {brief.table[1]}"'),
        date_fact(brief.date),
        shares=(25, 15, 15, 15, 15, 15),
    )
    yield from wording.under(brief.switches).changes()


def _deployment(brief: Brief, plan: Plan, draw: Draw) -> Block:
    width = PAGE_WIDTH if plan.map_share == 100 else column_width(PAGE_WIDTH, plan.map_share)
    box = table.map_box(brief, width, plan.map_height) if brief.pieces else (width, plan.map_height)
    return Stack(
        Heading("The city" if brief.pieces else "Deployment"),
        draw(box),
        *([table.key_figure(brief, width)] if plan.with_key else []),
        Text(italic(map_caption(brief))),
    )


def _scoring(brief: Brief, mission: Mission | None) -> Stack:
    if mission is None:
        choices = (
            Text(bold(f"{each.number}. {each.name}."), each.summary, kind="tick")
            for each in pack().missions.values()
        )
        return Stack(Heading("Mission"), *choices, Line("Scoring"), Line(), Line("Secondaries"))
    blocks: list[Block] = [Heading("Scoring"), Text(bold(plain(mission.victory)))]
    blocks += listing(mission.scoring, ordered=False)
    secondaries = [(pack().rules[each.slug], each.vp) for each in mission.secondaries]
    blocks += [
        Text(bold(f"{rule.name}, {vp} VP."), plain(rule.text), source(rule))
        for rule, vp in secondaries
    ]
    length = [plain(mission.length)]
    if mission.random_length:
        length.append(plain(pack().rules["random-game-length"].text))
    blocks.append(Text(bold("Length."), *length))
    blocks.append(Text(bold("Reserves."), plain(mission.reserves)))
    if (rulings := wording.under(brief.switches).rulings(mission.slug)).words:
        blocks.append(Text(rulings))
    return Stack(*blocks)


def _checklist(brief: Brief, mission: Mission | None, plan: Plan) -> Iterator[Block]:
    steps = list(pack().steps.values())
    last_pick = pack().steps[LAST_PICKING_STEP].number
    if plan.lean and all(map(sides.is_settled, brief.sides)):
        yield Text(bold(f"Steps 1–{last_pick} are done."), *_budget_note(brief))
        steps = steps[last_pick:]
    for step in steps:
        words = (bold(f"{step.number}."), plain(step.check), *_step_notes(brief, step))
        tables = (
            wording.table(pack().tables[step.table]) if step.table and not brief.density else []
        )
        yield Stack(Text(*words, kind="tick"), *tables)
    if mission:
        lines = (Text(plain(line), kind="tick") for line in mission.setup)
        yield Stack(Name("In this mission"), *lines)
    if mission and mission.force_chart:
        yield Stack(*wording.table(force_chart_table(mission.force_chart)))


def _step_notes(brief: Brief, step: Step) -> Iterator[Run | str]:
    """Where the Asset Points come from, and when their markers go down."""
    if step.slug == "deploy-armies":
        yield wording.under(Switches()).rulings("asset-points")
    if step.slug == "choose-armies":
        yield from _budget_note(brief)


def _budget_note(brief: Brief) -> Iterator[Run | str]:
    base, bands = base_asset_points(brief.terms(brief.sides[0])), pack().tables["base-asset-points"]
    by_limit = "; ".join(f"{limit.lower()}: {figure}" for limit, figure in bands.rows)
    figure = f"by points limit ({by_limit})" if base is None else f"of {base}"
    yield f"Asset Points: the density’s bonus plus a base {figure}."
    if brief.switches.base_asset_points is None:
        yield source(bands)
