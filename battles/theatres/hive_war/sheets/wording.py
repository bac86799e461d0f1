"""Assets and stratagems in words, with the rules that they rely on."""

from collections.abc import Iterable
from functools import lru_cache

from battles.sheets.layout.blocks import Block, Run
from battles.sheets.wording import Wording, source
from rulesdata.hive_war.edits import effect_of
from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack
from rulesdata.hive_war.schema import Asset, Mission, Stratagem, Weapon
from rulesdata.hive_war.switches import Switches
from rulesdata.schema import Rule, Table
from rulesdata.text import plain

COLUMN_SHARES = {
    "terrain-effects": (25, 25, 35, 15),
    "hit-and-fade": (30, 15, 15, 40),
}
TRAIT_RULES = ("minefield", "explosive")
KEY_BUILDING, KEY_BUILDING_RULE = "key-building", "key-building-rules"


@lru_cache(maxsize=64)
def under(switches: Switches) -> Wording:
    return Wording(pack(), switches, COLUMN_SHARES)


def table(record: Table) -> list[Block]:
    return under(Switches()).table(record)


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
        under(switches).rulings(choice.slug),
    ]


def _profile(weapon: Weapon) -> str:
    figures = f"Range {weapon.range}, Str {weapon.strength}, AP {weapon.ap}"
    return f"{weapon.name}: {figures}, {weapon.type}."


def relied_on(choices: Iterable[Asset | Stratagem], switches: Switches) -> list[Block]:
    return [block for each in shared_rules(choices) for block in under(switches).rule(each)]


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
