"""The mission briefing: two pages, from which a whole game can be played."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from battles.sheets.head import briefing_title, date_fact, player_and_army, waiver
from battles.sheets.layout.blocks import (
    PAGE_WIDTH,
    Block,
    Columns,
    Fact,
    Heading,
    Line,
    Stack,
    Text,
    bold,
    column_width,
    split,
)
from battles.sheets.layout.pages import Flow, Item, NewPage, fit, part
from battles.sheets.wording import section, source
from battles.theatres.zone_mortalis.board.kinds import TABLE
from battles.theatres.zone_mortalis.brief import Brief, SideBrief
from battles.theatres.zone_mortalis.sheets import armies, board, record
from battles.theatres.zone_mortalis.sheets.wording import missions_of, under
from hivewar_site.pdf.sheet import Paper
from hivewar_site.templatetags.site import points
from rulesdata.schema import Step
from rulesdata.text import plain
from rulesdata.zone_mortalis.pack import pack
from rulesdata.zone_mortalis.schema import Mission
from rulesdata.zone_mortalis.tables import faces

PAGES = 2
ROLL_OFFS = {"declare-reserves": "Who declares first?", "deploy-armies": "Who deploys first?"}


@dataclass(frozen=True)
class Plan:
    """One way to lay the briefing out."""

    row_height: float
    board_share: int
    """Of the page's width. The set-up has the rest."""
    turns_over: bool = False
    """Page 2 has all that is filled in during play."""
    by_marker: bool = True
    units_run_in: bool = False
    blank_units: int = 6
    tightest: bool = False
    """The board loses its key, and the scoring may run over the page."""


PLANS = (
    Plan(15, 60, turns_over=True),
    Plan(13, 60, turns_over=True),
    Plan(13, 55, turns_over=True),
    Plan(12, 60, turns_over=True, by_marker=False, blank_units=4),
    Plan(13, 60),
    Plan(12, 55),
    Plan(12, 60, by_marker=False, blank_units=4),
    Plan(12, 55, by_marker=False, blank_units=4),
    Plan(12, 50, by_marker=False, blank_units=4),
    Plan(12, 60, by_marker=False, units_run_in=True, blank_units=3),
    Plan(12, 50, by_marker=False, units_run_in=True, blank_units=2),
    Plan(11, 45, by_marker=False, units_run_in=True, blank_units=1),
    Plan(11, 45, by_marker=False, units_run_in=True, blank_units=1, tightest=True),
)


def briefing(brief: Brief, paper: Paper) -> str:
    draw = cache(partial(board.drawn, brief))
    pages = fit((list(_draft(brief, plan, draw)) for plan in PLANS), paper, PAGES)
    for page in pages:
        page.enlarge()
        page.rule_off("Notes")
    return part(pages)


def rules_printed(brief: Brief) -> set[str]:
    """The slugs of those that the briefing gives in full."""
    slugs = {each.slug for each in missions_of(brief)[0].secondaries} | {"sudden-death"}
    slugs.update(pack().missions[brief.mission].rules if brief.mission else ())
    return slugs if brief.pieces else slugs | {"terrain-guidance"}


def _draft(brief: Brief, plan: Plan, draw: Callable[[float, bool], Block]) -> Iterator[Item]:
    mission = pack().missions.get(brief.mission)
    yield briefing_title(
        f"{pack().name} briefing" + (f" · Mission {mission.number}" if mission else ""),
        mission.name if mission else "",
        # A battle that was given no name goes by its mission's.
        mission.summary if mission and brief.title in ("", mission.name) else brief.title,
        brief.watch_url,
    )
    yield _facts(brief)
    yield from under(brief.switches).changes()
    yield Columns(*(_panel(brief, side) for side in brief.sides))
    share = plan.board_share
    drawn = draw(column_width(PAGE_WIDTH, share), not plan.tightest)
    beside = [
        *_set_up(brief, mission),
        *(() if mission else _missions(brief)),
        *board.map_rules(brief),
    ]
    yield Columns(drawn, Stack(*beside), shares=(share, 100 - share))
    if not brief.configuration:
        yield board.map_table()
    yield Stack(*board.placement(brief))
    heading, scoring = Heading("Scoring"), list(_scoring(brief, mission))
    yield Flow(scoring, heading) if plan.tightest else Stack(heading, split(scoring, 2))
    if plan.turns_over:
        yield NewPage()
    yield record.score(brief, plan.row_height, by_marker=plan.by_marker)
    yield Flow([*record.mission_boxes(brief, plan.row_height), *_special_rules(brief, mission)])
    yield from record.doors(brief, plan.row_height)
    yield from armies.units(brief, run_in=plan.units_run_in, blanks=plan.blank_units)


