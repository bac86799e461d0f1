"""The Phases panel: what to roll for which unit, the odds, and what came of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from battles.theatres.hostile_battlefields.play.effects import (
    FOR_UNITS,
    MOST,
    ONE_DIE_FOR_ALL,
    EffectRoll,
)
from battles.theatres.hostile_battlefields.tracker.desk import Desk
from rulesdata.hostile_battlefields.pack import pack
from rulesdata.hostile_battlefields.profiles import Profile
from rulesdata.hostile_battlefields.rolls import Outcome, concerns
from rulesdata.hostile_battlefields.schema import PHASES, Roll
from rulesdata.hostile_battlefields.wording import general_odds, odds_for

TABS = {
    "strategy": "Strategy",
    "movement": "Move",
    "damage-control": "Damage",
    "combat": "Combat",
    "end": "End",
}
LIGHTNING, LIGHTNING_TEST = "lightning-strikes", "lightning-strikes-test"
ONCE_A_ROUND = (LIGHTNING, LIGHTNING_TEST, *ONE_DIE_FOR_ALL)
ONCE_BY_CHANGE = ("sight", "accuracy-swapped", "geology-token", "sludge-cleared")
Made = dict[tuple[str, str], list[EffectRoll]]


@dataclass(frozen=True)
class Row:
    side: str
    name: str
    odds: str
    outcomes: list[tuple[EffectRoll, Outcome]]
    target: str
    """For its next roll; empty if none is due."""
    made: list[EffectRoll]
    """Those that can be corrected here."""


def context(desk: Desk) -> dict[str, Any]:
    made: Made = defaultdict(list)
    for each in desk.game.every(EffectRoll):
        if each.turn == desk.turn:
            made[each.roll, each.who].append(each)
    cards = [
        {
            "phase": phase,
            "effect": effect,
            "rolls": [_roll(desk, roll, made) for roll in effect.rolls if roll.phase == phase],
        }
        for phase in PHASES
        for effect in pack().effects_in(phase, desk.brief.effects)
        if phase != "setup"
    ]
    counts = [sum(card["phase"] in (phase, "any") for card in cards) for phase in TABS]
    first = next((phase for phase, count in zip(TABS, counts, strict=True) if count), "strategy")
    return {
        "tabs": [(*tab, count) for tab, count in zip(TABS.items(), counts, strict=True)],
        "first": first,
        "cards": cards,
        "unscaled": [each.name for each in desk.brief.engines if each.profile is None],
    }


def _roll(desk: Desk, roll: Roll, made: Made) -> dict[str, Any]:
    rows = list(_rows(desk, roll, made))
    dice = [
        (each, each is roll.dice or roll.test == "always")
        for each in (roll.dice, *roll.then)
        if each
        for _ in range(each.count)
    ]
    return {
        "roll": roll,
        "rows": rows,
        "dice": dice,
        "option_odds": _option_odds(roll.slug),
        "label": f"Roll {roll.dice or roll.then[0]}" if dice else "Apply",
    }


def _rows(desk: Desk, roll: Roll, made: Made) -> Iterator[Row]:
    def target(who: str) -> str:
        number = max((each.number for each in made[roll.slug, who]), default=0) + 1
        is_once = roll.change in ONCE_BY_CHANGE or roll.slug in ONCE_A_ROUND
        return f"{number}:{who}" if number <= (1 if is_once else MOST) else ""

    shared = made[roll.slug, ""]
    if roll.whom not in FOR_UNITS:
        told = [(each, each.outcome) for each in shared]
        yield Row("", "The battlefield", _odds(roll.slug, None), told, target(""), shared)
        return
    if roll.slug in ONE_DIE_FOR_ALL:
        yield Row("", "The whole table", "", [], target(""), shared)
    units = [(e, e.profile) for e in desk.brief.engines if e.profile and concerns(roll, e.profile)]
    if roll.slug == LIGHTNING_TEST:
        units.sort(key=lambda pair: -pair[1].scale)
    is_open = roll.slug != LIGHTNING_TEST or _strikes_left(made) > 0
    for engine, unit in units:
        is_due = desk.game.condition(engine.id, desk.turn).calls_for(roll)
        own = made[roll.slug, engine.id]
        if is_due or own:
            told = [(e, e.outcome) for e in own] + [(e, e.outcome_for(unit)) for e in shared]
            can_roll = is_due and is_open and roll.slug not in ONE_DIE_FOR_ALL
            next_roll = target(engine.id) if can_roll else ""
            yield Row(engine.side, engine.name, _odds(roll.slug, unit), told, next_roll, own)


def _strikes_left(made: Made) -> int:
    tests = (each for (slug, _), rolls in made.items() if slug == LIGHTNING_TEST for each in rolls)
    fallen = sum(each.outcome.struck for each in tests)
    return sum(each.outcome.total for each in made[LIGHTNING, ""]) - fallen


@cache
def _odds(slug: str, unit: Profile | None) -> str:
    return odds_for(pack().rolls[slug], unit)


@cache
def _option_odds(slug: str) -> str:
    roll = pack().rolls[slug]
    return general_odds(roll) if roll.options else ""
