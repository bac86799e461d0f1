"""What the shared parts in templates/battles/tracker/ are drawn from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from battles.play.game import LETTERS, MOST_TURNS, Game
from battles.play.opening import StepDone
from battles.play.reserves import Arrival, in_reserve, unit_name
from battles.play.secondaries import HeresyGame, Secondary, is_open
from battles.score import Score, ScoreLine
from battles.tracker.desk import BaseDesk
from rulesdata.dice import chance, odds
from rulesdata.schema import Frozen, Pack, Rule, Step, Table


@dataclass(frozen=True)
class StepRow:
    step: Step
    done: bool
    is_next: bool


def step_rows(
    game: Game, steps: Iterable[Step], settled: Mapping[int, bool], optional: Sequence[int] = ()
) -> list[StepRow]:
    """`settled` says which steps the set-up has done; the `optional` can be done off the site."""
    ticked = [each.step for each in game.every(StepDone)]
    done, steps = {**settled, **dict.fromkeys(ticked, True)}, list(steps)
    # Skipping ahead is allowed, so the next step is the first open one after the last tick.
    reached = max(ticked, default=0)
    ahead = (s.number for s in steps if s.number > reached and s.number not in optional)
    upcoming = next(number for number in ahead if not done.get(number))
    return [StepRow(s, done.get(s.number, False), s.number == upcoming) for s in steps]


def declared_reserves(desk: BaseDesk[Any, Any], letter: str) -> dict[str, Any]:
    held = in_reserve(desk.game, letter)
    listed = list(desk.game.unit_names[letter].items())
    units = listed or [(name, name) for name in held]
    return {
        "side": desk.view.side(letter),
        "has_roster": bool(listed),
        "units": [(unit, name, unit in held) for unit, name in units],
    }


def arrivals(
    desk: BaseDesk[Any, Any], letters: Sequence[str], *, needs: int, note: str
) -> dict[str, Any]:
    """The units that were still in Reserve as the turn began."""
    game = desk.game
    rows = [
        {
            "side": desk.view.side(letter),
            "unit": unit,
            "name": unit_name(game, letter, unit),
            "arrival": game.last(Arrival, turn=desk.turn, side=letter, unit=unit),
        }
        for letter in letters
        for unit in in_reserve(game, letter, before_turn=desk.turn)
    ]
    return {"rows": rows, "needs": needs, "odds": odds(chance(needs)), "note": note}


def ledger(score: Score) -> list[tuple[int | None, list[ScoreLine]]]:
    lines = sorted(score.lines, key=lambda line: (line.turn or MOST_TURNS + 1, line.side))
    return [(turn, list(group)) for turn, group in groupby(lines, key=lambda line: line.turn)]


def secondary_rows(game: HeresyGame, turn: int) -> list[dict[str, Any]]:
    return [
        {
            "slug": slug,
            "name": game.name_of(slug),
            "vp": vp,
            "claims": [(letter, claim_by(game, letter, slug, turn)) for letter in LETTERS],
        }
        for slug, vp in game.secondaries.items()
        if is_open(slug, turn)
    ]


def claim_by(game: Game, letter: str, slug: str, turn: int) -> Secondary | None:
    claim = Secondary.claim(game, letter, slug)
    return claim if claim and claim.turn <= turn else None


def rule_entries(
    pack: Pack, rules: Iterable[Rule], switches: Frozen
) -> list[tuple[Rule, Table | None, list[str]]]:
    return [(rule, pack.tables.get(rule.table), pack.briefs(rule.slug, switches)) for rule in rules]