def _facts(brief: Brief) -> Block:
    chosen = pack().configurations.get(brief.configuration)
    return Columns(
        Fact("Deployment map", chosen.name if chosen else ""),
        Fact("Points limit", points(brief.points_limit)),
        Fact("Battle Turns", str(max(each.turns for each in missions_of(brief)))),
        Fact("Board", f'{TABLE[0]}" × {TABLE[1]}"'),
        date_fact(brief.date),
        shares=(30, 20, 15, 15, 20),
    )


def _panel(brief: Brief, side: SideBrief) -> Block:
    title = f"Side {side.letter}"
    heading = Heading(title, "Ring one: top zone / bottom zone")
    if brief.top_side:
        heading = Heading(f"{title} · {'Top' if brief.top_side == side.letter else 'Bottom'} zone")
    army = player_and_army(side.player, side.army_name, side.army)
    return Stack(heading, *army, *waiver(side.waiver, side.waived))


def _set_up(brief: Brief, mission: Mission | None) -> Iterator[Block]:
    yield Heading("The nine steps")
    for step, ruled in under(brief.switches).each_ruled(pack().steps.values()):
        notes = _step_notes(brief, mission, step)
        yield Text(bold(f"{step.number}."), plain(step.check), *notes, ruled, kind="tick")
        if step.slug in ROLL_OFFS:
            yield Line(ROLL_OFFS[step.slug])


def _step_notes(brief: Brief, mission: Mission | None, step: Step) -> Iterator[str]:
    if mission and step.slug == "deploy-objectives":
        yield from map(plain, mission.setup)
    if step.slug == "select-map" and not brief.top_side:
        chooser = brief.zone_chooser and f"From the campaign: side {brief.zone_chooser} chooses."
        yield chooser or "The higher roll takes the top zone."
    if mission and mission.crumbling and step.slug == "deploy-armies":
        yield "Then roll for Crumbling Superstructure."


def _scoring(brief: Brief, mission: Mission | None) -> Iterator[Block]:
    wording = under(brief.switches)
    # The missions all share their victory condition and their secondaries.
    usual = missions_of(brief)[0]
    if mission:
        ruled = wording.rulings(mission.slug, beside=mission.rules)
        yield Text(bold(plain(mission.victory)), *map(plain, mission.scoring), ruled)
    else:
        yield Text(bold(plain(usual.victory)))
    for each in usual.secondaries:
        rule = pack().rules[each.slug]
        lead = bold(f"{rule.name}, {each.vp} VP.")
        yield Text(lead, plain(rule.text), source(rule), wording.rulings(rule.slug))
    yield Stack(*wording.rule(pack().rules["sudden-death"]))


def _special_rules(brief: Brief, mission: Mission | None) -> Iterator[Block]:
    rules = (pack().rules[slug] for slug in (mission.rules if mission else ()))
    blocks = (Stack(*under(brief.switches).rule(rule, with_table=False)) for rule in rules)
    return section("Special rules", blocks)


def _missions(brief: Brief) -> Iterator[Block]:
    yield Heading("Mission", "Its rules are in the quick reference.")
    missions = missions_of(brief)
    printed: set[str] = set()
    for each, ruled in under(brief.switches).each_ruled(missions, beside=pack().rules):
        words = [
            *(plain(line) for line in each.setup if line not in printed),
            plain(each.scoring[0]),
        ]
        printed.update(each.setup)
        rules = ", ".join(pack().rules[slug].name for slug in each.rules)
        about = f"{pack().configurations[each.configuration].name}; {rules}."
        yield Text(bold(f"{each.name} (D6: {faces(each)})."), *words, about, ruled, kind="tick")
