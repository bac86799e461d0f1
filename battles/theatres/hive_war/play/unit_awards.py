"""The three missions that are scored on units."""

import math
from collections.abc import Iterator

from battles.play.game import LETTERS
from battles.score import ScoreLine
from battles.theatres.hive_war.play.game import Game
from battles.theatres.hive_war.play.muster import REMOVED, Combatant
from battles.theatres.hive_war.play.units import (
    ANNIHILATION,
    ASSASSINATION,
    STATE_WORDS,
    WarlordSlain,
    starting_units,
    tally,
    warlord_of,
)
from rulesdata.army import format_points
from rulesdata.phrases import counted

OPPONENTS = tuple(zip(LETTERS, reversed(LETTERS), strict=True))


def yielded(unit: Combatant, turn: int) -> tuple[int, str]:
    """What a unit gives away in Annihilation Protocol, by its best row alone, and why."""
    condition, points = unit.after(turn), format_points(unit.points)
    state, left = condition.state, condition.wounds_left
    if state in (*REMOVED, "falling-back"):
        return math.ceil(unit.points), f"{STATE_WORDS[state]}: all its {points} points"
    left = unit.wounds if left is None else left
    if unit.kind == "vehicle":
        why = "Immobilised" if state == "immobilised" else ""
    elif unit.kind == "character":
        why = "wounded" if state == "weakened" or left < unit.wounds else ""
    elif state == "weakened":
        why = "under half its Wounds"
    else:
        why = f"on {left} of {unit.wounds} Wounds" if 2 * left < unit.wounds else ""
    return (math.ceil(unit.points / 2), f"{why}: half its {points} points") if why else (0, "")


def end_lines(game: Game, turn: int) -> Iterator[ScoreLine]:
    if game.mission.slug != ANNIHILATION:
        return
    for letter, enemy in OPPONENTS:
        for unit in game.combatants[enemy].values():
            vp, why = yielded(unit, turn)
            if vp:
                yield ScoreLine(letter, None, vp, f"{unit.name} {why}")


def turn_lines(game: Game, turn: int) -> Iterator[ScoreLine]:
    if game.mission.slug != ASSASSINATION:
        return
    vp = game.mission.awards[0].vp or 0
    for letter, enemy in OPPONENTS:
        if count := tally(game, enemy, turn):
            yield ScoreLine(letter, turn, count * vp, f"{counted(count, 'enemy unit')} removed")
        for unit in game.combatants[enemy].values():
            if removed_in(unit, game.turn) == turn:
                state = unit.after(game.turn).state
                if state != "lost-on-paper":
                    yield ScoreLine(letter, turn, vp, f"{unit.name} {STATE_WORDS[state]}")


def removed_in(unit: Combatant, by_turn: int) -> int | None:
    """The turn since which it has been a casualty. A mark that was taken back does not count."""
    since = None
    for turn, condition in unit.conditions.items():
        if turn <= by_turn:
            since = (since or turn) if condition.state in REMOVED else None
    return since


def warlord_fell_in(game: Game, by_turn: int) -> int | None:
    claim, unit = WarlordSlain.claim(game), warlord_of(game)
    turns = (claim and claim.turn, unit and removed_in(unit, by_turn))
    return min((turn for turn in turns if turn and turn <= by_turn), default=None)


def units_out(game: Game, by_turn: int) -> int:
    attacker = game.side_in_role("attacker") or "A"
    marked = (unit.after(by_turn).state for unit in game.combatants[attacker].values())
    tallied = sum(tally(game, attacker, turn) for turn in range(by_turn + 1))
    return tallied + sum(state == "exited" for state in marked)


def units_needed(game: Game) -> int:
    return math.ceil(starting_units(game) / 2)
