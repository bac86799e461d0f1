"""The pack's records as blocks, with their sources and the rulings in force beside them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from battles.theatres.hive_war.sheets.layout.blocks import Block, Grid, Run, Text, bold, italic
from rulesdata.hive_war.edits import effect_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Mission, Stratagem, Weapon
from rulesdata.hive_war.switches import Switches
from rulesdata.schema import Record, Rule, Ruling, Table
from rulesdata.text import plain

COLUMN_SHARES = {
    "terrain-effects": (25, 25, 35, 15),
    "hit-and-fade": (30, 15, 15, 40),
}
TRAIT_RULES = ("minefield", "explosive")
KEY_BUILDING, KEY_BUILDING_RULE = "key-building", "key-building-rules"


@lru_cache(maxsize=1024)
def rulings(slug: str, switches: Switches) -> Run:
    briefs = [plain(brief) for brief in pack().briefs(slug, switches)]
    return italic(f"Ruling: {' '.join(briefs)}" if briefs else "")


def source(record: Record) -> Run:
    return italic("" if record.source == "printed" else f"({record.source_label})")


def table(record: Table) -> list[Block]:
    even = [100 // len(record.columns)] * len(record.columns)
    rows = [[plain(cell) for cell in row] for row in record.rows]
    grid = Grid(record.columns, rows, COLUMN_SHARES.get(record.slug, even))
    note = Text(plain(record.note), source(record))
    return [grid, note] if note.runs else [grid]


def listing(points: Iterable[str], *, ordered: bool) -> Iterator[Block]:
    for number, point in enumerate(points, 1):
        mark, kind = (bold(f"{number}."), "hanging") if ordered else ("•", "bullet")
        yield Text(mark, plain(point), kind=kind)


def rule(record: Rule, switches: Switches, *, with_table: bool = True) -> list[Block]:
    opening = (bold(f"{record.name}."), plain(record.text), source(record))
    ruled = rulings(record.slug, switches)
    blocks: list[Block] = [Text(*opening, ruled)]
    if record.points:
        listed = listing(record.points, ordered=record.ordered)
        blocks = [Text(*opening), *listed, *([Text(ruled)] if ruled.words else [])]
    if record.table and with_table:
        blocks += table(pack().tables[record.table])
    return blocks


def mission_label(mission: Mission) -> str:
    return f"{'Special mission' if mission.special else 'Mission'} {mission.number}"


def particulars(choice: Asset | Stratagem) -> str:
    """An asset's cost and traits, or a stratagem's category."""
    if isinstance(choice, Stratagem):
        return pack().categories[choice.category].name
    cost = f"{choice.cost} pt{'' if choice.cost == 1 else 's'}"
    return " · ".join([cost, *(trait.title() for trait in choice.traits)])


def effect(choice: Asset | Stratagem, switches: Switches, picks: Iterable[Pick] = ()) -> list[Run]:
    """All that it does. Of its weapons, only those that `picks` have chosen, if they all have."""
    chosen = {pick.weapon for pick in picks}
    weapons = [w for w in choice.weapons if not chosen or "" in chosen or w.slug in chosen]
    sentences = [plain(choice.setup), plain(effect_of(choice, switches)), *map(_profile, weapons)]
    return [
        *(Run("regular", words) for words in sentences),
        source(choice),
        rulings(choice.slug, switches),
    ]


def _profile(weapon: Weapon) -> str:
    figures = f"Range {weapon.range}, Str {weapon.strength}, AP {weapon.ap}"
    return f"{weapon.name}: {figures}, {weapon.type}."


def relied_on(choices: Iterable[Asset | Stratagem], switches: Switches) -> list[Block]:
    return [block for each in shared_rules(choices) for block in rule(each, switches)]


def shared_rules(choices: Iterable[Asset | Stratagem]) -> list[Rule]:
    """The traits and general rules that these picks rely on, each once."""
    wanted: set[str] = set()
    for choice in choices:
        wanted.update(slug for slug in TRAIT_RULES if f"/{slug}|" in choice.effect)
        if isinstance(choice, Asset):
            wanted.update(choice.traits)
        elif choice.category == KEY_BUILDING:
            wanted.add(KEY_BUILDING_RULE)
    return [pack().rules[slug] for slug in (*TRAIT_RULES, KEY_BUILDING_RULE) if slug in wanted]


def changes(switches: Switches) -> list[Block]:
    """What this battle plays differently from the usual rulings, if anything."""
    changed = switches.model_dump(exclude_defaults=True)
    sentences = [
        plain(_switched(ruling, changed[ruling.switch]))
        for ruling in pack().rulings.values()
        if ruling.switch in changed
    ]
    return [Text(bold("Rulings changed for this battle."), *sentences)] if sentences else []


def _switched(ruling: Ruling, value: object) -> str:
    if "<value>" in ruling.alternative_brief:
        return f"{ruling.name}: {ruling.alternative_brief.replace('<value>', str(value))}"
    # A sentence about "it" or "them" needs the ruling's name before it.
    leans = re.search(r"\b(Its?|them)\b", ruling.alternative)
    return f"{ruling.name}: {ruling.alternative}" if leans else ruling.alternative
